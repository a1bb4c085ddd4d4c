//! What three looks at a body's bounds say about the way that it moves.

use core::array::from_fn;

use super::bounds::{Bounds, Layers, greater, lesser};
use super::mover::{Mover, Path};
use crate::error::Error;
use crate::search::nearest_moment;
use crate::steps::sqrt;

/// How far through a span the middle look is. It is the golden ratio, and not a half, so that a body
/// which circles a whole number of times in the span can't seem to stand still.
const MIDDLE: f64 = 0.381_966;

/// The three moments at which a span is looked at.
#[inline]
pub(super) fn moments(from: f64, to: f64) -> [f64; 3] {
    [from, lesser(to, greater(from, nearest_moment(from + MIDDLE * (to - from)))), to]
}

/// A body's bounds and spin, at the three [`moments`] of a span.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Course {
    pub(super) bounds: [Bounds; 3],
    spins: [f64; 3],
    secs: f64,
}

impl Course {
    #[inline]
    pub(super) fn of<B: Mover>(path: &Path<'_, B>, from: f64, to: f64) -> Self {
        let [start, middle, end] = moments(from, to);
        Self::through([&path.at(start), &path.at(middle), &path.at(end)], to - from)
    }

    #[inline]
    pub(super) fn through<B: Mover>([start, middle, end]: [&B; 3], secs: f64) -> Self {
        let bounds = [start.bounds(), middle.bounds(), end.bounds()];
        Self { bounds, spins: [start.spin(), middle.spin(), end.spin()], secs }
    }

    /// Refuses numbers that can't be right. `index` is the body's.
    #[inline]
    pub(super) fn check(&self, index: usize) -> Result<(), Error> {
        if let Some([low, high]) = self.bounds.iter().find_map(Bounds::broken_axis) {
            return Err(Error::Bounds { index, low, high });
        }
        let broken = self.spins.into_iter().find(|spin| !spin.is_finite());
        broken.map_or(Ok(()), |value| Err(Error::Spin { index, value }))
    }

    #[inline]
    pub(super) fn is_still(&self) -> bool {
        let [start, middle, end] = &self.bounds;
        start == end && start == middle && self.spins == [0.0; 3]
    }

    /// Whether the body can meet the same things throughout. It may not, if `after` ends its life.
    #[inline]
    pub(super) fn keeps_its_layers(&self) -> bool {
        let [start, middle, end] = &self.bounds;
        layers(start) == layers(middle) && layers(start) == layers(end)
    }

    /// Whether the path is so nearly straight that three looks describe it.
    #[inline]
    pub(super) fn is_straight(&self) -> bool {
        let (start, bend) = (&self.bounds[0], self.bend());
        let is_rounding = || start.rounding().into_iter().any(|rounding| bend <= rounding);
        bend <= start.size() / 8.0 || bend <= self.advance() / 16.0 || is_rounding()
    }

    /// The farthest that any side of the bounds goes, from start to end.
    #[inline]
    pub(super) fn advance(&self) -> f64 {
        self.most_of_any_side(|[start, _, end]| end - start)
    }

    /// The farthest that any side of the bounds is from where a steady speed would have put it.
    #[inline]
    fn bend(&self) -> f64 {
        self.most_of_any_side(|[start, middle, end]| (middle - start) - MIDDLE * (end - start))
    }

    /// A side that is at infinity gives NaN, and so is left out.
    #[inline]
    fn most_of_any_side(&self, distance: impl Fn([f64; 3]) -> f64) -> f64 {
        let [start, middle, end] = &self.bounds;
        (0..3).fold(0.0, |most, axis| {
            let low = distance([start.low[axis], middle.low[axis], end.low[axis]]);
            let high = distance([start.high[axis], middle.high[axis], end.high[axis]]);
            greater(greater(most, low.abs()), high.abs())
        })
    }

    /// How far spinning can carry a point of the body. The pivot may be at a corner of the bounds.
    #[inline]
    fn swing(&self) -> f64 {
        let spin = self.spins.into_iter().map(f64::abs).fold(0.0, greater);
        if spin > 0.0 {
            greater(0.0, spin * self.secs * length(self.bounds[0].sides()))
        } else {
            0.0
        }
    }

    /// A box that the body stays within, all the way.
    #[inline]
    pub(super) fn swept(&self) -> Bounds {
        let [start, middle, end] = &self.bounds;
        // However fast a body spins, it stays within its own length of where it was.
        let margin = self.bend() + lesser(0.5 * self.swing(), 2.0 * start.size());
        let low = |axis: usize| lesser(lesser(start.low[axis], middle.low[axis]), end.low[axis]);
        let high =
            |axis: usize| greater(greater(start.high[axis], middle.high[axis]), end.high[axis]);
        Bounds {
            low: from_fn(|axis| low(axis) - margin),
            high: from_fn(|axis| high(axis) + margin),
            layers: start.layers,
        }
    }

    /// The greatest speed at which any point of this body moves towards or away from the other body.
    #[inline]
    pub(super) fn speed_against(&self, other: &Self) -> f64 {
        let apart = from_fn(|axis| {
            let ([least, most], [other_least, other_most]) = (self.moves(axis), other.moves(axis));
            greater(most - other_least, other_most - least)
        });
        // On a parabola, the top speed is over the mean by 4.3 bends on each axis.
        let uneven = 10.0 * (self.bend() + other.bend());
        (length(apart) + uneven + self.swing() + other.swing()) / self.secs
    }

    /// How far the two sides of the bounds go along an axis, with the lesser first.
    #[inline]
    fn moves(&self, axis: usize) -> [f64; 2] {
        let [start, _, end] = &self.bounds;
        let [low, high] = [end.low[axis] - start.low[axis], end.high[axis] - start.high[axis]]
            .map(|distance| if distance.is_finite() { distance } else { 0.0 });
        [lesser(low, high), greater(low, high)]
    }
}

/// A body's layers, or none if it is nowhere.
#[inline]
pub(super) fn layers(bounds: &Bounds) -> Layers {
    if bounds.is_nowhere() { Layers::NONE } else { bounds.layers }
}

#[inline]
fn length([x, y, z]: [f64; 3]) -> f64 {
    sqrt(x * x + y * y + z * z)
}
