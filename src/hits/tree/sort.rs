//! Puts bodies in an order in which neighbours in the list are neighbours in space.

use core::array::from_fn;

use super::node::{LANES, Region};
use crate::hits::bounds::{greater, lesser};

/// A body's index, and the middle of its region.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    centre: [f32; 3],
    pub(super) body: u32,
}

impl Spot {
    #[inline]
    pub(super) fn new(body: u32, region: &Region) -> Self {
        // A region that is empty, or infinite both ways, has no middle, and goes last.
        let centre = from_fn(|axis| lesser(f32::MAX, region.low[axis] + region.high[axis]));
        Self { centre, body }
    }
}

/// Splits the spots across their widest axis, again and again. The first part is always a power of
/// two long, so each node of the tree gets one whole part.
pub(super) fn sort(spots: &mut [Spot]) {
    if spots.len() <= LANES {
        return;
    }
    let (axis, first_part) = (widest_axis(spots), spots.len().next_power_of_two() / 2);
    spots.select_nth_unstable_by(first_part, |a, b| a.centre[axis].total_cmp(&b.centre[axis]));
    let (first, second) = spots.split_at_mut(first_part);
    sort(first);
    sort(second);
}

fn widest_axis(spots: &[Spot]) -> usize {
    let (mut low, mut high) = ([f32::MAX; 3], [f32::MIN; 3]);
    for spot in spots {
        low = from_fn(|axis| lesser(low[axis], spot.centre[axis]));
        high = from_fn(|axis| greater(high[axis], spot.centre[axis]));
    }
    let width = |axis: usize| high[axis] - low[axis];
    (1..3).fold(0, |widest, axis| if width(axis) > width(widest) { axis } else { widest })
}
