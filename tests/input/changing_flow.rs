//! One hand, one game: presses and sounds keep their moments through freezes, pauses and any changes
//! of scale. The right values come from [`Script::game_secs_at`], which is plain arithmetic.

use std::time::Duration;

use crate::common::*;
use proptest::prelude::*;
use proptest::sample::select;
use steadystep::{EventQueue, Timer};

/// A frame's real length, and the time scale during it, or `None` for a pause.
type Frame = (Duration, Option<f64>);

#[derive(Clone, Debug)]
struct Script {
    rate: u32,
    frames: Vec<Frame>,
    /// The moment of each hit, and the length of its freeze. They are in order, one a tick at most.
    hits: Vec<(Duration, Duration)>,
}

#[derive(Default)]
struct Played {
    presses: Vec<Duration>,
    /// The game time of each shot of a gun that never stops, and the real moment given for it.
    shots: Vec<[Duration; 2]>,
    simulated: Duration,
}

impl Script {
    fn length(&self) -> Duration {
        self.frames.iter().map(|frame| frame.0).sum()
    }

    fn game_secs_at(&self, moment: Duration) -> f64 {
        // The picture is a tick behind, so game time stops a tick after a hit.
        let tick = 1.0 / f64::from(self.rate);
        let mut stops: Vec<_> = (self.hits.iter().rev())
            .map(|(at, length)| (at.as_secs_f64() + tick, length.as_secs_f64()))
            .collect();
        let (mut game, mut to_go) = (0.0, moment);
        for &(length, scale) in &self.frames {
            let mut real = length.min(to_go).as_secs_f64();
            to_go = to_go.saturating_sub(length);
            let Some(scale) = scale else { continue };
            while let Some((stop, frozen)) = stops.last().copied() {
                if stop > game + real * scale {
                    break;
                }
                stops.pop();
                if stop > game {
                    (real, game) = (real - (stop - game) / scale, stop);
                }
                if frozen > real {
                    stops.push((stop, frozen - real));
                    real = 0.0;
                    break;
                }
                real -= frozen;
            }
            game += real * scale;
        }
        game
    }

    /// Plays the manual's loop. Each press is pushed just before the first frame after it.
    fn play(&self, presses: &[Duration]) -> Played {
        let (mut stepper, mut events) = (started(fixed(self.rate)), EventQueue::<(), 64>::new());
        let (mut now, mut played, gun) = (Duration::ZERO, Played::default(), Timer::every(hz(97)));
        let mut hand = presses.iter().peekable();
        for &(length, scale) in &self.frames {
            now += length;
            while let Some(&at) = hand.next_if(|&&at| at <= now) {
                events.push(at, ()).unwrap();
            }
            match scale {
                Some(scale) => _ = (stepper.resume(), stepper.set_time_scale(scale).unwrap()),
                None => stepper.pause(),
            }
            stepper.begin_frame_at(now);
            while let Some(tick) = stepper.next_tick() {
                let mut applied = played.presses.len();
                while let Some(part) = events.next_part(tick, &stepper, |()| applied += 1) {
                    played.presses.resize(applied, part.start());
                    let during = part.start()..part.end();
                    for &(at, length) in self.hits.iter().filter(|hit| during.contains(&hit.0)) {
                        stepper.freeze(at, length);
                    }
                    let heard = |at| [at, stepper.real_time_at(at).unwrap()];
                    played.shots.extend(gun.due(part).map(|shot| heard(shot.at())));
                }
            }
        }
        assert_eq!(stepper.dropped(), Duration::ZERO);
        Played { simulated: stepper.simulated(), ..played }
    }
}

/// Frames at `fps` for half a second, with a frame on each of `keys` too.
fn frames_at(fps: u32, keys: &[Duration], scale_from: impl Fn(Duration) -> f64) -> Vec<Frame> {
    let steady = (0..=fps / 2).map(|frame| secs(frame.into()) / fps);
    let mut times: Vec<_> = steady.chain(keys.iter().copied()).collect();
    times.sort();
    times.windows(2).map(|pair| (pair[1] - pair[0], Some(scale_from(pair[0])))).collect()
}

const FRAME_RATES: [u32; 8] = [10, 24, 30, 50, 60, 144, 240, 1_000];

#[test]
fn a_press_just_before_a_hit_stop_keeps_its_moment() {
    for fps in FRAME_RATES {
        // Tick 7 ends at 133.333 ms, so game time stands at 150 ms until 230 ms.
        let hits = vec![(ns(133_333_332), ms(80))];
        let script = Script { rate: 60, frames: frames_at(fps, &[], |_| 1.0), hits };
        let played = script.play(&[us(148_507), ms(200), us(231_500)]);
        assert_eq!(played.presses, [us(148_507), ns(149_999_999), us(151_500)], "at {fps} fps");
    }
}

#[test]
fn a_press_in_brief_slow_motion_keeps_its_moment() {
    for fps in FRAME_RATES {
        let scale_from = |at| if (ms(120)..ms(180)).contains(&at) { 0.1 } else { 1.0 };
        let frames = frames_at(fps, &[ms(120), ms(180)], scale_from);
        let played = Script { rate: 60, frames, hits: Vec::new() }.play(&[us(170_507)]);
        assert_eq!(played.presses, [ns(125_050_700)], "at {fps} fps");
    }
}

#[test]
fn a_press_is_within_a_tenth_of_a_millisecond_when_the_scale_changes_hundreds_of_times_in_a_tick() {
    let eased = |frame: u32| (10.0 + 90.0 * (f64::from(frame) / 600.0).cos().powi(2)).round() / 1e3;
    let frames = (0..3_000).map(|frame| (ms(1), (frame / 50 != 9).then(|| eased(frame))));
    let script = Script { rate: 60, frames: frames.collect(), hits: Vec::new() };
    let presses: Vec<_> = (0..60).map(|press| us(41_507) * press).collect();
    let played = script.play(&presses);
    assert_eq!(played.presses.len(), presses.len());
    for (landed, pressed) in played.presses.iter().zip(presses) {
        let error = landed.as_secs_f64() - script.game_secs_at(pressed);
        assert!(error.abs() < 1e-4, "the press at {pressed:?} is {error} s out");
    }
}

fn scripts() -> impl Strategy<Value = Script> {
    let scale = prop_oneof![
        4 => select(&[1.0, 1.0, 0.1, 0.5, 2.0, 0.0][..]),
        4 => (100_000..3_000_000).prop_map(|millionths| f64::from(millionths) / 1e6),
    ];
    let run = (2_000_000..40_000_000_u64, proptest::option::weighted(0.85, scale), 1..6_usize);
    let runs = proptest::collection::vec(run, 10..40);
    let hits = proptest::collection::vec((1..9_u32, 0.01..0.99, 0..120_000_u64), 0..12);
    (20..=240_u32, runs, hits).prop_map(|(rate, runs, hits)| {
        let frames =
            runs.into_iter().flat_map(|(nanos, scale, count)| vec![(ns(nanos), scale); count]);
        let hits = hits.into_iter().scan(0, |tick, (ticks_on, part, micros)| {
            *tick += ticks_on;
            Some((secs(1).mul_f64((f64::from(*tick) + part) / f64::from(rate)), us(micros)))
        });
        Script { rate, frames: frames.collect(), hits: hits.collect() }
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_press_lands_at_the_game_time_of_its_moment(
        script in scripts(),
        parts in proptest::collection::vec(0.0..1.0, 40),
    ) {
        let mut presses: Vec<_> = parts.iter().map(|&part| script.length().mul_f64(part)).collect();
        presses.sort();
        let played = script.play(&presses);
        for (index, &pressed) in presses.iter().enumerate() {
            // A press that no tick has applied must lie beyond the last tick.
            let right = script.game_secs_at(pressed).min(played.simulated.as_secs_f64());
            let landed = played.presses.get(index).unwrap_or(&played.simulated);
            prop_assert!((landed.as_secs_f64() - right).abs() < 1e-8, "{pressed:?}: {landed:?}, not {right}");
        }
    }

    #[test]
    fn every_shot_is_given_the_last_real_moment_that_had_its_game_time(script in scripts()) {
        for [at, real] in script.play(&[]).shots {
            let [then, soon] = [real, real + us(1)].map(|moment| script.game_secs_at(moment));
            prop_assert!((then - at.as_secs_f64()).abs() < 1e-8, "{at:?} was not at {real:?}");
            prop_assert!(soon > then, "game time stood at {at:?} after {real:?}");
        }
    }
}
