//! "An idle or tycoon game", at 10 ticks a second and 60 fps.

use std::convert::Infallible;
use std::error::Error;
use std::time::Duration;

use steadystep::{Rate, Saved};

use super::machine::*;
use crate::common::{hz, ms, secs, us};

const HOUR: Duration = secs(3_600);
const TICKS_IN_AN_HOUR: u64 = 36_000;

/// A wall clock that is this far ahead of the monotonic clock.
struct Epoch(Duration);

impl Epoch {
    fn elapsed(&self) -> Result<Duration, Infallible> {
        Ok(self.0 + now())
    }
}

struct Game {
    saved: Saved,
    last_played: Duration,
    ticks: u64,
    tick_cost: Duration,
    longest_frame: Duration,
}

impl Game {
    fn new(tick_cost: Duration) -> Self {
        let (saved, last_played) = (Stepper::fixed(hz(10)).save(), 500_000 * HOUR);
        Self { saved, last_played, ticks: 0, tick_cost, longest_frame: ms(0) }
    }

    /// Loads the game after `away`, plays and saves. Returns the ticks that ran.
    fn play(&mut self, away: Duration, length: Duration, speed: f64) -> u64 {
        self.play_with_nap(away, length, speed, ms(0)).unwrap()
    }

    /// After one second, the computer sleeps for `nap`, which only the wall clock counts.
    #[expect(non_snake_case, reason = "the manual's loop reads std's `UNIX_EPOCH`")]
    fn play_with_nap(
        &mut self,
        away: Duration,
        length: Duration,
        speed: f64,
        mut nap: Duration,
    ) -> Result<u64, Box<dyn Error>> {
        let (mut is_running, ticks_before) = (run_for(length + ms(1)), self.ticks);
        let (saved, mut last_played) = (self.saved.clone(), self.last_played);
        let mut UNIX_EPOCH = Epoch(last_played + away);

        let builder = Stepper::builder().rate(Rate::hz(10)?).max_lag(None).skip_frames_over(None);
        let mut stepper = builder.budget(Duration::from_millis(12)).build()?;
        stepper.restore(&saved);
        stepper.begin_frame_at(last_played);
        while is_running() {
            let now = UNIX_EPOCH.elapsed()?;
            let was_away = now.saturating_sub(last_played) > Duration::from_secs(1);
            let is_behind = stepper.owed() > Duration::from_secs(60);
            stepper.set_time_scale(if was_away || is_behind { 1.0 } else { speed })?;
            stepper.begin_frame_at(now);
            last_played = now;
            while let Some(tick) = stepper.next_tick() {
                assert_eq!(tick.number(), self.ticks);
                self.ticks += 1;
                work(self.tick_cost);
            }
            self.longest_frame = self.longest_frame.max(UNIX_EPOCH.elapsed()? - now);
            vsync(60.0);
            if now > self.last_played + away + secs(1) {
                UNIX_EPOCH.0 += std::mem::take(&mut nap);
            }
        }
        assert_eq!(stepper.dropped(), ms(0));
        (self.saved, self.last_played) = (stepper.save(), last_played);
        Ok(self.ticks - ticks_before)
    }
}

#[test]
fn it_runs_at_1_and_3_and_1000_times() {
    let mut game = Game::new(us(20));
    assert_eq!(
        [1.0, 3.0, 1_000.0].map(|speed| game.play(ms(0), secs(5), speed)),
        [50, 150, 50_000]
    );
}

#[test]
fn every_tick_of_the_time_away_is_run_in_short_frames() {
    for (away, ticks) in [(8 * HOUR, 288_000), (secs(90), 900), (ms(2_500), 25)] {
        let mut game = Game::new(us(20));
        assert_eq!(game.play(away, secs(10), 1.0), ticks + 100);
        assert!(game.longest_frame <= ms(12));
    }
}

#[test]
fn time_away_counts_at_1_whatever_the_speed_was() {
    let mut game = Game::new(us(20));
    game.play(ms(0), secs(1), 1_000.0);
    assert_eq!(game.play(HOUR, secs(2), 1.0), TICKS_IN_AN_HOUR + 20);

    // Catching up takes about a second, in which the game gains no fast-forwarded time.
    let ticks = game.play_with_nap(ms(0), secs(4), 1_000.0, HOUR).unwrap();
    assert!((TICKS_IN_AN_HOUR + 20_000..TICKS_IN_AN_HOUR + 40_000).contains(&ticks), "{ticks}");
}

#[test]
fn quitting_while_it_catches_up_loses_nothing() {
    let mut game = Game::new(us(20));
    assert!(game.play(2 * HOUR, secs(1), 1.0) < 2 * TICKS_IN_AN_HOUR);
    game.play(HOUR, secs(4), 1.0);
    assert_eq!(game.ticks, 3 * TICKS_IN_AN_HOUR + 50);
}

#[test]
fn a_slow_machine_runs_flat_out_and_builds_up_no_long_backlog() {
    for tick_cost in [us(100), us(400)] {
        let mut game = Game::new(tick_cost);
        let most_in_a_frame = ms(12).div_duration_f64(tick_cost) as u64;
        assert_eq!(game.play(ms(0), secs(10), 1_000.0), 600 * most_in_a_frame);
        game.play(ms(0), ms(500), 1.0);
        assert_eq!(game.play(ms(0), secs(2), 1.0), 20);
    }
}
