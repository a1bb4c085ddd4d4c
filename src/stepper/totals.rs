//! Where all the time went.

use core::time::Duration;

use super::Stepper;
use crate::time::exact::NANOS_PER_SEC;

/// # Totals and the clock
///
/// At scale 1 and one rate, the unpaused time fed in equals `simulated + owed + dropped` to 2 ns,
/// plus what smoothing has `held_back`. Single ticks are extra. Totals are exact for far more than a century, and then saturate.
impl<C> Stepper<C> {
    /// How many ticks have been handed out.
    #[inline]
    #[must_use]
    pub fn ticks(&self) -> u64 {
        self.accumulator.ticks()
    }

    /// The game time handed out as ticks.
    #[must_use]
    pub fn simulated(&self) -> Duration {
        self.accumulator.simulated()
    }

    /// The game time still to come as ticks, including the fraction of one.
    #[must_use]
    pub fn owed(&self) -> Duration {
        self.accumulator.owed(self.scale.single_ticks())
    }

    /// The game time given up, which will never be simulated.
    #[must_use]
    pub fn dropped(&self) -> Duration {
        self.accumulator.dropped()
    }

    /// The real seconds that [`smoothing`](crate::Builder::smoothing) has taken in but not passed on:
    /// negative when it is ahead, within one recent frame of zero, and zero without it.
    #[must_use]
    pub fn held_back(&self) -> f64 {
        self.smoothing.held_nanos() as f64 / NANOS_PER_SEC as f64
    }

    /// The clock.
    #[must_use]
    pub fn clock(&self) -> &C {
        &self.clock
    }

    /// The clock, to read it or to move a [`ManualClock`](crate::ManualClock).
    #[must_use]
    pub fn clock_mut(&mut self) -> &mut C {
        &mut self.clock
    }
}
