//! Measuring how finely a clock tells time.

use core::time::Duration;

use super::Clock;
use crate::error::Error;
use crate::time::Rate;

/// The advances to measure: enough that the thread is unlikely to be interrupted in them all.
const ADVANCES_WANTED: usize = 8;
/// A system clock takes about a second to be read this often.
const MOST_READINGS: u32 = 30_000_000;

/// How finely a clock tells time: the smallest advance that it was seen to make.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{CounterClock, Rate, Resolution};
///
/// let mut readings = 0;
/// let whole_millis = CounterClock::new(1_000, 32, || { readings += 1; readings / 100 })?;
///
/// let resolution = Resolution::measure(whole_millis)?;
/// assert_eq!(resolution.as_duration(), Duration::from_millis(1));
/// assert!(resolution.is_fine_enough_for(Rate::HZ_60));
/// assert!(!resolution.is_fine_enough_for(Rate::HZ_120));
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Resolution(Duration);

impl Resolution {
    /// Reads `clock` in a busy loop until it has advanced eight times, so call this at start-up. If
    /// the clock advances on every reading, the result is the time that a reading takes.
    ///
    /// # Errors
    ///
    /// [`Error::ClockStopped`] if the clock doesn't advance in 30 million readings.
    pub fn measure(mut clock: impl Clock) -> Result<Self, Error> {
        let mut last = clock.now();
        (0..MOST_READINGS)
            .filter_map(|_| {
                let before = core::mem::replace(&mut last, clock.now());
                (last > before).then(|| last - before)
            })
            .take(ADVANCES_WANTED)
            .min()
            .map(Self)
            .ok_or(Error::ClockStopped { readings: MOST_READINGS })
    }

    /// The length of the advance.
    #[must_use]
    pub const fn as_duration(self) -> Duration {
        self.0
    }

    /// Whether the clock advances at least ten times in a tick of `rate`. A coarser clock
    /// still gives the right number of ticks, but spreads them unevenly over frames.
    #[must_use]
    pub fn is_fine_enough_for(self, rate: Rate) -> bool {
        self.0 <= rate.period() / 10
    }
}
