//! Hysteresis at the tick boundary.
//!
//! When frames are as long as ticks, even a smoothed timeline wanders back and forth across a
//! tick's end, giving frames of zero and two ticks. So a frame that is nearly a whole number of
//! ticks becomes exactly that, until the lock is full. Then real drift passes, one way only.

use super::bound::Bound;
use crate::time::exact::round;

/// The most of a tick that a frame is changed by: over any display's error, and too little to see.
const MOST_CHANGE: f64 = 1.0 / 64.0;
/// The lock's part of the hold: wider than a smoothed timeline wanders, but soon filled by drift.
const SHARE: f64 = 1.0 / 8.0;
/// The part of a frame let go while frames aren't whole ticks: a full lock in a second or two.
const RELEASE: f64 = 1.0 / 1_024.0;

#[derive(Clone, Debug, Default)]
pub(super) struct TickLock {
    held: f64,
    /// The whole number of ticks nearest to the last frame, kept to save a division.
    ticks: f64,
}

impl TickLock {
    pub(super) const OPEN: Self = Self { held: 0.0, ticks: 0.0 };

    /// What the lock holds after `delta`. All are real nanoseconds; an infinite `tick` never locks.
    pub(super) fn hold(&mut self, delta: f64, tick: f64, most_held: f64) -> f64 {
        if (delta - self.ticks * tick).abs() > tick / 2.0 {
            self.ticks = round(delta / tick) as f64;
        }
        let (excess, shorter) = (delta - self.ticks * tick, delta.at_most(tick));
        if excess.abs() <= MOST_CHANGE * shorter {
            self.held = (self.held + excess).within(SHARE * shorter.at_most(most_held));
        } else {
            self.held -= self.held.within(RELEASE * delta);
        }
        self.held
    }
}
