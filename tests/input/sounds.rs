//! Game time as real moments, for scheduling sounds.

use std::time::Duration;

use crate::common::displays::{Fault, measure, vsync};
use crate::common::*;
use steadystep::{Cooldown, ManualClock, Rate, Stepper};

const SAMPLE: f64 = 1.0 / 48_000.0;
const ORIGIN: Duration = secs(5_000);

#[test]
fn a_guns_sounds_are_within_a_sample_of_their_moments_with_smoothing_and_around_a_hit_stop() {
    let displays =
        [(59.5, Fault::None), (59.5, Fault::Noise(2.0)), (144.0, Fault::Drops(0.1, 1.0))];
    for (smoothing, (fps, fault)) in
        [false, true].into_iter().flat_map(|on| displays.map(|it| (on, it)))
    {
        let mut stepper = fixed(60).smoothing(smoothing).build().unwrap();
        let (mut gun, mut now) = (Cooldown::new(Rate::ratio(850, 60).unwrap()), ORIGIN);
        let (mut sounds, mut stops) = (Vec::new(), Vec::new());
        stepper.begin_frame_at(now);
        for (delta, _) in measure(vsync(fps, 2_000), fault, 7) {
            now += delta;
            stepper.begin_frame_at(now);
            while let Some(tick) = stepper.next_tick() {
                while let Some(shot) = gun.fire(tick) {
                    if shot.number() % 10 == 3 {
                        stepper.freeze(shot.at(), ms(80));
                        stops.push(shot.at().as_secs_f64() + 1.0 / 60.0);
                    }
                    sounds.push(stepper.real_time_at(shot.at()).unwrap() - ORIGIN);
                }
            }
        }
        assert!(sounds.len() > 150);
        for (number, sound) in sounds.into_iter().enumerate() {
            let game = number as f64 * 60.0 / 850.0;
            let right = game + 0.08 * stops.iter().filter(|&&stop| stop < game).count() as f64;
            assert!((sound.as_secs_f64() - right).abs() < SAMPLE / 1e3, "{sound:?}, not {right}");
        }
    }
}

#[test]
fn a_forecast_allows_for_the_scale_and_the_freezes_that_are_set() {
    let mut stepper = started(fixed(100));
    frame(&mut stepper, ms(105));
    stepper.set_time_scale(0.5).unwrap();
    stepper.freeze(ms(120), ms(70));
    let moments = [ms(125), ms(135)];
    let forecast = moments.map(|at| stepper.real_time_at(at));
    assert_eq!(forecast, [Some(ms(145)), Some(ms(235))]);
    frames(&mut stepper, 20, ms(13));
    assert_eq!(moments.map(|at| stepper.real_time_at(at)), forecast);
}

#[test]
fn while_time_stands_the_past_keeps_its_moments_and_the_future_has_none() {
    let stops: [fn(&mut Stepper<ManualClock>); 4] = [
        |stepper| stepper.pause(),
        |stepper| stepper.set_time_scale(0.0).unwrap(),
        |stepper| stepper.hold_at(10),
        |stepper| stepper.freeze(ms(98), secs(1)),
    ];
    for stop in stops {
        let mut stepper = started(fixed(100));
        frame(&mut stepper, ms(105));
        stop(&mut stepper);
        frames(&mut stepper, 50, ms(10));
        let stopped_at = stepper.game_time();
        let answers = [ms(40), stopped_at, stopped_at + ns(1)].map(|at| stepper.real_time_at(at));
        assert_eq!([answers[0], answers[2]], [Some(ms(40)), None]);
        assert!((ms(105)..=ms(115)).contains(&answers[1].unwrap()), "it stopped in that frame");
    }
}

#[test]
fn the_past_keeps_its_moments_through_time_that_the_game_did_not_run() {
    let gaps: [fn(&mut Stepper<ManualClock>); 4] = [
        |stepper| _ = frame(stepper, secs(3)),
        |stepper| _ = (stepper.resync(), frame(stepper, secs(3))),
        |stepper| _ = (stepper.pause(), frame(stepper, secs(3)), stepper.resume()),
        // The timestamps take over from the clock, with a gap that can't be a frame.
        |stepper| _ = (stepper.clock_mut().advance(secs(3)), stepper.begin_frame_at(ms(3_105))),
    ];
    for (gap, builder) in gaps.into_iter().flat_map(|gap| [(gap, fixed(100)), (gap, variable())]) {
        let mut stepper = started(builder);
        frame(&mut stepper, ms(105));
        gap(&mut stepper);
        frame(&mut stepper, ms(20));
        let (game, real) = ([104, 105, 106].map(ms), [104, 3_105, 3_106].map(ms));
        assert_eq!(game.map(|at| stepper.real_time_at(at).unwrap()), real);
        assert_eq!(real.map(|at| stepper.game_time_at(at)), game);
    }
}

#[test]
fn after_a_hitch_or_a_cap_the_ticks_that_run_are_the_latest_that_they_can_be() {
    let mut stepper = started(fixed(100));
    frames(&mut stepper, 2, ms(400));
    assert_eq!([10, 260].map(|at| stepper.real_time_at(ms(at)).unwrap()), [ms(160), ms(560)]);

    let mut stepper = started(fixed(100).max_ticks_per_frame(2));
    frame(&mut stepper, ms(55));
    assert_eq!([15, 23].map(|at| stepper.real_time_at(ms(at)).unwrap()), [ms(15), ms(53)]);
}

#[test]
fn a_single_tick_happens_when_it_is_asked_for() {
    let mut stepper = started(fixed(100));
    frame(&mut stepper, ms(100));
    stepper.pause();
    frame(&mut stepper, ms(900));
    stepper.tick_once();
    let tick = stepper.next_tick().unwrap();
    assert_eq!(stepper.real_time_at(tick.start() + ms(4)), Some(secs(1)));
}

#[test]
fn a_seek_or_a_clock_that_starts_again_forgets_the_old_moments() {
    let mut paused_once = started(fixed(100));
    frame(&mut paused_once, ms(200));
    _ = (paused_once.pause(), frame(&mut paused_once, ms(800)), paused_once.resume());

    let mut stepper = paused_once.clone();
    stepper.seek(5).unwrap();
    frame(&mut stepper, ms(20));
    assert_eq!(stepper.real_time_at(ms(60)), Some(ms(1_010)));

    let mut stepper = paused_once;
    _ = [0, 20].map(|at| stepper.begin_frame_at(ms(at)));
    assert_eq!(stepper.real_time_at(ms(210)), Some(ms(10)));
}
