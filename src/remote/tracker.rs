//! What each observation does to the time that is followed.

use super::glide::Glide;
use super::offsets::Offsets;
use super::strays::Strays;
use super::{LONGEST_GLIDE, MILLISECOND, Nanos, Observation};

/// An offset is a stray if it is outside the usual range by over this, and by over half the range.
const LEAST_TOLERANCE: Nanos = 20 * MILLISECOND;
/// A glide takes this fraction of the time spent learning: quick at first, and steady later.
const LEARNING_PER_GLIDE: Nanos = 3;
/// How long a reading may repeat. The least outlasts a block of 2,048 samples at 44.1 kHz.
const LEAST_PATIENCE: Nanos = 60 * MILLISECOND;
const MOST_PATIENCE: Nanos = 500 * MILLISECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Behind,
    Ahead,
    Level,
}

impl Side {
    /// A slow snapshot has a low offset. A slow input has a high one, and so has a fresh reading.
    fn end_of(self, (low, high): (Nanos, Nanos)) -> Nanos {
        if self == Self::Behind { low } else { high }
    }

    /// One offset in this many may lie beyond the one that is followed. A link's slowest packets
    /// aren't worth waiting for, but a playhead's freshest readings are its truest.
    fn rarity(self) -> usize {
        if self == Self::Level { 50 } else { 25 }
    }

    /// The slow end of a link's delays is noisy. The fresh end of a playhead's readings is not.
    fn slowest_glide(self) -> Nanos {
        MILLISECOND * if self == Self::Level { 500 } else { 3_000 }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tracker {
    side: Side,
    offsets: Offsets,
    learning_since: Nanos,
    strays: Option<Strays>,
    glide: Glide,
    /// The last observation that wasn't a repeat of the reading before it.
    previous: Observation,
    has_repeated: bool,
    /// How far the remote clock moved between the last two usual observations.
    step: Nanos,
    /// The reading at which the remote clock stands, while it does.
    standing_at: Option<Nanos>,
    /// Where the time last stopped. That is past the reading, so it waits there after a pause too.
    stopped_at: Nanos,
}

impl Tracker {
    pub(super) fn new(side: Side, first: Observation) -> Self {
        Self {
            side,
            offsets: Offsets::new(first.offset()),
            learning_since: first.local,
            strays: None,
            glide: Glide::resting_at(first.offset()),
            previous: first,
            has_repeated: false,
            step: 0,
            standing_at: None,
            stopped_at: Nanos::MIN,
        }
    }

    pub(super) fn time_at(&self, local: Nanos) -> Nanos {
        match self.standing_at {
            Some(_) => self.stopped_at,
            None => self.stopped_at.max(local + self.glide.offset_at(local)),
        }
    }

    pub(super) fn observe(&mut self, seen: Observation) {
        if seen.remote == self.previous.remote {
            // A single repeat may be a packet that came twice.
            if core::mem::replace(&mut self.has_repeated, true) {
                self.stop_if_standing(seen);
            }
            return;
        }
        self.has_repeated = false;
        // Even one that is out of order becomes the previous, so a wild one can't shut out the rest.
        let previous = core::mem::replace(&mut self.previous, seen);
        if seen.local < previous.local || seen.remote < previous.remote {
            return;
        }

        let (low, high) = self.offsets.usual(self.side.rarity());
        let tolerance = LEAST_TOLERANCE.max((high - low) / 2);
        let distance = seen.offset() - seen.offset().clamp(low, high);
        if distance.abs() <= tolerance {
            self.step = seen.remote - previous.remote;
            (self.strays, self.standing_at) = (None, None);
            self.offsets.add(seen.offset());
            self.steer(seen.local);
        } else if self.is_resuming(seen) {
            *self = Self { stopped_at: self.stopped_at, ..self.restarted(seen) };
        } else if let Some(strays) = &mut self.strays {
            *strays = strays.followed_by(seen, distance, tolerance);
            if strays.are_convincing() {
                self.change_to(seen);
            }
        } else {
            // Counting the first, cut short, lets the range grow if strays become common.
            self.strays = Some(Strays::new(seen, distance));
            self.offsets.add(seen.offset().clamp(low - tolerance, high + tolerance));
        }
    }

    fn stop_if_standing(&mut self, seen: Observation) {
        let patience = (2 * self.step).clamp(LEAST_PATIENCE, MOST_PATIENCE);
        let time = self.time_at(seen.local);
        // Inputs that a stall held up all arrive at one game time, though the server ran on.
        let were_queued = self.side == Side::Ahead && seen.remote > time;
        if seen.local - self.previous.local > patience && !were_queued {
            let is_near = (time - seen.remote).abs() <= LONGEST_GLIDE;
            self.stopped_at = if is_near { time } else { seen.remote };
            self.standing_at = Some(seen.remote);
        }
    }

    fn is_resuming(&self, seen: Observation) -> bool {
        self.standing_at
            .is_some_and(|reading| (1..=LONGEST_GLIDE).contains(&(seen.remote - reading)))
    }

    fn restarted(&self, seen: Observation) -> Self {
        Self { step: self.step, ..Self::new(self.side, seen) }
    }

    /// Forgets the old offsets, and goes on from the present time towards the new one.
    fn change_to(&mut self, seen: Observation) {
        let glide = Glide::resting_at(self.time_at(seen.local) - seen.local);
        *self = Self { glide, ..self.restarted(seen) };
        self.steer(seen.local);
    }

    fn steer(&mut self, local: Nanos) {
        let goal = self.side.end_of(self.offsets.usual(self.side.rarity()));
        self.glide = if (goal - self.glide.offset_at(local)).abs() > LONGEST_GLIDE {
            Glide::resting_at(goal)
        } else {
            let length = (local - self.learning_since) / LEARNING_PER_GLIDE;
            self.glide.turned(local, goal, length.min(self.side.slowest_glide()))
        };
    }
}
