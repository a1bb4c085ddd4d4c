//! The box around a body, and the layers that say what it can meet.

use core::array::from_fn;

use crate::float::{greater, lesser, sqrt};

/// A box that holds all of a [`Mover`](crate::Mover), and the layers that say what the body can meet.
///
/// A point is anything that converts into an array of one to three `f32`s or `f64`s, so arrays and
/// glam's vectors both work. An axis that you leave out is zero. Bounds may be infinite.
///
/// ```
/// use steadystep::Bounds;
///
/// let ball = Bounds::around([2.0, 0.5], 0.1);
/// let ground = Bounds::between([f32::NEG_INFINITY; 2], [f32::INFINITY, 0.0]);
/// ```
///
/// Bounds also tell [`Hits`](crate::Hits) how large a body is and how fast it moves. So keep them close
/// to the body, and let them move as it travels.
///
/// Bodies are sorted into neighbours at the precision of an `f32`. Hits are as exact as your own numbers
/// anywhere, but a crowd that is over a million times its bodies' size from the origin is slower.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub(super) low: [f64; 3],
    pub(super) high: [f64; 3],
    pub(super) layers: Layers,
}

impl Bounds {
    /// The bounds of a body that meets nothing, such as a spent bullet or a ball in a pocket. The body
    /// still moves, and you can remove it once [`play`](crate::Hits::play) has returned.
    pub const NOWHERE: Self = Self::new([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);

    /// The box around a circle or a sphere. A radius that is negative or NaN is an error in
    /// [`play`](crate::Hits::play).
    #[inline]
    #[must_use]
    pub fn around<T: Into<f64>, const AXES: usize>(
        centre: impl Into<[T; AXES]>,
        radius: impl Into<f64>,
    ) -> Self {
        let (centre, radius) = (point(centre), radius.into());
        let corner =
            |offset: f64| from_fn(|axis| if axis < AXES { centre[axis] + offset } else { 0.0 });
        Self::new(corner(-radius), corner(radius))
    }

    /// The box between two opposite corners, which may come in either order.
    #[inline]
    #[must_use]
    pub fn between<T: Into<f64>, const AXES: usize>(
        corner: impl Into<[T; AXES]>,
        opposite: impl Into<[T; AXES]>,
    ) -> Self {
        let (a, b) = (point(corner), point(opposite));
        // Unlike `f64::min` and `f64::max`, these keep a NaN, so that it is reported.
        let low = from_fn(|axis| if a[axis] < b[axis] { a[axis] } else { b[axis] });
        let high = from_fn(|axis| if a[axis] < b[axis] { b[axis] } else { a[axis] });
        Self::new(low, high)
    }

    /// Says which layers the body `is` in, and which it `hits`, with a bit for each layer. Two bodies
    /// are a pair only if each one's `hits` has a bit of the other's `is`. By default `is` is 1, and
    /// `hits` is every bit.
    ///
    /// In a pair, the body with the lower `is` comes first, both in [`gap`](crate::Mover::gap) and in
    /// [`Hit::pair`](crate::Hit::pair). If they are equal, the lower index comes first.
    ///
    /// ```
    /// use steadystep::Bounds;
    ///
    /// const BULLET: u32 = 1;
    /// const ENEMY: u32 = 2;
    ///
    /// // Bullets ignore each other, and so do enemies. In every hit, the bullet comes first.
    /// let bullet = Bounds::around([0.0, 0.0], 0.01).layers(BULLET, ENEMY);
    /// let enemy = Bounds::around([9.0, 0.0], 0.5).layers(ENEMY, BULLET);
    /// ```
    #[inline]
    #[must_use]
    pub const fn layers(self, is: u32, hits: u32) -> Self {
        Self { layers: Layers { is, hits }, ..self }
    }

    #[inline]
    const fn new(low: [f64; 3], high: [f64; 3]) -> Self {
        Self { low, high, layers: Layers { is: 1, hits: u32::MAX } }
    }

    #[inline]
    pub(super) fn is_nowhere(&self) -> bool {
        self.low[0] == f64::INFINITY && self.high[0] == f64::NEG_INFINITY
    }

    /// The ends of an axis on which the box is NaN, inside out, or wholly at infinity.
    #[inline]
    pub(super) fn broken_axis(&self) -> Option<[f64; 2]> {
        let mut ends = (0..3).map(|axis| [self.low[axis], self.high[axis]]);
        ends.find(|[low, high]| !(0.0..).contains(&(high - low))).filter(|_| !self.is_nowhere())
    }

    #[inline]
    pub(super) fn touches(&self, other: &Self) -> bool {
        let meet = |axis: usize| {
            greater(self.low[axis], other.low[axis]) <= lesser(self.high[axis], other.high[axis])
        };
        (0..3).all(meet)
    }

    #[inline(always)]
    pub(super) fn side(&self, axis: usize) -> f64 {
        self.high[axis] - self.low[axis]
    }

    /// The body's size, which is its longest side.
    #[inline(always)]
    pub(super) fn size(&self) -> f64 {
        greater(greater(self.side(0), self.side(1)), self.side(2))
    }

    /// How far a few roundings in an `f32` game can move the body along an axis.
    #[inline(always)]
    pub(super) fn rounding(&self, axis: usize) -> f64 {
        rounding_of(finite_or_zero(self.low[axis]), finite_or_zero(self.high[axis]))
    }

    #[inline(always)]
    pub(super) fn most_rounding(&self) -> f64 {
        greater(greater(self.rounding(0), self.rounding(1)), self.rounding(2))
    }
}

/// The layers that a body is in, and those that it hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layers {
    pub(super) is: u32,
    pub(super) hits: u32,
}

impl Layers {
    pub(super) const NONE: Self = Self { is: 0, hits: 0 };

    #[inline]
    pub(super) fn meet(self, other: Self) -> bool {
        (self.is & other.hits != 0) & (self.hits & other.is != 0)
    }
}

#[inline]
fn point<T: Into<f64>, const AXES: usize>(point: impl Into<[T; AXES]>) -> [f64; 3] {
    const { assert!(AXES >= 1 && AXES <= 3, "a point must have one, two or three axes") };
    let given = point.into().map(Into::into);
    from_fn(|axis| if axis < AXES { given[axis] } else { 0.0 })
}

#[inline]
pub(super) fn length([x, y, z]: [f64; 3]) -> f64 {
    sqrt(x * x + y * y + z * z)
}

/// How far a few roundings in an `f32` game can move a body that lies between two finite numbers.
#[inline(always)]
pub(super) fn rounding_of(low: f64, high: f64) -> f64 {
    (low.abs() + high.abs()) * f64::from(f32::EPSILON)
}

#[inline(always)]
pub(super) fn finite_or_zero(number: f64) -> f64 {
    if number.is_finite() { number } else { 0.0 }
}
