//! Float arithmetic for code that runs often: a square root in every build, and quick comparisons.

#[cfg(all(not(feature = "std"), feature = "libm"))]
pub(crate) use libm::sqrt;

#[cfg(feature = "std")]
#[inline]
pub(crate) fn sqrt(value: f64) -> f64 {
    value.sqrt()
}

/// The greater number, or `known` if `other` is NaN. It is one instruction, where `max` is several.
#[inline]
pub(crate) fn greater<T: PartialOrd>(known: T, other: T) -> T {
    if other > known { other } else { known }
}

/// The lesser number, or `known` if `other` is NaN.
#[inline]
pub(crate) fn lesser<T: PartialOrd>(known: T, other: T) -> T {
    if other < known { other } else { known }
}

/// The same comparisons as methods, for putting limits on a number.
pub(crate) trait Bound: Copy + PartialOrd + core::ops::Neg<Output = Self> {
    fn at_most(self, most: Self) -> Self {
        lesser(most, self)
    }

    fn at_least(self, least: Self) -> Self {
        greater(least, self)
    }

    /// Limits the value to between `-size` and `size`.
    fn within(self, size: Self) -> Self {
        self.at_most(size).at_least(-size)
    }
}

impl Bound for f64 {}
