//! The boxes in the tree, which are kept eight to a node so that they are tested together.

use core::array::from_fn;

use crate::hits::bounds::{Bounds, Layers, greater, lesser};

/// How many children a node has.
pub(super) const LANES: usize = 8;

/// The space that a body, or a group of bodies, may be in. `f32` halves the memory to be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::hits) struct Region {
    pub(super) low: [f32; 3],
    pub(super) high: [f32; 3],
    pub(in crate::hits) layers: Layers,
}

impl Region {
    pub(in crate::hits) const EMPTY: Self =
        Self { low: [f32::INFINITY; 3], high: [f32::NEG_INFINITY; 3], layers: Layers::NONE };

    /// Leaves a little room, as an `f32` game's gap can be below zero just before its bounds touch.
    #[inline]
    pub(in crate::hits) fn of(bounds: &Bounds) -> Self {
        if bounds.is_nowhere() {
            return Self::EMPTY;
        }
        let room = bounds.rounding();
        Self {
            low: from_fn(|axis| (bounds.low[axis] - room[axis]) as f32),
            high: from_fn(|axis| (bounds.high[axis] + room[axis]) as f32),
            layers: bounds.layers,
        }
    }

    #[inline]
    pub(in crate::hits) fn touches(&self, other: &Self) -> bool {
        (0..3).fold(true, |touches, axis| {
            touches & (self.low[axis] <= other.high[axis]) & (other.low[axis] <= self.high[axis])
        })
    }

    #[inline]
    pub(super) fn with(&self, other: &Self) -> Self {
        let (ours, theirs) = (self.layers, other.layers);
        Self {
            low: from_fn(|axis| lesser(self.low[axis], other.low[axis])),
            high: from_fn(|axis| greater(self.high[axis], other.high[axis])),
            layers: Layers { is: ours.is | theirs.is, hits: ours.hits | theirs.hits },
        }
    }
}

/// The regions of eight children, laid out so that the compiler tests several in one instruction.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Node {
    low: [[f32; LANES]; 3],
    high: [[f32; LANES]; 3],
    is: [u32; LANES],
    hits: [u32; LANES],
}

impl Node {
    pub(super) const EMPTY: Self = Self {
        low: [[f32::INFINITY; LANES]; 3],
        high: [[f32::NEG_INFINITY; LANES]; 3],
        is: [0; LANES],
        hits: [0; LANES],
    };

    #[inline]
    pub(super) fn get(&self, lane: usize) -> Region {
        Region {
            low: from_fn(|axis| self.low[axis][lane]),
            high: from_fn(|axis| self.high[axis][lane]),
            layers: Layers { is: self.is[lane], hits: self.hits[lane] },
        }
    }

    #[inline]
    pub(super) fn set(&mut self, lane: usize, region: &Region) {
        for axis in 0..3 {
            (self.low[axis][lane], self.high[axis][lane]) = (region.low[axis], region.high[axis]);
        }
        (self.is[lane], self.hits[lane]) = (region.layers.is, region.layers.hits);
    }

    /// The region that holds all of the children.
    #[inline]
    pub(super) fn whole(&self) -> Region {
        (1..LANES).fold(self.get(0), |whole, lane| whole.with(&self.get(lane)))
    }

    /// The children that touch `region`, whatever their layers.
    #[inline]
    pub(super) fn touching(&self, region: &Region) -> Lanes {
        self.select(|child| child.touches(region))
    }

    /// The children that touch `region`, and whose layers meet its layers.
    #[inline]
    pub(super) fn meeting(&self, region: &Region) -> Lanes {
        self.select(|child| child.touches(region) & child.layers.meet(region.layers))
    }

    #[inline]
    fn select(&self, is_wanted: impl Fn(Region) -> bool) -> Lanes {
        let mut bits = 0;
        for lane in 0..LANES {
            bits |= u32::from(is_wanted(self.get(lane))) << lane;
        }
        Lanes(bits)
    }
}

/// Some of a node's children, with a bit for each.
pub(super) struct Lanes(u32);

impl Lanes {
    /// Leaves out the children before `first`.
    #[inline]
    pub(super) fn starting_at(self, first: usize) -> Self {
        Self(self.0 & (u32::MAX << first))
    }
}

impl Iterator for Lanes {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % LANES)?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}
