//! How often `Hits` calls a game's own code.

use std::cell::RefCell;

use steadystep::{Bounds, HitKind, Hits, Mover};

use crate::common::things::*;

/// For each body, the calls of its `after`, and of any `gap` that it is part of.
#[derive(Default)]
struct Calls {
    after: Vec<usize>,
    gap: Vec<usize>,
}

struct Counted<'a> {
    thing: Thing,
    index: usize,
    calls: &'a RefCell<Calls>,
}

impl Mover for Counted<'_> {
    fn after(&self, dt: f64) -> Self {
        self.calls.borrow_mut().after[self.index] += 1;
        Self { thing: self.thing.after(dt), ..*self }
    }

    fn bounds(&self) -> Bounds {
        self.thing.bounds()
    }

    fn gap(&self, other: &Self) -> f64 {
        for index in [self.index, other.index] {
            self.calls.borrow_mut().gap[index] += 1;
        }
        self.thing.gap(&other.thing)
    }

    fn passes_through(&self, _: &Self) -> bool {
        self.thing.is_ghost
    }
}

/// Plays one tick with perfect bounces, which must have so many hits.
#[track_caller]
fn calls(rate: u32, things: &[Thing], hits: usize) -> Calls {
    let calls = RefCell::new(Calls { after: vec![0; things.len()], gap: vec![0; things.len()] });
    let counted = |(index, &thing)| Counted { thing, index, calls: &calls };
    let (mut bodies, mut seen) = (things.iter().enumerate().map(counted).collect(), 0);
    let played = Hits::new().play(ticks(rate).next().unwrap(), &mut bodies, |hit| {
        seen += 1;
        if hit.kind() == HitKind::Struck {
            let [a, b] = hit.pair();
            rebound(&mut a.thing, &mut b.thing, 1.0);
        }
    });
    assert_eq!((played, seen), (Ok(()), hits));
    calls.take()
}

/// A body's size and a tick's rate, neither of which should matter.
const SCALES: [(f64, u32); 4] = [(0.01, 60), (1.0, 1), (1.0, 240), (100.0, 60)];

fn post(radius: f64, x: f64) -> Thing {
    Thing::fixed(Shape::Disc(radius), [x, 0.0])
}

#[test]
fn a_body_on_a_nearly_straight_path_is_moved_four_times() {
    let still = post(1.0, 0.0);
    let dropped = Thing::ball(0.1, [0.0; 2], [0.0; 2]).falling();
    // This one drops by more than its own size, which is little beside the 15 m that it flies.
    let bullet = Thing::ball(1e-4, [0.0; 2], [900.0, 0.0]).falling();
    for thing in [still, dropped, bullet] {
        assert_eq!(calls(60, &[thing], 0).after, [4]);
    }
}

#[test]
fn a_near_pair_that_stays_apart_costs_two_gaps() {
    let ring = Thing::fixed(Shape::Ring(9.0), [0.0; 2]);
    let Calls { after, gap } = calls(60, &[Thing::ball(1.0, [0.0; 2], [5.0, 0.0]), ring], 0);
    assert_eq!((after, gap), (vec![6; 2], vec![2; 2]));
}

#[test]
fn a_ball_that_is_dropped_beside_a_shelf_is_not_looked_at() {
    // It falls by three times its size, so its path is far from a steady one.
    let ball = Thing { gravity: 6.0, ..Thing::ball(0.5, [0.0; 2], [0.0; 2]) };
    assert_eq!(calls(1, &[ball, post(0.5, 1.4)], 0).gap, [0; 2]);
}

#[test]
fn a_ball_that_rattles_between_two_posts_does_not_look_far_beyond_them() {
    for (size, rate) in SCALES {
        // It has 9 sizes of room, and goes 200 sizes in the tick.
        let ball = Thing::ball(size / 2.0, [0.0; 2], [200.0 * size * f64::from(rate), 0.0]);
        let [left, right, far] = [-5.5, 5.5, -30.0].map(|x| post(size / 2.0, x * size));
        assert_eq!(calls(rate, &[ball, left, right, far], 22).gap[3], 0, "{size} {rate}");
    }
}

#[test]
fn a_ball_that_flies_free_after_a_bounce_soon_looks_to_the_end_of_the_tick() {
    for (size, rate) in SCALES {
        // The ring is always near the ball, so its gaps count how often the ball looks ahead.
        let looks = |sizes: f64| {
            let ball = Thing::ball(size / 2.0, [0.0; 2], [sizes * size * f64::from(rate), 0.0]);
            let ring = Thing::fixed(Shape::Ring(9_000.0 * size), [0.0; 2]);
            calls(rate, &[ball, post(size / 2.0, 1.1 * size), ring], 1).gap[2] / 2
        };
        assert_eq!(looks(2.0), 2, "{size} {rate}");
        assert!(looks(1_000.0) <= 6, "{size} {rate}");
    }
}

#[test]
fn a_floor_that_is_struck_does_not_look_again_at_the_other_bodies_near_it() {
    let floor = Thing::fixed(Shape::Ring(9.0), [0.0; 2]);
    let [landing, far] = [-7.5, 0.0].map(|y| Thing::ball(1.0, [0.0, y], [0.0, -60.0]));
    assert_eq!(calls(60, &[floor, landing, far], 1).gap[2], 2);
}

#[test]
fn a_body_that_stays_in_a_zone_does_not_look_again_at_other_zones() {
    let ring = Thing { is_ghost: true, ..Thing::fixed(Shape::Ring(9.0), [0.0; 2]) };
    let zone = Thing { layers: [2, 2], ..Thing::zone(3.0, [0.0; 2]) };
    let ball = Thing { layers: [3, 3], ..Thing::ball(1.0, [0.0; 2], [5.0, 0.0]) };
    assert_eq!(calls(60, &[ring, zone, ball], 1).gap[0], 2);
}
