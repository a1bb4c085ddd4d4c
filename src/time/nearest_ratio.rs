//! The ratio of two 32-bit numbers that stands for an `f64`.

#[derive(Clone, Copy, Debug)]
pub(super) struct Ratio {
    pub(super) numerator: u32,
    pub(super) denominator: u32,
}

impl Ratio {
    /// The simplest ratio whose quotient rounds to `value`, or if none fits, the nearest.
    ///
    /// It descends the Stern-Brocot tree. The simplest ratio between two bounds is the sum of their
    /// numerators over the sum of their denominators, and that ratio replaces one of the bounds.
    pub(super) fn nearest(value: f64) -> Self {
        let mut below = Self { numerator: 0, denominator: 1 };
        let mut above = Self { numerator: 1, denominator: 0 };
        while let Some(between) = below.plus(above, 1) {
            if between.quotient() < value {
                below = below.moved_towards(above, |quotient| quotient < value);
            } else if between.quotient() > value {
                above = above.moved_towards(below, |quotient| quotient > value);
            } else {
                return between;
            }
        }
        if value - below.quotient() < above.quotient() - value { below } else { above }
    }

    /// Adds `other` as many times as `may_be` allows. That can be billions of times, so it adds
    /// multiples that are powers of two.
    fn moved_towards(self, other: Self, may_be: impl Fn(f64) -> bool) -> Self {
        (0..u32::BITS).rev().fold(self, |ratio, power| {
            ratio.plus(other, 1 << power).filter(|moved| may_be(moved.quotient())).unwrap_or(ratio)
        })
    }

    fn plus(self, other: Self, times: u32) -> Option<Self> {
        Some(Self {
            numerator: other.numerator.checked_mul(times)?.checked_add(self.numerator)?,
            denominator: other.denominator.checked_mul(times)?.checked_add(self.denominator)?,
        })
    }

    fn quotient(self) -> f64 {
        f64::from(self.numerator) / f64::from(self.denominator)
    }
}
