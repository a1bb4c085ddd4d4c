//! A clock for tests and replays.

use core::time::Duration;

use super::Clock;

/// A clock that moves only when told to.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{ManualClock, Rate, Stepper};
///
/// let mut stepper = Stepper::builder().rate(Rate::HZ_60).clock(ManualClock::new()).build()?;
/// stepper.begin_frame();
/// stepper.clock_mut().advance(Duration::from_millis(50));
/// stepper.begin_frame();
/// while stepper.next_tick().is_some() {}
/// assert_eq!(stepper.ticks(), 3);
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ManualClock {
    now: Duration,
}

impl ManualClock {
    /// A clock that reads zero.
    #[must_use]
    pub const fn new() -> Self {
        Self { now: Duration::ZERO }
    }

    /// Moves the clock forward, stopping at [`Duration::MAX`].
    pub fn advance(&mut self, by: Duration) {
        self.now = self.now.saturating_add(by);
    }

    /// Sets the reading, forwards or backwards.
    pub fn set(&mut self, now: Duration) {
        self.now = now;
    }
}

impl Clock for ManualClock {
    fn now(&mut self) -> Duration {
        self.now
    }
}
