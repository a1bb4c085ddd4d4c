//! Limits on an `f64`. `f64::min` and `max` also handle NaN, which can't arise here, and that makes
//! them several times slower.

pub(super) trait Bound: Copy + PartialOrd + core::ops::Neg<Output = Self> {
    fn at_most(self, most: Self) -> Self {
        if self < most { self } else { most }
    }

    fn at_least(self, least: Self) -> Self {
        if self > least { self } else { least }
    }

    /// Limits the value to between `-size` and `size`.
    fn within(self, size: Self) -> Self {
        self.at_most(size).at_least(-size)
    }
}

impl Bound for f64 {}
