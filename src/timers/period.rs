//! The times of evenly spaced occurrences.

use super::FineTime;
use crate::time::Rate;

/// The time between occurrences, as an exact ratio: `count` occurrences take `nanos` nanoseconds.
///
/// Occurrences are numbered from 0. Each one's time is worked out from its number and rounded
/// separately, so rounding errors never add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Period {
    nanos: u64,
    count: u64,
}

impl Period {
    pub(super) const fn of(rate: Rate) -> Self {
        let (nanos, count) = rate.nanos_per_ticks();
        Self { nanos, count }
    }

    #[cfg(feature = "serde")]
    pub(super) fn rate(self) -> Rate {
        Rate::reduced(self.count * crate::time::exact::NANOS_PER_SEC, self.nanos)
    }

    /// The time of occurrence `number`, to the nearest nanosecond, if occurrence 0 is at `first`.
    #[inline]
    pub(super) fn nanos_of(self, number: u128, first: FineTime) -> u128 {
        // Adding half a nanosecond makes the division round to the nearest.
        let parts = u128::from(first.parts + FineTime::PARTS_PER_NANO / 2);
        let offset = parts * u128::from(self.count) / u128::from(FineTime::PARTS_PER_NANO);
        first.nanos + divide(number * u128::from(self.nanos) + offset, self.count)
    }

    /// The length of `periods` periods, with its fraction of a nanosecond.
    pub(super) fn times(self, periods: u64) -> FineTime {
        FineTime::of_nanos(periods.into()).scaled(self.nanos, self.count)
    }

    /// The time that is as many `new` periods as `time` is of this period.
    pub(super) fn rescale(self, time: FineTime, new: Self) -> FineTime {
        time.scaled(new.nanos, self.nanos).scaled(self.count, new.count)
    }

    /// True if occurrence `number`, once rounded, is less than `nanos` after occurrence 0. This
    /// needs no division.
    #[inline]
    pub(super) fn is_before(self, number: u128, nanos: u128) -> bool {
        number * u128::from(self.nanos) + u128::from(self.count / 2)
            < nanos * u128::from(self.count)
    }

    /// The number of the first occurrence that, once rounded, is at least `nanos` after
    /// occurrence 0. `nanos` must fit a `Duration`.
    #[inline]
    pub(super) fn first_from(self, nanos: u128) -> u128 {
        let scaled = (nanos * u128::from(self.count)).saturating_sub((self.count / 2).into());
        divide(scaled + u128::from(self.nanos - 1), self.nanos)
    }
}

/// Divides in 64 bits when the value fits, as it does for years of game time. A 128-bit division
/// is several times slower.
#[inline]
fn divide(value: u128, by: u64) -> u128 {
    u64::try_from(value).map_or_else(|_| value / u128::from(by), |value| (value / by).into())
}
