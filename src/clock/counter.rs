//! A clock over a raw hardware or platform counter.

use core::fmt;
use core::time::Duration;

use super::Clock;
use crate::error::Error;
use crate::time::exact::{NANOS_PER_SEC, duration, mul_div};

/// A clock that reads a platform's counter, such as 32-bit milliseconds or a performance counter.
///
/// The counter must count up, and may wrap. The clock's first reading is zero, and it neither
/// drifts nor overflows.
///
/// Read the clock at least once in every 15/16 of the time that the counter takes to wrap (46 days
/// for 32-bit milliseconds). A longer gap looks as if the counter went back a little, and counts as
/// no time.
///
/// ```
/// use std::{cell::Cell, time::Duration};
/// use steadystep::{Clock, CounterClock};
///
/// let millis = Cell::new(u32::MAX - 5);
/// let mut clock = CounterClock::new(1_000, 32, || millis.get().into())?;
/// clock.now();
/// millis.set(10);
/// assert_eq!(clock.now(), Duration::from_millis(16));
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone)]
pub struct CounterClock<F> {
    read: F,
    frequency: u64,
    mask: u64,
    last: Option<u64>,
    counts: u128,
}

impl<F: FnMut() -> u64> CounterClock<F> {
    /// Makes a clock that calls `read` for the counter's value. The low `bits` bits of that value
    /// must go up by `frequency` every second.
    ///
    /// # Errors
    ///
    /// [`Error::Counter`] if `frequency` is 0, or `bits` isn't from 1 to 64.
    pub fn new(frequency: u64, bits: u32, read: F) -> Result<Self, Error> {
        if frequency == 0 || !(1..=u64::BITS).contains(&bits) {
            return Err(Error::Counter { frequency, bits });
        }
        let mask = u64::MAX >> (u64::BITS - bits);
        Ok(Self { read, frequency, mask, last: None, counts: 0 })
    }
}

impl<F: FnMut() -> u64> Clock for CounterClock<F> {
    fn now(&mut self) -> Duration {
        let count = (self.read)();
        let last = self.last.replace(count).unwrap_or(count);
        let forward = count.wrapping_sub(last) & self.mask;
        // A step of almost a whole wrap is really a small step back, as between two cores' counters.
        if forward <= self.mask - self.mask / 16 {
            self.counts = self.counts.saturating_add(forward.into());
        }
        duration(mul_div(self.counts, NANOS_PER_SEC, self.frequency))
    }
}

impl<F> fmt::Debug for CounterClock<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CounterClock")
            .field("frequency", &self.frequency)
            .field("bits", &self.mask.count_ones())
            .field("counts", &self.counts)
            .finish_non_exhaustive()
    }
}
