use std::time::Duration;

use crate::common::*;
use approx::assert_relative_eq;
use steadystep::{ManualClock, Stats, Stepper};

struct Game {
    stepper: Stepper<ManualClock>,
    stats: Stats,
}

impl Game {
    fn new(stepper: Stepper<ManualClock>) -> Self {
        Self { stepper, stats: Stats::default() }
    }

    fn run(&mut self, frames: usize, delta: Duration) -> &Stats {
        for _ in 0..frames {
            let frame = self.stepper.begin_frame_with(delta);
            drain(&mut self.stepper);
            self.stats.record(frame, &self.stepper);
        }
        &self.stats
    }
}

#[test]
fn rates_cover_the_last_two_seconds() {
    let mut game = Game::new(started(fixed(60)));
    game.run(700, ms(10));
    let stats = game.run(20, ms(50));
    assert_eq!((stats.frames_per_second(), stats.ticks_per_second()), (60.0, 60.0));
    assert_eq!(game.run(20, ms(50)).frames_per_second(), 20.0);
}

#[test]
fn a_fast_game_is_measured_over_its_last_512_frames() {
    let mut game = Game::new(started(fixed(60)));
    game.run(1, ms(100));
    assert_eq!(game.run(511, ms(1)).frame_time_percentile(100.0), Ok(ms(100)));
    assert_eq!(game.run(1, ms(1)).frames_per_second(), 1_000.0);
}

#[test]
fn percentiles_are_by_nearest_rank_and_the_low_is_the_mean_of_the_slowest() {
    let mut game = Game::new(started(fixed(60)));
    for index in 0..200 {
        game.run(1, us(50) * (index * 77 % 200 + 1));
    }
    let percentiles = [0.0, 0.6, 50.0, 99.0, 100.0]
        .map(|percent| game.stats.frame_time_percentile(percent).unwrap());
    assert_eq!(percentiles, [50, 100, 5_000, 9_900, 10_000].map(us));
    assert_relative_eq!(game.stats.one_percent_low(), 1.0 / 0.009_975);
    for percent in [-1.0, 100.1, f64::NAN] {
        let message = game.stats.frame_time_percentile(percent).unwrap_err().to_string();
        assert_eq!(message, format!("percentile is {percent:?}; it must be from 0 to 100"));
    }
}

#[test]
fn no_frames_and_zero_deltas_give_zeros() {
    let mut game = Game::new(started(fixed(60)));
    for frames in [0, 1_000] {
        assert_eq!(
            format!("{:?}", game.run(frames, ns(0))),
            "Stats(0 fps, 0 ticks/s, p99 0.0 ms, 1% low 0 fps)"
        );
    }
}

#[test]
fn the_first_reading_of_a_clock_is_not_a_frame() {
    let mut game = Game::new(started(fixed(60)));
    game.run(1, ms(0));
    assert_eq!(game.run(1, ms(50)).frames_per_second(), 20.0);
    assert_eq!(game.run(1, ms(0)).frames_per_second(), 40.0);
}

#[test]
fn statistics_begun_mid_game_count_from_their_first_frame() {
    let mut stepper = started(fixed(100));
    frames(&mut stepper, 9, secs(1));
    let mut game = Game::new(stepper);
    let stats = game.run(1, ms(500));
    assert_eq!((stats.ticks_per_second(), stats.dropped()), (50.0, ms(250)));
}

#[test]
fn a_lone_hitch_shows_as_dropped_time_but_not_as_running_slowly() {
    let mut game = Game::new(started(fixed(100)));
    game.run(1, secs(60));
    let stats = game.run(199, ms(10));
    assert_eq!((stats.dropped(), stats.is_running_slowly()), (secs(60), false));
    assert_eq!(game.run(1, ms(10)).dropped(), ns(0));
}

#[test]
fn running_slowly_comes_after_half_a_second_and_goes_after_two() {
    let mut game = Game::new(started(fixed(100).max_ticks_per_frame(2)));
    assert!(!game.run(9, ms(50)).is_running_slowly());
    let line = "20 fps, 40 ticks/s, p99 50.0 ms, 1% low 20 fps, 300 ms dropped, running slowly";
    assert_eq!(game.run(1, ms(50)).to_string(), line);
    game.run(100, ms(50));
    assert!(game.run(199, ms(10)).is_running_slowly());
    assert!(!game.run(1, ms(10)).is_running_slowly());
}

#[test]
fn a_game_that_is_only_a_little_too_slow_is_running_slowly() {
    let mut game = Game::new(started(fixed(60).max_ticks_per_frame(1)));
    assert!(game.run(100, ms(18)).is_running_slowly());
}

#[test]
fn running_slowly_takes_three_drops_and_half_a_second_from_the_first() {
    let mut game = Game::new(started(fixed(100)));
    assert_eq!([(); 3].map(|()| game.run(1, secs(1)).is_running_slowly()), [false, false, true]);

    let mut game = Game::new(started(fixed(100).max_ticks_per_frame(2)));
    game.run(90, ms(10));
    assert!(!game.run(5, ms(30)).is_running_slowly());
}

#[test]
fn running_slowly_does_not_flicker_on_the_edge() {
    for good_frames in [1, 5, 30, 99, 100, 150, 199, 200, 300] {
        let mut game = Game::new(started(fixed(100).max_ticks_per_frame(2)));
        let mut flags = Vec::new();
        for _ in 0..30 {
            flags.push(game.run(1, ms(30)).is_running_slowly());
            flags.push(game.run(good_frames, ms(10)).is_running_slowly());
        }
        assert!(flags.is_sorted(), "it went off again with {good_frames} good frames between");
        assert_eq!(flags.contains(&true), good_frames < 100);
    }
}

#[test]
fn changes_of_rate_are_not_a_slowdown() {
    let (mut stepper, mut stats) = (started(fixed(60)), Stats::new());
    for index in 0..900 {
        let frame = stepper.begin_frame_with(ms(7));
        drain(&mut stepper);
        stepper.set_rate(hz(59 + index / 30 % 3));
        stats.record(frame, &stepper);
        assert!(!stats.is_running_slowly());
    }
    assert!(stats.dropped() > ns(0));
}
