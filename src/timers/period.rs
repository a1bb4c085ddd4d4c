//! The places of evenly spaced occurrences, counted from the first.

use crate::time::Rate;

/// Exactly `count` occurrences take `nanos` nanoseconds. Each is rounded on its own, so none drifts.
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

    /// The nanosecond nearest to an occurrence.
    #[inline]
    pub(super) fn place_of(self, number: u128) -> u128 {
        divide(self.scaled_place_of(number), self.count)
    }

    /// `place_of(number) < nanos`, with no division.
    #[inline]
    pub(super) fn is_before(self, number: u128, nanos: u128) -> bool {
        self.scaled_place_of(number) < nanos * u128::from(self.count)
    }

    /// The number of the first occurrence at or after `nanos`, which a `Duration` can hold.
    #[inline]
    pub(super) fn first_from(self, nanos: u128) -> u128 {
        let scaled = (nanos * u128::from(self.count)).saturating_sub((self.count / 2).into());
        divide(scaled + u128::from(self.nanos - 1), self.nanos)
    }

    #[inline]
    fn scaled_place_of(self, number: u128) -> u128 {
        number * u128::from(self.nanos) + u128::from(self.count / 2)
    }
}

/// Dividing 128 bits is several times slower, and takes years of game time to be needed.
#[inline]
fn divide(value: u128, by: u64) -> u128 {
    u64::try_from(value).map_or_else(|_| value / u128::from(by), |value| (value / by).into())
}
