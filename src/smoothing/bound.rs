//! `f64::min` and `max` without their care for NaN, which makes each several times as dear.

pub(super) trait Bound: Copy + PartialOrd + core::ops::Neg<Output = Self> {
    fn at_most(self, most: Self) -> Self {
        if self < most { self } else { most }
    }

    fn at_least(self, least: Self) -> Self {
        if self > least { self } else { least }
    }

    fn within(self, reach: Self) -> Self {
        self.at_most(reach).at_least(-reach)
    }
}

impl Bound for f64 {}
