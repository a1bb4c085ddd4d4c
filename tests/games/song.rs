//! The manual's loop for a song, through changes of speed, latency, count-ins, seeks and loops.

use std::time::Duration;

use crate::common::displays::Random;
use crate::common::{ms, secs};
use scenes::song_clock::SongClock;
use steadystep::{Followed, Follower, Rate, Stepper, Timer};

/// A mixer that reports its position, and takes up a new speed, only as each block starts.
struct Mixer {
    block: Duration,
    block_start: Duration,
    position: Duration,
    block_speed: f64,
}

impl Mixer {
    fn new(samples_per_block: u32, speed: f64) -> Self {
        let (block, zero) = (secs(samples_per_block.into()) / 48_000, Duration::ZERO);
        Self { block, block_start: zero, position: zero, block_speed: speed }
    }

    fn playhead_at(&mut self, now: Duration, speed: f64) -> Duration {
        while self.block_start + self.block <= now {
            self.block_start += self.block;
            self.position += self.block.mul_f64(self.block_speed);
            self.block_speed = speed;
        }
        self.position
    }

    fn true_position_at(&self, now: Duration) -> Duration {
        self.position + (now - self.block_start).mul_f64(self.block_speed)
    }
}

/// The times of the frames between two seconds, with up to 0.5 ms of noise.
fn frames(fps: f64, from: u64, to: u64) -> impl Iterator<Item = Duration> {
    let mut random = Random(from);
    let [from, to] = [from, to].map(|second| (second as f64 * fps) as u32);
    (from..to).map(move |frame| {
        Duration::from_secs_f64(f64::from(frame) / fps + random.between(0.0, 0.000_5))
    })
}

fn tick_numbers(clock: &mut SongClock) -> Vec<u64> {
    std::iter::from_fn(|| clock.stepper.next_tick()).map(|tick| tick.number()).collect()
}

#[test]
fn a_song_that_changes_speed_is_within_5_ms_after_3_s_with_no_jump() {
    for (block, fps) in
        [256, 1_024, 2_048].into_iter().flat_map(|b| [(b, 30.0), (b, 59.94), (b, 144.0)])
    {
        let (mut mixer, mut clock) = (Mixer::new(block, 1.0), SongClock::new(Duration::ZERO));
        // The manual's other way: `follow`, with the time scale.
        let (mut follower, mut stepper) = (Follower::level(), Stepper::fixed(Rate::HZ_60));
        for (from, speed) in (0..).step_by(6).zip([1.0, 1.5, 0.5, 2.0, 0.5, 0.75, 2.0, 1.0]) {
            for now in frames(fps, from, from + 6) {
                let playhead = mixer.playhead_at(now, speed);
                clock.begin_frame(now, playhead, speed).unwrap();

                follower.set_speed(now, speed).unwrap();
                stepper.set_time_scale(speed).unwrap();
                follower.observe(now, playhead);
                stepper.begin_frame_at(now);
                assert_eq!(stepper.follow(follower.time_at(now).unwrap()), Followed::Steered);

                for game in [&mut clock.stepper, &mut stepper] {
                    crate::common::drain(game);
                    let error = game.game_time().abs_diff(mixer.true_position_at(now));
                    let most = if now > secs(from + 3) { ms(5) } else { ms(120) };
                    assert!(error <= most, "{block} at {fps} fps: {error:?} off at {now:?}");
                }
            }
        }
    }
}

#[test]
fn output_latency_is_allowed_for_at_any_speed() {
    for speed in [0.5, 1.0, 1.5] {
        let (mut mixer, mut clock) = (Mixer::new(1_024, speed), SongClock::new(ms(120)));
        for now in frames(144.0, 0, 8) {
            clock.begin_frame(now, mixer.playhead_at(now, speed), speed).unwrap();
            assert!(tick_numbers(&mut clock).is_empty() || now > ms(120));
            let heard = now.saturating_sub(ms(120)).mul_f64(speed);
            assert!(clock.stepper.game_time().abs_diff(heard) <= ms(5) || now < secs(2));
        }
    }
}

#[test]
fn twenty_laps_of_a_loop_bring_every_beat_and_no_overrun() {
    let (lap, beats) = (secs(16 * 60) / 140, Timer::every(Rate::ratio(140, 60).unwrap()));
    let (mut mixer, mut clock) = (Mixer::new(1_024, 1.0), SongClock::new(Duration::ZERO));
    clock.set_loop_length(lap);
    let mut count = 0;
    for now in frames(30.0, 0, 140).take_while(|&now| now < 20 * lap + ms(100)) {
        let in_lap = mixer.playhead_at(now, 1.0).as_nanos() % lap.as_nanos();
        clock.begin_frame(now, Duration::from_nanos(in_lap as u64), 1.0).unwrap();
        while let Some(tick) = clock.stepper.next_tick() {
            count += beats.due(tick).filter(|beat| beat.at() < 20 * lap).count();
        }
        assert!(clock.stepper.game_time().abs_diff(now) <= ms(5) || now < secs(2));
    }
    assert_eq!(count, 320);
}

#[test]
fn a_hitch_of_any_length_loses_no_lap() {
    let lap = ms(1_380);
    for (hitch, speed) in [(700, 1.0), (1_380, 1.0), (1_500, 1.0), (1_500, 0.5), (4_300, 1.5)] {
        for from in [3_000, 3_500, 4_000, 4_100].map(ms) {
            let (mut mixer, mut clock) = (Mixer::new(1_024, speed), SongClock::new(ms(40)));
            clock.set_loop_length(lap);
            for now in frames(60.0, 0, 13).filter(|now| !(from..from + ms(hitch)).contains(now)) {
                let in_lap = mixer.playhead_at(now, speed).as_nanos() % lap.as_nanos();
                clock.begin_frame(now, Duration::from_nanos(in_lap as u64), speed).unwrap();
                tick_numbers(&mut clock);
                let heard = now.saturating_sub(ms(40)).mul_f64(speed);
                assert!(now < secs(12) || clock.stepper.game_time().abs_diff(heard) < ms(5));
            }
        }
    }
}

#[test]
fn a_song_that_was_suspended_with_the_game_gains_no_lap() {
    let mut clock = SongClock::new(Duration::ZERO);
    clock.set_loop_length(ms(1_380));
    for played in (0..=6_000).step_by(10) {
        let now = ms(played + if played < 3_000 { 0 } else { 30_000 });
        clock.begin_frame(now, ms(played % 1_380), 1.0).unwrap();
        tick_numbers(&mut clock);
    }
    assert!(clock.stepper.game_time().abs_diff(secs(6)) < ms(5));
}

/// Counts in for 2 s with 200 ms of latency, to a song that starts `late`. Returns for how long
/// the game stood in the first 6 s, and how far it then is from what is heard.
fn count_in(block: u32, speed: f64, late: Duration) -> (Duration, Duration) {
    let (mut mixer, mut clock) = (Mixer::new(block, speed), SongClock::new(ms(200)));
    let start = secs(2).div_f64(speed) - ms(200) + late;
    clock.count_in(Duration::ZERO, secs(2), speed).unwrap();
    let (mut stood, mut error) = (Duration::ZERO, Duration::ZERO);
    for now in frames(144.0, 0, 6) {
        let before = clock.stepper.game_time();
        clock.begin_frame(now, mixer.playhead_at(now.saturating_sub(start), speed), speed).unwrap();
        tick_numbers(&mut clock);
        stood += secs((clock.stepper.game_time() == before).into()) / 144;
        let heard = secs(2) + now.saturating_sub(start + ms(200)).mul_f64(speed);
        error = clock.stepper.game_time().abs_diff(heard);
    }
    (stood, error)
}

#[test]
fn notes_scroll_through_a_count_in_and_on_into_the_song() {
    for (block, speed) in [(256, 1.0), (1_024, 1.0), (2_048, 1.0), (1_024, 0.75), (1_024, 1.5)] {
        for late in [0, 15, 100].map(ms) {
            let (stood, error) = count_in(block, speed, late);
            assert!(
                stood < ms(50) && error < ms(5),
                "{block}, {speed}, {late:?}: {stood:?}, {error:?}"
            );
        }
    }
}

#[test]
fn a_second_try_counts_in_again() {
    let mut clock = SongClock::new(ms(200));
    for from in [0, 6] {
        let mut mixer = Mixer::new(1_024, 1.0);
        clock.seek(0).unwrap();
        clock.count_in(secs(from), secs(2), 1.0).unwrap();
        for now in frames(144.0, from, from + 6) {
            let playhead = mixer.playhead_at(now.saturating_sub(secs(from) + ms(1_800)), 1.0);
            clock.begin_frame(now, playhead, 1.0).unwrap();
            tick_numbers(&mut clock);
            assert!(clock.stepper.game_time().abs_diff(now - secs(from)) < ms(25), "at {now:?}");
        }
    }
}

#[test]
fn a_count_in_waits_for_a_song_that_does_not_start() {
    for late in [secs(2), secs(60)] {
        let (_, error) = count_in(1_024, 1.0, late);
        assert!(error < ms(if late > secs(6) { 300 } else { 5 }), "{late:?}: {error:?}");
    }
}

#[test]
fn every_perfect_tap_is_judged_within_10_ms_by_its_own_timestamp() {
    let (mut mixer, mut clock) = (Mixer::new(1_024, 1.0), SongClock::new(ms(40)));
    let mut notes = (0..200).map(|note| secs(2) + ms(257) * note).peekable();
    let mut hits = 0;
    for now in frames(59.94, 0, 55) {
        clock.begin_frame(now, mixer.playhead_at(now, 1.0), 1.0).unwrap();
        tick_numbers(&mut clock);
        // Each tap reaches the game 25 ms after it was made, so over a frame late.
        while let Some(note) = notes.next_if(|&note| note + ms(40 + 25) <= now) {
            hits += u32::from(clock.heard_at(note + ms(40)).unwrap().abs_diff(note) <= ms(10));
        }
    }
    assert_eq!(hits, 200);
}

/// kira reads zero until its `start_time`, and so does Web Audio until its sound starts.
#[test]
fn no_tick_runs_while_the_playhead_is_still_zero() {
    for start in [secs(2), secs(3)] {
        let (mut mixer, mut clock) = (Mixer::new(128, 1.0), SongClock::new(Duration::ZERO));
        for now in frames(60.0, 0, 6) {
            clock.begin_frame(now, mixer.playhead_at(now.saturating_sub(start), 1.0), 1.0).unwrap();
            assert!(tick_numbers(&mut clock).is_empty() || now > start);
        }
        assert!(clock.stepper.game_time().abs_diff(secs(6) - start) < ms(25));
    }
}

#[test]
fn the_first_tick_after_a_seek_is_the_one_that_was_sought() {
    // A streaming sound plays on from its old position for 341 ms.
    for (tick, stale_for) in [(1_800, ms(0)), (1_800, ms(341)), (60, ms(341)), (294, ms(0))] {
        let mut clock = SongClock::new(Duration::ZERO);
        for now in frames(60.0, 0, 6) {
            clock.begin_frame(now, now.min(secs(5)), f64::from(now < secs(5))).unwrap();
            tick_numbers(&mut clock);
        }
        let (start, mut ticks) = (clock.seek(tick).unwrap(), Vec::new());
        for now in frames(60.0, 6, 9) {
            let played = now.saturating_sub(secs(7));
            let playhead =
                if played <= stale_for { secs(5) + played } else { start + played - stale_for };
            clock.begin_frame(now, playhead, f64::from(!played.is_zero())).unwrap();
            ticks.extend(tick_numbers(&mut clock));
            assert!(ticks.is_empty() || played > stale_for);
            assert!(
                played < secs(1) + stale_for
                    || clock.stepper.game_time().abs_diff(playhead) < ms(1)
            );
        }
        assert!(ticks.len() > 90 && ticks.iter().copied().eq(tick..tick + ticks.len() as u64));
    }
}
