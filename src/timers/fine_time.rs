//! A time that keeps its fraction of a nanosecond.

use core::time::Duration;

use crate::time::exact::MOST_NANOS;

/// Whole nanoseconds and a fraction of one. A clock's speed or a cooldown's rate may change on
/// every tick, and rounding to whole nanoseconds each time would add up to a drift.
///
/// Every operation rounds up to a whole part, so a time that is exactly half a nanosecond still
/// rounds up to the next nanosecond, as game time does. Every operation saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, packed(8))] // 24 bytes, where the alignment of `u128` would make it 32
pub(crate) struct FineTime {
    pub(crate) nanos: u128,
    /// Always under [`PARTS_PER_NANO`](Self::PARTS_PER_NANO).
    pub(crate) parts: u64,
}

impl FineTime {
    pub(crate) const PARTS_PER_NANO: u64 = 1 << 63;
    const NANO: u128 = Self::PARTS_PER_NANO as u128;

    pub(super) const fn of_nanos(nanos: u128) -> Self {
        Self { nanos, parts: 0 }
    }

    pub(super) const fn of(time: Duration) -> Self {
        Self::of_nanos(time.as_nanos())
    }

    /// `nanos`, and `numerator / denominator` of another nanosecond.
    #[inline]
    pub(super) fn with_fraction(nanos: u128, numerator: u64, denominator: u64) -> Self {
        Self::carrying(nanos, (u128::from(numerator) * Self::NANO).div_ceil(denominator.into()))
    }

    #[inline]
    pub(super) fn plus(self, other: Self) -> Self {
        Self::carrying(self.nanos.saturating_add(other.nanos), (self.parts + other.parts).into())
    }

    /// The time from `earlier` until this time, or `None` if `earlier` is in fact later.
    pub(super) fn since(self, earlier: Duration) -> Option<Self> {
        Some(Self { nanos: self.nanos.checked_sub(earlier.as_nanos())?, ..self })
    }

    /// This time multiplied by `numerator / denominator`.
    #[inline]
    pub(super) fn scaled(self, numerator: u64, denominator: u64) -> Self {
        let (numerator, denominator) = (u128::from(numerator), u128::from(denominator));
        // Dividing first, and carrying each remainder down, keeps every product within 128 bits.
        let rest = self.nanos % denominator * numerator;
        let nanos = (self.nanos / denominator).saturating_mul(numerator);
        let parts = rest % denominator * Self::NANO + u128::from(self.parts) * numerator;
        Self::carrying(nanos.saturating_add(rest / denominator), parts.div_ceil(denominator))
    }

    /// This time, or `Duration::MAX` if that is less.
    #[inline]
    pub(crate) fn capped(self) -> Self {
        self.min(Self::of_nanos(MOST_NANOS))
    }

    #[inline]
    pub(super) fn nearest_nanos(self) -> u128 {
        self.nanos + u128::from(self.rounds_up())
    }

    /// The exact time less the rounded time, in nanoseconds.
    #[inline]
    pub(super) fn rounding_error(self) -> f64 {
        self.parts as f64 / Self::PARTS_PER_NANO as f64 - f64::from(self.rounds_up())
    }

    #[inline]
    fn rounds_up(self) -> bool {
        self.parts >= Self::PARTS_PER_NANO / 2
    }

    /// Moves any whole nanoseconds out of `parts` and into `nanos`.
    #[inline]
    fn carrying(nanos: u128, parts: u128) -> Self {
        Self { nanos: nanos.saturating_add(parts / Self::NANO), parts: (parts % Self::NANO) as u64 }
    }
}
