//! The game's bodies in the middle of a tick, when each is at a moment of its own.

use alloc::vec::Vec;
use core::time::Duration;

use super::mover::{Mover, Path};
use super::tree::Tree;
use crate::ticks::Tick;
use crate::time::exact::duration;
use crate::timers::is_before;

/// What is known about one body during a tick. Moments are seconds from the tick's start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    /// The moment that the body in the game's list is at. A body is moved only when something hits it,
    /// so no other body can change the rounding of its path. It is infinite for one that stays put.
    pub(super) since: f64,
    /// The end of the leg that its hits have been looked for in.
    pub(super) until: f64,
    pub(super) leg_secs: f32,
    /// What its bending and spinning in that leg add to its mean speed.
    pub(super) extra_speed: f32,
    /// How often a hit has changed its course, and how many searches that has taken.
    pub(super) turns: u16,
    pub(super) searches: u8,
    /// Whether it takes part yet. It doesn't before its `starts_at`, or once it is broken.
    pub(super) has_started: bool,
    pub(super) is_still: bool,
    /// The callback has put it somewhere else, so it doesn't count as still even if it has no speed.
    pub(super) was_pushed: bool,
    pub(super) is_jammed: bool,
    /// It is in the list of changes, and its hits must be looked for again.
    pub(super) change: Option<Change>,
    /// It has been moved to a hit without a change of course, so its path is rounded differently.
    pub(super) was_rounded: bool,
}

/// Why a body's hits must be looked for again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    NextLeg,
    Course,
    Birth,
}

impl Track {
    pub(super) const NEW: Self = Self {
        since: 0.0,
        until: 0.0,
        leg_secs: 0.0,
        extra_speed: 0.0,
        turns: 0,
        searches: 0,
        has_started: false,
        is_still: true,
        was_pushed: false,
        is_jammed: false,
        change: None,
        was_rounded: false,
    };
}

/// The parts of a tick in play that a [`Hit`](super::Hit) can reach.
#[derive(Debug)]
pub(super) struct World<'a, B> {
    pub(super) bodies: &'a mut Vec<B>,
    pub(super) tracks: &'a mut Vec<Track>,
    pub(super) tree: &'a mut Tree,
    /// The bodies that have a [`Change`].
    pub(super) changed: &'a mut Vec<usize>,
    pub(super) tick: Tick,
    /// The moment that play has reached.
    pub(super) now: f64,
}

impl<B> World<'_, B> {
    /// The length of the whole tick. A partial tick looks as far ahead, and so finds the same hits.
    #[inline]
    pub(super) fn tick_secs(&self) -> f64 {
        self.tick.bounds().whole_secs
    }

    pub(super) fn game_time(&self) -> Duration {
        duration(self.tick.bounds().nanos_after(self.now))
    }

    #[inline]
    pub(super) fn path(&self, index: usize) -> Path<'_, B> {
        Path { body: &self.bodies[index], since: self.tracks[index].since }
    }

    pub(super) fn note_change(&mut self, index: usize, change: Change) {
        let noted = &mut self.tracks[index].change;
        if noted.is_none() {
            self.changed.push(index);
        }
        *noted = (*noted).max(Some(change));
    }
}

impl<B: Mover> World<'_, B> {
    /// A copy of a body, at the present moment.
    #[inline]
    pub(super) fn copy(&self, index: usize) -> B {
        self.path(index).at(self.now)
    }

    /// Moves a body on to the present moment.
    #[inline]
    pub(super) fn bring_up(&mut self, index: usize) {
        if self.tracks[index].since < self.now {
            self.bodies[index] = self.copy(index);
            self.tracks[index].since = self.now;
        }
    }
}

/// The moment at which a body starts. It is `None` if the body started before this tick, and
/// infinite if it starts after.
#[inline]
pub(super) fn start_of<B: Mover>(body: &B, tick: &Tick) -> Option<f64> {
    let starts_at = body.starts_at();
    if starts_at.is_zero() {
        return None;
    }
    // It belongs to the tick that a timer for that time would be due in, as a gun's shot does.
    let (bounds, nanos) = (tick.bounds(), starts_at.as_nanos());
    if is_before(nanos, bounds.start_nanos) {
        None
    } else if !is_before(nanos, bounds.end_nanos) {
        Some(f64::INFINITY)
    } else if nanos <= bounds.start_nanos {
        Some(0.0)
    } else {
        Some(((nanos - bounds.start_nanos) as f64 - bounds.start_error_nanos) / 1e9)
    }
}
