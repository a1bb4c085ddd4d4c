//! Puts bodies in an order in which neighbours in the list are neighbours in space.

use alloc::vec::Vec;
use core::array::from_fn;

use super::node::{LANES, Region};
use crate::float::{greater, lesser};
use crate::hits::bounds::Layers;

/// Up to this many bodies are quicker to sort in full than to split at their median.
const FEW: usize = 32;

/// Fills `order` with the indices of `regions`. `keys` is only room to work in.
pub(super) fn sort(regions: &[Region], keys: &mut Vec<u64>, order: &mut Vec<u32>) {
    keys.clear();
    keys.extend(0..regions.len() as u64);
    split(keys, regions, crowd(regions));
    order.clear();
    order.extend(keys.iter().map(|&key| key as u32));
}

/// The layers of most of the bodies, if such bodies can't meet each other, as with bricks or bullets.
/// They get nodes of their own, and the search for pairs then skips those nodes against each other.
fn crowd(regions: &[Region]) -> Option<Layers> {
    // This is the majority vote of Boyer and Moore.
    let (leader, _) = regions.iter().fold((Layers::NONE, 0), |(leader, lead), region| match lead {
        0 => (region.layers, 1),
        _ => (leader, if region.layers == leader { lead + 1 } else { lead - 1 }),
    });
    (!leader.meet(leader)).then_some(leader)
}

/// Splits the bodies across their widest axis, again and again. The first part is always a power of two
/// long, so each node of the tree gets one whole part.
///
/// A key has a body's index in its low half. Above that is its place on the axis, and at the very top is
/// a bit that puts the crowd last.
fn split(keys: &mut [u64], regions: &[Region], crowd: Option<Layers>) {
    if keys.len() <= LANES {
        return;
    }
    let region = |key: u64| &regions[key as u32 as usize];
    // A few of the bodies are enough to judge by, and one that is far from the rest seldom has a say.
    let axis = widest_axis(keys.iter().step_by(keys.len() / LANES).map(|&key| region(key)));
    for key in keys.iter_mut() {
        let is_in_crowd = Some(region(*key).layers) == crowd;
        let place = u32::from(is_in_crowd) << 31 | in_order(centre(region(*key), axis)) >> 1;
        *key = u64::from(place) << 32 | u64::from(*key as u32);
    }
    let first_part = keys.len().next_power_of_two() / 2;
    if keys.len() <= FEW {
        keys.sort_unstable();
    } else {
        keys.select_nth_unstable(first_part);
    }
    let (first, second) = keys.split_at_mut(first_part);
    split(first, regions, crowd);
    split(second, regions, crowd);
}

fn widest_axis<'a>(regions: impl Iterator<Item = &'a Region>) -> usize {
    let (mut low, mut high) = ([f32::MAX; 3], [f32::MIN; 3]);
    for region in regions {
        low = from_fn(|axis| lesser(low[axis], centre(region, axis)));
        high = from_fn(|axis| greater(high[axis], centre(region, axis)));
    }
    let width = |axis: usize| high[axis] - low[axis];
    (1..3).fold(0, |widest, axis| if width(axis) > width(widest) { axis } else { widest })
}

/// Twice the middle of a region. It is NaN for a region that is empty, or infinite both ways.
#[inline]
fn centre(region: &Region, axis: usize) -> f32 {
    region.low[axis] + region.high[axis]
}

/// An integer that sorts as the number does.
#[inline]
fn in_order(number: f32) -> u32 {
    if number.is_sign_negative() { !number.to_bits() } else { number.to_bits() | 1 << 31 }
}
