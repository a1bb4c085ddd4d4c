//! The tree gives the same bodies in any order, so a game can see a bad order only as lost speed.
//! These tests check the order itself: that nodes stay small, and that sorts stay rare.

use alloc::vec::Vec;
use core::array::from_fn;

use super::{Region, Tree};
use crate::hits::Bounds;

type Point = [f32; 3];

/// The distance between neighbours in a grid. Each body is half as wide.
const SPACING: f32 = 100.0;

/// A number from 0 to 1, which is the same in every run.
fn random([seed, index]: [usize; 2]) -> f32 {
    let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mix(mix(mix(seed as u64 + 1) ^ index as u64)) as f32 / u64::MAX as f32
}

fn shuffled<T>(items: Vec<T>, seed: usize) -> Vec<T> {
    let mut items = Vec::from_iter(items.into_iter().enumerate());
    items.sort_by_cached_key(|&(index, _)| random([seed, index]).to_bits());
    items.into_iter().map(|(_, item)| item).collect()
}

/// The points of a grid, in a random order. `corner` is in spacings.
fn grid([columns, rows, layers]: [usize; 3], corner: Point) -> Vec<Point> {
    let point = |index: usize| {
        let cell = [index % columns, index / columns % rows, index / (columns * rows)];
        from_fn(|axis| SPACING * (corner[axis] + cell[axis] as f32))
    };
    shuffled((0..columns * rows * layers).map(point).collect(), 0)
}

fn bounds(at: Point) -> Bounds {
    Bounds::around(at, SPACING / 4.0)
}

impl Tree {
    fn of(points: &[Point]) -> Self {
        let mut tree = Self::default();
        tree.begin_tick(points);
        tree.look_for_pairs();
        tree
    }

    fn begin_tick(&mut self, points: &[Point]) {
        self.regions = points.iter().map(|&at| Region::of(&bounds(at))).collect();
        self.fit();
    }

    fn look_for_pairs(&mut self) {
        self.find_pairs(&mut Vec::new(), usize::MAX);
    }

    /// For each of the lowest nodes, how many spacings its bodies span along their longest axis.
    fn lengths(&self) -> impl Iterator<Item = f32> {
        self.levels[0].iter().map(|node| {
            let Region { low, high, .. } = node.whole();
            (0..3).map(|axis| (high[axis] - low[axis]) / SPACING).fold(0.0, f32::max)
        })
    }

    fn mean_length(&self) -> f32 {
        self.lengths().sum::<f32>() / self.levels[0].len() as f32
    }
}

/// In the best order, a node of a flat grid holds two rows of four bodies.
const BEST_LENGTH: f32 = 3.5;

#[test]
fn each_node_holds_neighbours_whatever_the_shape_or_place_of_a_crowd() {
    for shape in [[64, 64, 1], [1, 64, 64], [64, 1, 64], [16, 16, 16], [4, 512, 1]] {
        for corner in [[0.0; 3], [-5.0; 3], [-900.0; 3], [900.0, 1.0, 1.0], [1.0, 1.0, -900.0]] {
            let tree = Tree::of(&grid(shape, corner));
            assert!(tree.mean_length() < 1.5 * BEST_LENGTH, "{shape:?} {corner:?}");
            assert!(
                tree.lengths().all(|length| length < 5.0 * BEST_LENGTH),
                "{shape:?} {corner:?}"
            );
        }
    }
}

#[test]
fn a_row_of_tiny_bodies_across_the_origin_is_sorted_along_its_length() {
    let row = shuffled((-400..624).map(|place| place as f32 / 400.0).collect(), 0);
    let regions = row.iter().map(|&x| Region::of(&Bounds::around([x], 0.001))).collect();
    let mut tree = Tree { regions, ..Tree::default() };
    tree.fit();
    assert!(tree.order.iter().map(|&body| row[body as usize]).is_sorted());
}

#[test]
fn bullets_that_cannot_meet_each_other_get_nodes_of_their_own() {
    // A third of the bodies are enemies, which come first in the list, or last, or all through it.
    let ways: [fn(usize) -> bool; 3] = [|i| i < 300, |i| i >= 600, |i| i % 3 == 0];
    for is_enemy in ways {
        let body = |(index, at)| {
            let [is, hits] = if is_enemy(index) { [2, 3] } else { [1, 2] };
            Region::of(&bounds(at).layers(is, hits))
        };
        let regions = grid([30, 30, 1], [-9.0; 3]).into_iter().enumerate().map(body).collect();
        let mut tree = Tree { regions, ..Tree::default() };
        tree.fit();
        assert!(tree.levels[0].iter().filter(|node| node.whole().layers.is == 3).count() <= 1);
    }
}

#[test]
fn a_list_that_the_game_has_reordered_is_sorted_before_any_pair_is_looked_for() {
    for corner in [[-32.0; 3], [900.0; 3]] {
        let points = grid([64, 64, 1], corner);
        for reordered in [shuffled(points.clone(), 1), points[8..].to_vec()] {
            let mut tree = Tree::of(&points);
            tree.begin_tick(&reordered);
            assert!(tree.mean_length() < 2.0 * BEST_LENGTH);
        }
    }
}

#[test]
fn a_few_bodies_that_respawn_far_away_do_not_cause_a_sort() {
    let mut points = grid([64, 64, 1], [0.0; 3]);
    let mut tree = Tree::of(&points);
    points[..12].reverse();
    tree.begin_tick(&points);
    assert!(!tree.is_newly_sorted);
}

#[test]
fn a_crowd_that_keeps_its_shape_is_never_sorted_again_however_much_it_is_searched() {
    let places = grid([30, 30, 1], [0.0; 3]);
    let mut tree = Tree::of(&places);
    for tick in 0..100 {
        // The whole crowd marches, and each body jostles about its place in it.
        let moved = |(index, &[x, y, z]): (usize, &Point)| {
            [x + 50.0 * tick as f32, y + 20.0 * random([tick, index]), z]
        };
        let points = Vec::from_iter(places.iter().enumerate().map(moved));
        tree.begin_tick(&points);
        for &[x, y, z] in &points[..100] {
            let between_columns = Bounds::around([x + SPACING / 2.0, y, z], 1.0);
            tree.find_meeting(&Region::of(&between_columns), &mut Vec::new());
        }
        assert!(!tree.is_newly_sorted, "tick {tick}");
        tree.look_for_pairs();
        assert!(!tree.is_newly_sorted, "tick {tick}");
    }
}

#[test]
fn a_gas_is_sorted_now_and_then_as_it_mixes() {
    let starts = grid([32, 32, 1], [0.0; 3]);
    let (mut tree, mut sorts) = (Tree::of(&starts), 0);
    for tick in 1..=300 {
        // Each body goes up to a tenth of a spacing in a tick, and turns round at the walls.
        let moved = |(index, start): (usize, &Point)| {
            let [x, y] = [0, 1].map(|axis| {
                let travel = tick as f32 * (random([axis + 1, index]) - 0.5) / 5.0;
                let unfolded = start[axis] / SPACING + travel;
                SPACING * (32.0 - (unfolded.rem_euclid(64.0) - 32.0).abs())
            });
            [x, y, 0.0]
        };
        tree.begin_tick(&Vec::from_iter(starts.iter().enumerate().map(moved)));
        tree.look_for_pairs();
        sorts += usize::from(tree.is_newly_sorted);
        assert!(tree.mean_length() < 3.0 * BEST_LENGTH, "tick {tick}");
    }
    // A node takes over ten ticks to double in length, and until then a sort would gain little.
    assert!(sorts <= 30, "{sorts} sorts");
}
