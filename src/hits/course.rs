//! What three looks at a body's bounds say about the way that it moves.
//!
//! This runs for every body in every tick. It is always inlined, so that the compiler can leave out the
//! axes, spin and layers that a game doesn't use. That makes it several times quicker.

use core::array::from_fn;

use super::bounds::{Bounds, Layers, length};
use super::mover::{Mover, Path};
use crate::contact_search::nearest_moment;
use crate::error::Error;
use crate::float::{greater, lesser};

/// How far through a span the middle look is. It is the golden ratio, and not a half, so that a body
/// which circles a whole number of times in the span can't seem to stand still.
const MIDDLE: f64 = 0.381_966;

/// The moment of a span's middle look.
#[inline]
pub(super) fn middle(from: f64, to: f64) -> f64 {
    lesser(to, greater(from, nearest_moment(from + MIDDLE * (to - from))))
}

/// A body's bounds and spin, at the start, [`middle`] and end of a span.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Course {
    pub(super) bounds: [Bounds; 3],
    spins: [f64; 3],
    secs: f64,
}

impl Course {
    #[inline(always)]
    pub(super) fn of<B: Mover>(path: &Path<'_, B>, from: f64, to: f64) -> Self {
        let (start, middle, end) = (path.at(from), path.at(middle(from, to)), path.at(to));
        let bounds = [start.bounds(), middle.bounds(), end.bounds()];
        Self { bounds, spins: [start.spin(), middle.spin(), end.spin()], secs: to - from }
    }

    /// Whether the body is there throughout, with the same layers and with sound, finite numbers.
    #[inline(always)]
    pub(super) fn is_ordinary(&self) -> bool {
        let [start, middle, end] = &self.bounds;
        // One test of a sum is much quicker than a test of each number for NaN and infinity.
        let (mut sum, mut shortest) = (self.spins.iter().sum::<f64>(), 0.0);
        for axis in 0..3 {
            for side in [start.side(axis), middle.side(axis), end.side(axis)] {
                (sum, shortest) = (sum + side, lesser(shortest, side));
            }
        }
        sum.is_finite()
            & (shortest == 0.0)
            & (start.layers == middle.layers)
            & (start.layers == end.layers)
    }

    /// Refuses numbers that can't be right. `index` is the body's.
    pub(super) fn check(&self, index: usize) -> Result<(), Error> {
        if let Some([low, high]) = self.bounds.iter().find_map(Bounds::broken_axis) {
            return Err(Error::Bounds { index, low, high });
        }
        let broken = self.spins.into_iter().find(|spin| !spin.is_finite());
        broken.map_or(Ok(()), |value| Err(Error::Spin { index, value }))
    }

    /// Whether the body can meet the same things throughout. It may not, if `after` ends its life.
    pub(super) fn keeps_its_layers(&self) -> bool {
        let [start, middle, end] = &self.bounds;
        layers(start) == layers(middle) && layers(start) == layers(end)
    }

    #[inline(always)]
    pub(super) fn is_still(&self) -> bool {
        let [start, middle, end] = &self.bounds;
        let stays = |later: &Bounds| {
            (0..3).all(|axis| {
                (later.low[axis] == start.low[axis]) & (later.high[axis] == start.high[axis])
            })
        };
        stays(end) && stays(middle) && self.top_spin() == 0.0
    }

    /// Whether the path is so nearly straight that three looks describe it.
    #[inline(always)]
    pub(super) fn is_straight(&self) -> bool {
        let (start, bend) = (&self.bounds[0], self.bend());
        bend <= start.size() / 8.0 || bend <= self.advance() / 16.0 || bend <= start.most_rounding()
    }

    /// How long the body takes to go so many times its own size.
    #[inline(always)]
    pub(super) fn secs_to_move(&self, sizes: f64) -> f64 {
        lesser(f64::INFINITY, self.secs * sizes * self.bounds[0].size() / self.advance())
    }

    /// The farthest that any side of the bounds goes, from start to end.
    #[inline(always)]
    fn advance(&self) -> f64 {
        self.most_of_any_side(|[start, _, end]| end - start)
    }

    /// The farthest that any side of the bounds is from where a steady speed would have put it.
    #[inline(always)]
    fn bend(&self) -> f64 {
        self.most_of_any_side(|[start, middle, end]| (middle - start) - MIDDLE * (end - start))
    }

    /// A side that is at infinity gives NaN, and so is left out.
    #[inline(always)]
    fn most_of_any_side(&self, distance: impl Fn([f64; 3]) -> f64) -> f64 {
        let [start, middle, end] = &self.bounds;
        let [x, y, z] = from_fn(|axis| {
            let low = distance([start.low[axis], middle.low[axis], end.low[axis]]);
            let high = distance([start.high[axis], middle.high[axis], end.high[axis]]);
            greater(greater(0.0, low.abs()), high.abs())
        });
        greater(greater(x, y), z)
    }

    #[inline(always)]
    fn top_spin(&self) -> f64 {
        greater(greater(self.spins[0].abs(), self.spins[1].abs()), self.spins[2].abs())
    }

    /// How far spinning can carry a point of the body. The pivot may be at a corner of the bounds.
    #[inline(always)]
    fn swing(&self) -> f64 {
        let turn = self.top_spin() * self.secs;
        if turn > 0.0 { turn * length(from_fn(|axis| self.bounds[0].side(axis))) } else { 0.0 }
    }

    /// How much faster than its bounds' mean speed a point of the body may go, in any part of the span.
    #[inline(always)]
    pub(super) fn extra_speed(&self) -> f64 {
        // On a parabola, the speed along each axis changes by 8.5 bends from start to end.
        greater(0.0, (16.0 * self.bend() + self.swing()) / self.secs)
    }

    /// A box that the body stays within, all the way.
    #[inline(always)]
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
}

/// A body's layers, or none if it is nowhere.
pub(super) fn layers(bounds: &Bounds) -> Layers {
    if bounds.is_nowhere() { Layers::NONE } else { bounds.layers }
}
