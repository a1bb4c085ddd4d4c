//! Keeping the number of ticks in a frame steady. Times are `f64` nanoseconds of real time.
//!
//! When frames are as long as ticks, even smoothed time wanders back and forth across a tick's end,
//! which gives frames of zero and two ticks. So a delta that is nearly a whole number of ticks is
//! rounded to exactly that, and the difference becomes debt. Once that debt reaches its limit, deltas
//! pass unrounded, so a display that is really faster or slower than the ticks loses no time.

use crate::float::Bound;
use crate::time::exact::round;

/// Rounding changes a delta by at most this fraction. That is more than the error in any display's
/// stated rate, and too little to see.
const MOST_CHANGE: f64 = 1.0 / 64.0;
/// The limit of the lock's debt, as a fraction of a frame. Smoothed time wanders by less than this.
const DEBT_LIMIT: f64 = 1.0 / 8.0;
/// While deltas aren't near whole ticks, this fraction of each goes to repay the lock's debt. The
/// largest debt then takes a second or two.
const REPAID: f64 = 1.0 / 1_024.0;

#[derive(Clone, Debug, Default)]
pub(super) struct TickLock {
    debt: f64,
    /// The whole number of ticks nearest to the last frame, kept to save a division.
    ticks: f64,
}

impl TickLock {
    pub(super) const NEW: Self = Self { debt: 0.0, ticks: 0.0 };

    /// Returns the lock's debt after a frame of `delta`. An infinite `tick` rounds nothing.
    pub(super) fn debt_after(&mut self, delta: f64, tick: f64, most_debt: f64) -> f64 {
        if (delta - self.ticks * tick).abs() > tick / 2.0 {
            self.ticks = round(delta / tick) as f64;
        }
        let (excess, shorter) = (delta - self.ticks * tick, delta.at_most(tick));
        if excess.abs() <= MOST_CHANGE * shorter {
            self.debt = (self.debt + excess).within(DEBT_LIMIT * shorter.at_most(most_debt));
        } else {
            self.debt -= self.debt.within(REPAID * delta);
        }
        self.debt
    }
}
