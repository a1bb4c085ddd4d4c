//! A trigger that fires at exactly its rate.

use core::time::Duration;

use super::due::{Due, HAIR_NANOS};
use super::period::Period;
use crate::ticks::Tick;
use crate::time::Rate;
use crate::time::exact::{MOST_NANOS, duration};

/// Limits how often something can be done, such as firing a gun. It is part of the game's world,
/// so copy, save and roll it back with the rest.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{Cooldown, Rate, Stepper};
///
/// let mut gun = Cooldown::new(Rate::ratio(850, 60)?); // rounds a minute
/// let mut shots = 0;
///
/// let mut stepper = Stepper::fixed(Rate::HZ_60).preview(Duration::from_secs(60));
/// while let Some(tick) = stepper.next_tick() {
///     // ...while the trigger is held:
///     while let Some(_shot) = gun.fire(tick) {
///         shots += 1;
///     }
/// }
/// assert_eq!(shots, 850);
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cooldown {
    period: Period,
    /// Shots are counted from the start of their run, so that rounding never adds up.
    pub(crate) run_start_nanos: u128,
    pub(crate) shots_in_run: u64,
    pub(crate) shots: u64,
}

impl Cooldown {
    /// A cooldown that is ready, and allows `rate` shots.
    #[must_use]
    pub const fn new(rate: Rate) -> Self {
        Self { period: Period::of(rate), run_start_nanos: 0, shots_in_run: 0, shots: 0 }
    }

    /// The next shot in this tick, if there is one. While the trigger is held, ask until it gives
    /// `None`.
    ///
    /// Held, it fires at exactly its rate, however many shots that is in a tick. After a rest it
    /// fires at the tick's start, and makes up nothing.
    pub fn fire(&mut self, tick: Tick) -> Option<Due> {
        let bounds = tick.bounds();
        let (start, end) = (bounds.start_nanos.min(MOST_NANOS), bounds.end_nanos.min(MOST_NANOS));
        let mut at_nanos = self.ready_nanos();
        if at_nanos + HAIR_NANOS < start {
            (at_nanos, self.run_start_nanos, self.shots_in_run) = (start, start, 0);
        } else if at_nanos + HAIR_NANOS >= end {
            return None;
        }
        let due = Due { number: self.shots, at_nanos, tick_end_nanos: end };
        self.shots_in_run = self.shots_in_run.checked_add(1)?;
        self.shots = self.shots.saturating_add(1);
        Some(due)
    }

    /// The game time from `at` until it can fire again, which is zero when it is ready.
    #[must_use]
    pub fn remaining(&self, at: Duration) -> Duration {
        duration(self.ready_nanos().saturating_sub(at.as_nanos()))
    }

    #[cfg(feature = "serde")]
    pub(crate) fn rate(self) -> Rate {
        self.period.rate()
    }

    fn ready_nanos(&self) -> u128 {
        self.run_start_nanos + self.period.place_of(self.shots_in_run.into())
    }
}
