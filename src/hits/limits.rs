//! The limits that make every tick end, whatever the game's gaps and callback do.

use super::pairs::Pair;
use super::world::Track;
use crate::error::Error;

const MOST_BODIES: usize = 1 << 24;
/// The most bodies that one tick's callbacks may add.
const MOST_ADDED: usize = 250_000;
/// The most strikes of a pair that stays in touch, in a tick of up to 1/30 s. A longer tick allows more
/// in proportion, as even a resting body is struck every few milliseconds.
const MOST_STRIKES: f64 = 128.0;
/// The most events of any pair, and the most changes of any body's course.
const MOST_EVENTS: u32 = 4_096;
/// A search that a pressed pair causes counts this many times, as a pile needs them without end.
const PRESSED_COST: usize = 16;

/// The most pairs that may be near each other, and the most searches that pressed pairs may cause.
pub(super) fn most_pairs(bodies: usize) -> usize {
    bodies.saturating_mul(64).saturating_add(250_000)
}

/// The work that a tick has taken so far.
#[derive(Debug)]
pub(super) struct Limits {
    bodies_at_start: usize,
    most_strikes: u32,
    near_pairs: usize,
    searches: usize,
}

impl Limits {
    pub(super) fn new(bodies: usize, tick_secs: f64) -> Result<Self, Error> {
        if bodies > MOST_BODIES {
            return Err(Error::BodyCount { value: bodies, most: MOST_BODIES });
        }
        let most_strikes = (MOST_STRIKES * (30.0 * tick_secs).max(1.0)) as u32;
        Ok(Self { bodies_at_start: bodies, most_strikes, near_pairs: 0, searches: 0 })
    }

    /// Counts the pairs that the tick starts with, or that a new body brings.
    pub(super) fn count_near_pairs(&mut self, pairs: usize) {
        self.near_pairs = self.near_pairs.saturating_add(pairs);
    }

    /// Refuses a tick that has reached so many bodies, if they or their pairs are too many.
    pub(super) fn check_room(&self, bodies: usize) -> Result<(), Error> {
        let (bodies, most) = (bodies.max(self.bodies_at_start), self.bodies_at_start + MOST_ADDED);
        if bodies > most {
            Err(Error::BodyCount { value: bodies, most })
        } else if self.near_pairs > most_pairs(bodies) {
            Err(Error::Crowded { bodies, most: most_pairs(bodies) })
        } else {
            Ok(())
        }
    }

    pub(super) fn count_searches(&mut self, searches: usize, is_pressed: bool) {
        let cost = searches.saturating_mul(if is_pressed { PRESSED_COST } else { 1 });
        self.searches = self.searches.saturating_add(cost);
    }

    /// Whether a pair has had all of the hits that it may. Once the tick as a whole has had too many,
    /// only the bodies that are to blame are stopped, and those elsewhere play on.
    pub(super) fn is_spent(&self, pair: &Pair, tracks: [&Track; 2]) -> bool {
        let is_tick_spent = self.searches / PRESSED_COST > most_pairs(self.bodies_at_start);
        let is_to_blame = || pair.events > 16 || tracks.iter().any(|track| track.searches > 64);
        pair.touch.strikes >= self.most_strikes
            || pair.events > MOST_EVENTS
            || tracks.iter().any(|track| u32::from(track.turns) >= MOST_EVENTS)
            || (is_tick_spent && is_to_blame())
    }
}
