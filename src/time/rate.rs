//! How often ticks come.

use core::time::Duration;

use super::exact::{NANOS_PER_SEC, gcd, nearest_duration};
use super::nearest_ratio::Ratio;
use crate::error::Error;

const MIN_HZ: f64 = 1.0 / u32::MAX as f64;
const MAX_HZ: u64 = 1_000_000;
const SHORTEST_PERIOD_NANOS: u128 = 1_000;
/// The period of the slowest rate that `Rate::ratio` can make, so that every constructor has the
/// same range.
const LONGEST_PERIOD_NANOS: u128 = u32::MAX as u128 * NANOS_PER_SEC as u128;

/// A number of ticks per second, held as an exact ratio: above 0 and at most 1 MHz.
///
/// ```
/// use std::time::Duration;
/// use steadystep::Rate;
///
/// assert_eq!(Rate::hz(50)?, Rate::from_period(Duration::from_millis(20))?);
///
/// // `hz`, `ratio` and `from_period` are `const`, so a bad constant fails the build.
/// const NTSC: Rate = match Rate::ratio(60_000, 1_001) {
///     Ok(rate) => rate,
///     Err(_) => panic!("not a rate"),
/// };
/// assert_eq!(NTSC.period(), Duration::from_nanos(16_683_333));
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rate {
    // In lowest terms, so that equal rates compare equal.
    ticks: u64,
    seconds: u64,
}

impl Rate {
    /// 30 ticks a second.
    pub const HZ_30: Self = Self::reduced(30, 1);
    /// 60 ticks a second.
    pub const HZ_60: Self = Self::reduced(60, 1);
    /// 120 ticks a second.
    pub const HZ_120: Self = Self::reduced(120, 1);

    /// `ticks` ticks a second.
    ///
    /// # Errors
    ///
    /// [`Error::Rate`] unless `ticks` is from 1 to 1,000,000.
    pub const fn hz(ticks: u32) -> Result<Self, Error> {
        Self::ratio(ticks, 1)
    }

    /// `ticks` ticks every `seconds` seconds: 59.94 Hz is `ratio(60_000, 1_001)`.
    ///
    /// # Errors
    ///
    /// [`Error::Rate`] if either is 0, or the rate is over 1 MHz.
    pub const fn ratio(ticks: u32, seconds: u32) -> Result<Self, Error> {
        if ticks == 0 || ticks as u64 > seconds as u64 * MAX_HZ {
            return Err(Error::Rate { ticks, seconds });
        }
        Ok(Self::reduced(ticks as u64, seconds as u64))
    }

    /// A rate that isn't a whole number, such as one from a settings file. It is the simplest ratio
    /// that gives this `f64`, or else the nearest whose two numbers fit in 32 bits.
    ///
    /// ```
    /// # use steadystep::Rate;
    /// assert_eq!(Rate::from_hz(59.7275)?, Rate::ratio(597_275, 10_000)?);
    /// assert_eq!(Rate::from_hz(60_000.0 / 1_001.0)?, Rate::ratio(60_000, 1_001)?);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Hertz`] unless `hz` is from one tick in 2³² − 1 seconds to 1 MHz.
    pub fn from_hz(hz: f64) -> Result<Self, Error> {
        if !(MIN_HZ..=MAX_HZ as f64).contains(&hz) {
            return Err(Error::Hertz { value: hz });
        }
        let Ratio { numerator, denominator } = Ratio::nearest(hz);
        Self::ratio(numerator, denominator)
    }

    /// One tick every `period`.
    ///
    /// # Errors
    ///
    /// [`Error::Period`] unless `period` is from a microsecond to 2³² − 1 seconds, which is 136
    /// years.
    pub const fn from_period(period: Duration) -> Result<Self, Error> {
        match period.as_nanos() {
            nanos @ SHORTEST_PERIOD_NANOS..=LONGEST_PERIOD_NANOS => {
                Ok(Self::reduced(NANOS_PER_SEC, nanos as u64))
            }
            _ => Err(Error::Period { value: period }),
        }
    }

    /// The length of a tick, to the nearest nanosecond. A stepper uses the exact ratio.
    #[must_use]
    pub fn period(self) -> Duration {
        let (nanos, ticks) = self.nanos_per_ticks();
        nearest_duration(nanos.into(), ticks.into())
    }

    /// `(ticks, seconds)`, in lowest terms: exactly that many ticks come in that many seconds.
    ///
    /// ```
    /// assert_eq!(steadystep::Rate::ratio(850, 60)?.as_ratio(), (85, 6));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    #[must_use]
    pub const fn as_ratio(self) -> (u64, u64) {
        (self.ticks, self.seconds)
    }

    /// The number of ticks in a second. It is the nearest `f64` for any period of up to 100 days,
    /// and for any [`ratio`](Self::ratio).
    #[must_use]
    pub const fn as_hz(self) -> f64 {
        self.ticks as f64 / self.seconds as f64
    }

    /// The length of a tick in seconds, with the same precision as [`as_hz`](Self::as_hz).
    pub(crate) fn period_secs(self) -> f64 {
        self.seconds as f64 / self.ticks as f64
    }

    /// `(nanos, ticks)` in lowest terms: that many ticks last exactly that many nanoseconds.
    pub(crate) const fn nanos_per_ticks(self) -> (u64, u64) {
        let common = gcd(self.ticks, NANOS_PER_SEC);
        (self.seconds * (NANOS_PER_SEC / common), self.ticks / common)
    }

    pub(crate) const fn reduced(ticks: u64, seconds: u64) -> Self {
        let common = gcd(ticks, seconds);
        Self { ticks: ticks / common, seconds: seconds / common }
    }
}
