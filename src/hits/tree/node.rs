//! The boxes in the tree, which are kept eight to a node so that they are tested together.

use core::array::from_fn;

use crate::float::{greater, lesser};
use crate::hits::bounds::{Bounds, Layers, rounding_of};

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
        Self::with_room(bounds, from_fn(|axis| bounds.rounding(axis)))
    }

    /// The same for bounds that are known to be finite, which is quicker.
    #[inline(always)]
    pub(in crate::hits) fn of_finite(bounds: &Bounds) -> Self {
        Self::with_room(bounds, from_fn(|axis| rounding_of(bounds.low[axis], bounds.high[axis])))
    }

    #[inline(always)]
    fn with_room(bounds: &Bounds, room: [f64; 3]) -> Self {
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

    /// Whether the regions touch, and their layers let them meet.
    #[inline(always)]
    pub(in crate::hits) fn meets(&self, other: &Self) -> bool {
        self.touches(other) & self.layers.meet(other.layers)
    }

    pub(in crate::hits) fn without_layers(self) -> Self {
        Self { layers: Layers::NONE, ..self }
    }

    /// The sum of the sides.
    #[inline]
    pub(super) fn girth(&self) -> f32 {
        (0..3).map(|axis| self.high[axis] - self.low[axis]).sum()
    }

    /// The region that holds both.
    #[inline]
    pub(in crate::hits) fn with(&self, other: &Self) -> Self {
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
        self.select(|child| child.meets(region))
    }

    #[inline(always)]
    fn select(&self, is_wanted: impl Fn(Region) -> bool) -> Lanes {
        let mut bits = 0;
        for lane in 0..LANES {
            bits |= if is_wanted(self.get(lane)) { 2 << lane } else { 0 };
        }
        Lanes(bits)
    }

    /// Which of the children in `lanes` meet which children of `other`.
    #[inline(always)]
    pub(super) fn meetings(&self, lanes: Lanes, other: &Self) -> LanePairs {
        let mut met_by = [0_u32; LANES];
        for lane in lanes {
            let region = self.get(lane);
            for (theirs, bits) in met_by.iter_mut().enumerate() {
                *bits |= if other.get(theirs).meets(&region) { 1 << lane } else { 0 };
            }
        }
        LanePairs(u64::from_le_bytes(met_by.map(|bits| bits as u8)))
    }
}

/// Some of a node's children, with a bit for each. The lowest bit is left out, because the compiler
/// treats it as a special case, and then tests the children one at a time.
pub(super) struct Lanes(u32);

impl Lanes {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(0xff << 1);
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

/// Pairs of two nodes' children. There is a byte for each child of the second node, and in that byte a
/// bit for each child of the first.
pub(super) struct LanePairs(u64);

impl LanePairs {
    /// For a node against itself, this keeps only one of the two orders of each pair.
    #[inline]
    pub(super) fn once_each(self, with_itself: bool) -> Self {
        let earlier_lanes = u64::from_le_bytes(from_fn(|lane| (1 << lane) - 1));
        let own_lanes = u64::from_le_bytes(from_fn(|lane| u8::from(with_itself) << lane));
        Self(self.0 & (earlier_lanes | own_lanes))
    }
}

impl Iterator for LanePairs {
    type Item = [usize; 2];

    #[inline]
    fn next(&mut self) -> Option<[usize; 2]> {
        let bit = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some([bit % LANES, bit / LANES])
    }
}
