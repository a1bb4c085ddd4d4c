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
    #[inline(always)]
    pub(in crate::hits) fn of(bounds: &Bounds) -> Self {
        if bounds.is_nowhere() {
            return Self::EMPTY;
        }
        Self {
            low: from_fn(|axis| (bounds.low[axis] - bounds.rounding(axis)) as f32),
            high: from_fn(|axis| (bounds.high[axis] + bounds.rounding(axis)) as f32),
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

    #[inline(always)]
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
    #[inline(always)]
    pub(super) fn touching(&self, region: &Region) -> Lanes {
        self.select(|child| child.touches(region))
    }

    /// The children that touch `region`, and whose layers meet its layers.
    #[inline(always)]
    pub(super) fn meeting(&self, region: &Region) -> Lanes {
        self.select(|child| child.touches(region) & child.layers.meet(region.layers))
    }

    #[inline(always)]
    fn select(&self, is_wanted: impl Fn(Region) -> bool) -> Lanes {
        let mut bits = 0;
        for lane in 0..LANES {
            bits |= if is_wanted(self.get(lane)) { 2 << lane } else { 0 };
        }
        Lanes(bits)
    }
}

/// Some of a node's children, with a bit for each. The lowest bit is left out, because the compiler
/// treats it as a special case, and then tests the children one at a time.
pub(super) struct Lanes(u32);

impl Lanes {
    pub(super) const NONE: Self = Self(0);

    /// A bit for the pair of each of these children with `lane`, for [`lane_pairs`] to read.
    #[inline]
    pub(super) fn paired_with(self, lane: usize) -> u64 {
        u64::from(self.0 >> 1) << (lane * LANES)
    }

    /// Leaves out the children before `first`.
    #[inline]
    pub(super) fn starting_at(self, first: usize) -> Self {
        Self(self.0 & (u32::MAX << (first + 1)))
    }
}

impl Iterator for Lanes {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then(|| (self.0.trailing_zeros() as usize - 1) % LANES)?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

#[inline]
pub(super) fn lane_pairs(mut bits: u64) -> impl Iterator<Item = [usize; 2]> {
    core::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some([bit / LANES, bit % LANES])
    })
}
