//! A running total of game time.

use core::time::Duration;

use super::Units;
use super::exact::{duration, signed};

/// A total of game time, as whole nanoseconds and a fraction of a nanosecond. In this form, adding
/// a tick and rounding the total need no division.
///
/// The total is exact while the rate stays the same. The fraction is counted in parts, of which
/// [`Units::parts_per_nano`] make a nanosecond. Parts are so small that a change of rate in every
/// frame for a century moves the total by less than a picosecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Total {
    pub(crate) nanos: u128,
    pub(crate) parts: u64,
}

impl Total {
    /// The greatest total. It is far past `Duration::MAX`, and `u64::MAX` more ticks still fit above it.
    pub(crate) const MOST_NANOS: u128 = i128::MAX as u128;

    pub(crate) fn of_nanos(nanos: u128) -> Self {
        Self { nanos: nanos.min(Self::MOST_NANOS), parts: 0 }
    }

    #[inline]
    pub(crate) fn plus_one_tick(self, units: &Units) -> Self {
        let parts = self.parts + units.tick_parts;
        let carried = parts.checked_sub(units.parts_per_nano);
        Self {
            nanos: self.nanos + u128::from(units.tick_nanos + u64::from(carried.is_some())),
            parts: carried.unwrap_or(parts),
        }
    }

    /// `ticks` may be negative. Its size must fit a `u64`, so that nothing overflows.
    pub(crate) fn plus_ticks(self, ticks: i128, units: &Units) -> Self {
        self.moved(
            ticks * i128::from(units.tick_nanos),
            ticks * i128::from(units.tick_parts),
            units,
        )
    }

    pub(crate) fn plus(self, count: i128, units: &Units) -> Self {
        let per_nano = signed(units.per_nano());
        self.moved(count / per_nano, count % per_nano * i128::from(units.parts_per_unit), units)
    }

    /// The same total in `new` units. It is rounded up, so that an exact half still rounds up.
    pub(crate) fn converted(self, old: &Units, new: &Units) -> Self {
        let parts = (u128::from(self.parts) * u128::from(new.parts_per_nano))
            .div_ceil(old.parts_per_nano.into());
        Self::of_nanos(self.nanos).moved(0, signed(parts), new)
    }

    /// The units from here to a moment, which are negative if it is earlier.
    pub(crate) fn until(self, nanos: u128, units: &Units) -> i128 {
        (signed(nanos) - signed(self.nanos))
            .saturating_mul(signed(units.per_nano()))
            .saturating_sub((self.parts / units.parts_per_unit).into())
    }

    #[inline]
    pub(crate) fn nearest_nanos(self, units: &Units) -> u128 {
        self.nanos + u128::from(self.rounds_up(units))
    }

    /// The exact total less the rounded one, in nanoseconds.
    #[inline]
    pub(crate) fn rounding_error(self, units: &Units) -> f64 {
        self.parts as i64 as f64 / units.parts_per_nano as i64 as f64
            - f64::from(self.rounds_up(units))
    }

    pub(crate) fn duration(self, units: &Units) -> Duration {
        duration(self.nearest_nanos(units))
    }

    #[inline]
    fn rounds_up(self, units: &Units) -> bool {
        self.parts >= units.parts_per_nano / 2
    }

    /// Adds nanoseconds and parts of one, of either sign. A total that would be negative is zero.
    fn moved(self, nanos: i128, parts: i128, units: &Units) -> Self {
        let (parts, per_nano) = (parts + i128::from(self.parts), units.parts_per_nano.into());
        let nanos =
            signed(self.nanos).saturating_add(nanos).saturating_add(parts.div_euclid(per_nano));
        let parts = parts.rem_euclid(per_nano) as u64;
        nanos.try_into().map_or(Self::default(), |nanos| Self { nanos, parts })
    }
}
