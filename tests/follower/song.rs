//! Staying on a song whose playhead moves in blocks.

use std::time::Duration;

use crate::common::displays::Random;
use crate::common::{ms, secs};
use steadystep::{Follower, Rate, Stepper};

/// A game that reads a playhead once a frame, by a clock with ±0.25 ms of noise.
struct Game {
    follower: Follower,
    stepper: Stepper,
    random: Random,
    frame: f64,
    block: f64,
    /// How fast the sound card's clock runs. Zero is a pause.
    speed: f64,
    now: f64,
    song: f64,
    calls_follow: bool,
}

impl Game {
    fn new(samples_per_block: u32, fps: u32, seed: u8) -> Self {
        Self {
            follower: Follower::level(),
            stepper: Stepper::fixed(Rate::HZ_60),
            random: Random(seed.into()),
            frame: 1.0 / f64::from(fps),
            block: f64::from(samples_per_block) / 48_000.0,
            speed: 1.0,
            now: 3.0,
            song: 0.001 * f64::from(seed),
            calls_follow: true,
        }
    }

    fn time(&self) -> f64 {
        self.stepper.game_time().as_secs_f64()
    }

    /// For each frame: how far the game moved, and how far it is ahead of the song.
    fn play(&mut self, length: Duration) -> Vec<(f64, f64)> {
        (0..(length.as_secs_f64() / self.frame) as u32).map(|_| self.run_frame()).collect()
    }

    fn run_frame(&mut self) -> (f64, f64) {
        self.now += self.frame;
        self.song += self.frame * self.speed;
        let noise = self.random.between(-0.000_25, 0.000_25);
        let local = Duration::from_secs_f64(self.now + noise);
        let reading = (self.song / self.block).floor() * self.block;
        let before = self.time();

        self.follower.observe(local, Duration::from_secs_f64(reading));
        self.stepper.begin_frame_at(local);
        if self.calls_follow {
            self.stepper.follow(self.follower.time_at(local).unwrap());
        }
        crate::common::drain(&mut self.stepper);
        (self.time() - before, self.time() - self.song)
    }

    #[track_caller]
    fn assert_stays_within(&mut self, most: f64, length: Duration) {
        let case = format!("blocks of {:.4} s, frames of {:.4} s", self.block, self.frame);
        for (moved, error) in self.play(length) {
            assert!(moved > 0.5 * self.frame, "{case}: a frame moved {moved} s");
            assert!(error.abs() <= most, "{case}: {error} s out at {} s", self.song);
        }
    }
}

#[test]
fn the_game_stays_within_2_ms_of_the_song_and_always_moves() {
    for (seed, block) in (0..).zip([256, 441, 512, 1_024, 2_048]) {
        for fps in [60, 90, 120, 144, 165, 240] {
            for speed in [0.999_9, 1.000_1] {
                let mut game = Game { speed, ..Game::new(block, fps, seed) };
                game.run_frame();
                game.assert_stays_within(0.045, secs(3));
                game.assert_stays_within(0.002, secs(20));
            }
        }
    }
}

#[test]
fn a_playhead_that_moves_only_five_times_a_second_is_not_taken_for_a_pause() {
    let mut game = Game::new(9_601, 144, 0);
    game.play(secs(10));
    game.assert_stays_within(0.002, secs(10));
}

#[test]
fn a_paused_song_stops_the_game_which_never_goes_back_and_goes_on_with_the_song() {
    for block in [256, 1_024, 2_048] {
        for fps in [60, 144] {
            let mut game = Game::new(block, fps, 1);
            game.play(secs(5));

            game.speed = 0.0;
            let stopping = game.play(ms(250));
            let paused = game.play(secs(5));
            assert!(paused.iter().all(|&(moved, error)| moved == 0.0 && error < 0.2));

            game.speed = 1.0;
            let resuming = game.play(ms(1_200));
            assert!(stopping.iter().chain(&resuming).all(|&(moved, _)| moved >= 0.0));
            game.assert_stays_within(0.008, secs(2));
            game.assert_stays_within(0.002, secs(2));
        }
    }
}

#[test]
fn a_stepper_paused_with_its_song_stops_at_once_and_is_on_it_as_they_resume() {
    for (block, fps) in [(256, 60), (256, 240), (1_024, 144), (2_048, 60), (2_048, 240)] {
        let mut game = Game::new(block, fps, 1);
        game.play(secs(5));
        game.speed = 0.0;
        game.stepper.pause();
        let paused = game.play(secs(5));
        assert!(paused.iter().all(|&(moved, error)| moved == 0.0 && error.abs() < 0.002));

        game.speed = 1.0;
        game.stepper.resume();
        game.assert_stays_within(0.02, secs(1));
        game.assert_stays_within(0.002, secs(2));
    }
}

#[test]
fn no_frame_is_short_after_a_pause_of_any_length_or_kind() {
    let pauses: [fn(&mut Game); 3] = [
        |game| game.stepper.pause(),
        |game| game.stepper.set_time_scale(0.0).unwrap(),
        |game| {
            game.stepper.pause();
            game.calls_follow = false;
        },
    ];
    for (seed, block) in (0..).zip([256, 1_024, 2_048, 2_048, 2_048]) {
        for (pause, length) in pauses.iter().flat_map(|way| [50, 80, 150, 500].map(|n| (way, n))) {
            let mut game = Game::new(block, 144, seed);
            game.play(secs(3) + ms(9) * seed.into());
            game.speed = 0.0;
            pause(&mut game);
            game.play(ms(length));

            (game.speed, game.calls_follow) = (1.0, true);
            game.stepper.resume();
            game.stepper.set_time_scale(1.0).unwrap();
            game.assert_stays_within(0.06, secs(2));

            // The game has settled, so it again stops as soon as the follower does.
            game.speed = 0.0;
            game.play(secs(1));
            assert!(game.time() - game.song < 0.2);
        }
    }
}

#[test]
fn a_song_that_has_yet_to_start_holds_the_game_near_zero() {
    let mut game = Game { speed: 0.0, ..Game::new(1_024, 144, 0) };
    game.play(secs(5));
    assert!(game.time() < 0.17);

    game.speed = 1.0;
    game.play(secs(2));
    game.assert_stays_within(0.002, secs(2));
}

#[test]
fn a_seek_either_way_is_one_jump() {
    for seek in [-4.0, -1.1, 0.3, 100.0] {
        let mut game = Game::new(1_024, 144, 2);
        game.play(secs(5));
        game.song += seek;

        let jumps = game.play(ms(300)).iter().filter(|(moved, _)| moved.abs() > 0.1).count();
        assert_eq!(jumps, 1, "{seek}");
        game.assert_stays_within(0.008, secs(1));
        game.assert_stays_within(0.002, secs(2));
    }
}

#[test]
fn a_seek_during_a_pause_takes_the_game_there_to_wait() {
    for seek in [-4.0, 100.0] {
        let mut game = Game::new(1_024, 144, 3);
        game.play(secs(5));
        game.speed = 0.0;
        game.play(secs(1));

        game.song += seek;
        game.play(ms(250));
        let waiting = game.play(secs(1));
        assert!(waiting.iter().all(|&(moved, error)| moved == 0.0 && error.abs() < 0.1));

        game.speed = 1.0;
        game.play(secs(2));
        game.assert_stays_within(0.002, secs(2));
    }
}

#[test]
fn a_pause_after_a_long_gap_between_readings_is_still_noticed() {
    let mut follower = Follower::level();
    follower.observe(secs(0), secs(0));
    (0..10).for_each(|tenth| follower.observe(secs(9) + ms(100) * tenth, secs(9)));
    assert_eq!(follower.time_at(secs(20)), Some(secs(9)));
}
