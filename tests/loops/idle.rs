//! "An idle or tycoon game", at 10 ticks a second and 60 fps.

use std::cell::Cell;
use std::convert::Infallible;
use std::error::Error;
use std::time::Duration;

use steadystep::{Saved, Tick};

use super::common::{hz, ms, secs, us};
use super::machine::*;

type Recipe = fn(&mut Game) -> Result<(), Box<dyn Error>>;

const HOUR: Duration = secs(3_600);
const TICKS_IN_AN_HOUR: u64 = 36_000;

// How far the wall clock is ahead of the monotonic clock.
thread_local!(static WALL_CLOCK_LEAD: Cell<Duration> = const { Cell::new(Duration::ZERO) });

/// Stands in for std's.
#[allow(dead_code, reason = "the manual reads it")]
pub const UNIX_EPOCH: Epoch = Epoch;

pub struct Epoch;

#[allow(dead_code, reason = "the manual calls these")]
impl Epoch {
    pub fn elapsed(&self) -> Result<Duration, Infallible> {
        Ok(WALL_CLOCK_LEAD.get() + now())
    }
}

pub struct Game {
    recipe: Recipe,
    run: Run,
    speed: f64,
    /// After one second, the computer sleeps for this long, which only the wall clock counts.
    nap: Duration,
    saved: Saved,
    last_played: Duration,
    ticks: u64,
    tick_cost: Duration,
    frame_began: Duration,
    longest_frame: Duration,
}

#[allow(dead_code, reason = "the manual calls these")]
impl Game {
    pub fn load(&self) -> (Saved, Duration) {
        (self.saved.clone(), self.last_played)
    }

    pub fn is_running(&mut self) -> bool {
        self.frame_began = now();
        self.run.goes_on()
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn simulate(&mut self, tick: Tick) {
        assert_eq!(tick.number(), self.ticks);
        self.ticks += 1;
        work(self.tick_cost);
    }

    pub fn draw_and_present(&mut self) {
        self.longest_frame = self.longest_frame.max(now() - self.frame_began);
        vsync(60.0);
        if self.frame_began > secs(1) {
            WALL_CLOCK_LEAD.set(WALL_CLOCK_LEAD.get() + std::mem::take(&mut self.nap));
        }
    }

    pub fn save(&mut self, saved: Saved, last_played: Duration) {
        let mut stepper = Stepper::fixed(hz(10));
        stepper.restore(&saved);
        assert_eq!(stepper.dropped(), ms(0));
        (self.saved, self.last_played) = (saved, last_played);
    }

    fn new(recipe: Recipe, tick_cost: Duration) -> Self {
        Self {
            recipe,
            run: Run::lasting(ms(0)),
            speed: 1.0,
            nap: ms(0),
            saved: Stepper::fixed(hz(10)).save(),
            last_played: 500_000 * HOUR,
            ticks: 0,
            tick_cost,
            frame_began: ms(0),
            longest_frame: ms(0),
        }
    }

    /// Loads the game after `away`, plays and saves. Returns the ticks that ran.
    fn play(&mut self, away: Duration, length: Duration, speed: f64) -> u64 {
        let ticks_before = self.ticks;
        (self.run, self.speed) = (Run::lasting(length + ms(1)), speed);
        WALL_CLOCK_LEAD.set(self.last_played + away);
        (self.recipe)(self).unwrap();
        self.ticks - ticks_before
    }
}

#[allow(dead_code, reason = "the manual calls it")]
pub fn check(recipe: Recipe) {
    it_runs_at_1_and_3_and_1000_times(recipe);
    every_tick_of_the_time_away_is_run_in_short_frames(recipe);
    time_away_counts_at_1_whatever_the_speed_was(recipe);
    quitting_while_it_catches_up_loses_nothing(recipe);
    a_slow_machine_runs_flat_out_and_builds_up_no_long_backlog(recipe);
}

fn it_runs_at_1_and_3_and_1000_times(recipe: Recipe) {
    let mut game = Game::new(recipe, us(20));
    assert_eq!(
        [1.0, 3.0, 1_000.0].map(|speed| game.play(ms(0), secs(5), speed)),
        [50, 150, 50_000]
    );
}

fn every_tick_of_the_time_away_is_run_in_short_frames(recipe: Recipe) {
    for (away, ticks) in [(8 * HOUR, 288_000), (secs(90), 900), (ms(2_500), 25)] {
        let mut game = Game::new(recipe, us(20));
        assert_eq!(game.play(away, secs(10), 1.0), ticks + 100);
        assert!(game.longest_frame <= ms(12));
    }
}

fn time_away_counts_at_1_whatever_the_speed_was(recipe: Recipe) {
    let mut game = Game::new(recipe, us(20));
    game.play(ms(0), secs(1), 1_000.0);
    assert_eq!(game.play(HOUR, secs(2), 1.0), TICKS_IN_AN_HOUR + 20);

    // Catching up takes about a second, in which the game gains no fast-forwarded time.
    game.nap = HOUR;
    let ticks = game.play(ms(0), secs(4), 1_000.0);
    assert!((TICKS_IN_AN_HOUR + 20_000..TICKS_IN_AN_HOUR + 40_000).contains(&ticks), "{ticks}");
}

fn quitting_while_it_catches_up_loses_nothing(recipe: Recipe) {
    let mut game = Game::new(recipe, us(20));
    assert!(game.play(2 * HOUR, secs(1), 1.0) < 2 * TICKS_IN_AN_HOUR);
    game.play(HOUR, secs(4), 1.0);
    assert_eq!(game.ticks, 3 * TICKS_IN_AN_HOUR + 50);
}

fn a_slow_machine_runs_flat_out_and_builds_up_no_long_backlog(recipe: Recipe) {
    for tick_cost in [us(100), us(400)] {
        let mut game = Game::new(recipe, tick_cost);
        let most_in_a_frame = ms(12).div_duration_f64(tick_cost) as u64;
        assert_eq!(game.play(ms(0), secs(10), 1_000.0), 600 * most_in_a_frame);
        game.play(ms(0), ms(500), 1.0);
        assert_eq!(game.play(ms(0), secs(2), 1.0), 20);
    }
}
