//! "A terminal or grid game".

use std::time::Duration;

use steadystep::{Error, Rate};

use super::common::{hz, ms, secs};
use super::machine::Event::{Pause, Resume};
use super::machine::*;

type Recipe = fn(&mut Game) -> Result<(), Error>;
/// When a key goes down, and what it does to the stepper.
type Key = (Duration, Option<Event>);

#[derive(Default)]
struct Log {
    moves: Vec<Duration>,
    keys_read: Vec<Duration>,
}

pub struct Game<'a> {
    run: Run,
    rate: Rate,
    keys: &'a [Key],
    /// How long the first picture after one second takes to draw.
    stall: Duration,
    log: Log,
}

#[allow(dead_code, reason = "the manual calls these")]
impl Game<'_> {
    pub fn tick_rate(&self) -> Rate {
        self.rate
    }

    pub fn is_running(&mut self) -> bool {
        self.run.goes_on()
    }

    pub fn handle_key(&mut self, (at, event): Key, stepper: &mut steadystep::Stepper<SharedClock>) {
        self.log.keys_read.push(now() - at);
        event.into_iter().for_each(|event| event.apply(stepper));
    }

    pub fn move_one_cell(&mut self) {
        self.log.moves.push(now());
    }

    pub fn draw(&mut self) {
        if now() >= secs(1) {
            work(std::mem::take(&mut self.stall));
        }
    }

    pub fn wait_for_key(&mut self, limit: Duration) -> Option<Key> {
        let key = self.keys.first().copied().filter(|&(at, _)| at <= now() + limit);
        self.keys = &self.keys[usize::from(key.is_some())..];
        thread::sleep(key.map_or(limit, |(at, _)| at.saturating_sub(now())));
        key
    }
}

fn play(recipe: Recipe, rate: Rate, keys: &[Key], stall: Duration) -> Log {
    let mut game =
        Game { run: Run::lasting(secs(5) + ms(1)), rate, keys, stall, log: Log::default() };
    recipe(&mut game).unwrap();
    game.log
}

fn presses_every(gap: Duration) -> Vec<Key> {
    (1..).map(|n| (gap * n, None)).take_while(|&(at, _)| at < secs(5)).collect()
}

#[allow(dead_code, reason = "the manual calls it")]
pub fn check(recipe: Recipe) {
    it_moves_one_cell_after_a_stall_and_then_keeps_its_pace(recipe);
    no_stall_brings_two_moves_within_half_a_tick(recipe);
    keys_are_read_at_once_and_bring_no_extra_move(recipe);
    it_stands_in_a_pause_and_does_not_hurry_afterwards(recipe);
}

fn it_moves_one_cell_after_a_stall_and_then_keeps_its_pace(recipe: Recipe) {
    for (rate, stall) in [(20, ms(500)), (20, ms(130)), (8, ms(900)), (60, ms(2_500))] {
        for presses in [vec![], presses_every(ms(33))] {
            let log = play(recipe, hz(rate), &presses, stall);
            assert!(gaps(&log.moves).all(|gap| gap > hz(rate).period() - ms(1)), "{stall:?}");
            assert!(count_within(&log.moves, secs(4)..secs(5)).abs_diff(rate as usize) <= 1);
        }
    }
}

fn no_stall_brings_two_moves_within_half_a_tick(recipe: Recipe) {
    for stall in (0..150).step_by(7).map(ms) {
        let log = play(recipe, hz(20), &[], stall);
        assert!(gaps(&log.moves).all(|gap| gap >= ms(25)), "{stall:?}");
    }
}

fn keys_are_read_at_once_and_bring_no_extra_move(recipe: Recipe) {
    for gap in [ms(3), ms(33), ms(410)] {
        let presses = presses_every(gap);
        let log = play(recipe, hz(20), &presses, ms(0));
        assert_eq!((log.moves.len(), log.keys_read.len()), (100, presses.len()));
        assert!(log.keys_read.iter().all(|&delay| delay < ms(1)));
    }
}

fn it_stands_in_a_pause_and_does_not_hurry_afterwards(recipe: Recipe) {
    let log = play(recipe, hz(20), &[(secs(1), Some(Pause)), (secs(3), Some(Resume))], ms(0));
    assert_eq!(count_within(&log.moves, ms(1_010)..secs(3)), 0);
    assert!(log.moves.len().abs_diff(60) <= 1);
    assert!(gaps(&log.moves).all(|gap| gap > ms(49)));
}
