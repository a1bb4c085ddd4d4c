//! The totals of time that has been simulated, is owed, or was dropped.

use core::time::Duration;

use super::Stepper;
use crate::flow::Tally;
use crate::time::exact::{NANOS_PER_SEC, duration};

/// # Totals and the clock
///
/// No time goes missing. At scale 1 and one rate, the real time that came in equals
/// `simulated + owed + dropped + held_back`, plus the time spent paused, frozen or held, to within
/// 2 ns. Single ticks, steering and jumps add to that. Totals are exact for far more than a century,
/// and then stop growing.
impl<C> Stepper<C> {
    /// The number of the next tick. Without a seek, this is how many ticks have been handed out.
    #[inline]
    #[must_use]
    pub fn ticks(&self) -> u64 {
        self.stages.accumulator.ticks()
    }

    /// The game time handed out as ticks, which is where the next one starts.
    #[must_use]
    pub fn simulated(&self) -> Duration {
        duration(self.stages.accumulator.simulated_nanos())
    }

    /// The game time that has passed but hasn't been handed out as ticks yet, including any
    /// fraction of a tick.
    #[must_use]
    pub fn owed(&self) -> Duration {
        let (accumulator, single_ticks) =
            (&self.stages.accumulator, self.stages.scale.single_ticks());
        let units = accumulator.units();
        units.duration(accumulator.owed_or_zero() + units.of_ticks(single_ticks.into()))
    }

    /// The present moment in game time: [`simulated`](Self::simulated) plus [`owed`](Self::owed).
    /// It moves on every frame, even one with no tick, and stands still in a pause or at a stop.
    #[must_use]
    pub fn game_time(&self) -> Duration {
        self.simulated().saturating_add(self.owed())
    }

    /// The total game time that was discarded, such as by [`max_lag`](crate::Builder::max_lag), and
    /// will never be simulated.
    #[must_use]
    pub fn dropped(&self) -> Duration {
        self.stages.accumulator.dropped()
    }

    /// The real seconds that [`smoothing`](crate::Builder::smoothing) has taken in but not yet
    /// passed on. It is negative when smoothing has run ahead, and never further from zero than one
    /// recent frame. Without smoothing it is zero.
    #[must_use]
    pub fn held_back(&self) -> f64 {
        self.smoothing.debt_nanos() as f64 / NANOS_PER_SEC as f64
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

    #[inline]
    pub(crate) fn tally(&self) -> Tally {
        self.stages.accumulator.tally()
    }
}
