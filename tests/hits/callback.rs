//! What a callback can see and do.

use std::cell::Cell;

use approx::assert_abs_diff_eq;
use proptest::prelude::*;
use steadystep::{Bounds, HitKind, Hits, Mover};

use crate::common::displays::Random;
use crate::common::things::*;
use crate::common::*;

/// A ball that strikes a post at 10 ms.
fn shot() -> [Thing; 2] {
    [Thing::ball(0.5, [-2.0, 0.0], [100.0, 0.0]), Thing::fixed(Shape::Disc(0.5), [0.0; 2])]
}

#[test]
fn a_pair_needs_both_bodies_layers_and_the_lower_layer_comes_first() {
    let cases = [
        ([1, 1], [1, 1], Some([0, 1])),
        ([4, 2], [2, 6], Some([1, 0])),
        ([2, 4], [4, 2], Some([0, 1])),
        ([2, 4], [4, 1], None),
        ([2, 1], [4, 2], None),
        ([0, 7], [1, 7], None),
    ];
    for (ball, post, order) in cases {
        let things = [Thing { layers: ball, ..shot()[0] }, Thing { layers: post, ..shot()[1] }];
        let game = Game::of(things).played(1, |hit| {
            assert_eq!(
                hit.pair().map(|thing| thing.layers),
                hit.indices().map(|i| things[i].layers)
            );
            bouncing(1.0)(hit);
        });
        assert_eq!(game.seen.first().map(|seen| seen.indices), order);
    }
}

#[test]
fn a_body_that_the_callback_reaches_is_at_the_moment_of_the_hit_and_takes_its_new_course() {
    let walker = Thing::ball(0.5, [9.0, 9.0], [10.0, 0.0]);
    let game = Game::of(shot().into_iter().chain([walker, Thing::floor(99.0)]).map(|thing| {
        Thing { at: plus(thing.at, [0.0, -9.0], f64::from(u8::from(thing.at[1] < 0.0))), ..thing }
    }));
    let game = game.played(1, |hit| {
        bouncing(0.0)(hit);
        if hit.indices() == [0, 1] {
            assert_abs_diff_eq!(hit.body(2).at[0], 9.1, epsilon = 1e-8);
            hit.body(2).velocity = [0.0, -17_500.0];
        }
    });
    assert_eq!(game.seen[1], Seen { kind: HitKind::Struck, secs: 0.011, indices: [2, 3] });
}

#[test]
fn a_change_of_layers_or_spin_or_size_brings_new_hits() {
    let changes: [fn(&mut Thing); 3] =
        [|rod| rod.layers = [1, 3], |rod| rod.spin = 900.0, |rod| rod.shape = Shape::Rod(3.0, 1.9)];
    for (change, is_near) in changes.into_iter().zip([true, false, false]) {
        let rod = Thing {
            is_ghost: true,
            layers: [1, 3 - 2 * u32::from(is_near)],
            ..Thing::fixed(Shape::Rod(3.0, 0.5), [2.5, 0.0])
        };
        let bystander = Thing {
            layers: [2, 1],
            ..Thing::fixed(Shape::Disc(0.2), [3.0, if is_near { 0.0 } else { 2.0 }])
        };
        let game = Game::of([shot()[0], rod, bystander]).played(1, |hit| {
            if hit.indices() == [0, 1] {
                change(hit.pair()[1]);
            }
        });
        assert!(
            game.seen[0].indices == [0, 1] && game.seen.iter().any(|seen| seen.indices == [1, 2])
        );
    }
}

#[test]
fn an_added_body_starts_at_the_hit_or_at_its_own_later_start() {
    for (starts_at, flown) in
        [(ms(0), 20.0 / 3.0), (ms(3), 20.0 / 3.0), (ms(15), 5.0 / 3.0), (ms(17), 0.0)]
    {
        let game = Game::of(shot()).played(1, |hit| {
            bouncing(0.0)(hit);
            assert_eq!(hit.add(Thing { starts_at, ..Thing::ball(0.1, [5.0, 0.0], [1e3, 0.0]) }), 2);
        });
        assert_abs_diff_eq!(game.things[2].at[0], 5.0 + flown, epsilon = 1e-6);
    }
}

#[test]
fn a_thousand_bodies_that_one_hit_adds_all_have_their_own_hits() {
    let floor = Thing { at: [0.0, -9.5], ..Thing::floor(2e3) };
    let game = Game::of(shot().into_iter().chain([floor])).played(1, |hit| {
        bouncing(0.0)(hit);
        for place in (0..1_000).filter(|_| hit.indices() == [0, 1]).collect::<Vec<_>>() {
            hit.add(Thing::ball(0.1, [f64::from(place * 7 % 1_000), -7.9], [0.0, -1e3]));
        }
    });
    let landings =
        (3..1_003).map(|ball| Seen { kind: HitKind::Struck, secs: 0.011, indices: [2, ball] });
    assert_eq!(game.seen[1..], landings.collect::<Vec<_>>());
}

#[test]
fn near_sees_what_this_callback_has_done_but_not_bodies_that_are_gone_or_yet_to_start() {
    let crate_at = |x: f64| Thing { layers: [0, 0], ..Thing::ball(0.5, [x, 5.0], [0.0; 2]) };
    let [gone, waiting] =
        [Thing { life: 0.005, ..crate_at(0.0) }, Thing { starts_at: ms(11), ..crate_at(0.0) }];
    let things =
        shot().into_iter().chain([crate_at(90.0), crate_at(1.0), crate_at(2.0), gone, waiting]);
    let game = Game::of(things).played(1, |hit| {
        bouncing(0.0)(hit);
        (hit.body(2).at, hit.body(3).at, hit.pair()[1].at) = ([0.0, 5.0], [90.0, 5.0], [0.0, 6.0]);
        hit.add(crate_at(-1.0));
        let found = |bounds| Vec::from_iter(hit.near(bounds).into_iter().map(|(index, _)| index));
        assert_eq!(found(Bounds::around([0.0, 5.0], 2.0)), [1, 2, 4, 7]);
        assert_eq!(found(Bounds::around([0.0; 3], f64::INFINITY)), [0, 1, 2, 3, 4, 7]);
        assert_eq!(found(Bounds::NOWHERE), [0; 0]);
    });
    assert_eq!(game.seen.len(), 1);
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn near_gives_copies_of_all_that_are_in_range_and_disturbs_none(seed: u64, range in 1.0..30.0) {
        let crates = gas(12, 300.0, &mut Random(seed)).into_iter();
        let crates: Vec<_> = crates.map(|thing| Thing { layers: [2, 4], ..thing }.in_f32(true)).collect();
        let game = Game::of(crates.iter().copied().chain(shot())).played(1, |hit| {
            bouncing(0.0)(hit);
            let in_range = |&(_, thing): &(usize, Thing)| {
                Thing::fixed(Shape::Block([range; 2]), [24.0; 2]).gap(&thing) < 0.0
            };
            let expected: Vec<_> = crates.iter().map(|thing| thing.after(0.01)).enumerate().filter(in_range).collect();
            let mut found = hit.near(Bounds::around([24.0; 2], range));
            found.retain(|&(index, _)| index < crates.len());
            assert_eq!(found.len(), expected.len());
            for ((index, copy), (expected_index, expected)) in found.into_iter().zip(expected) {
                assert!(index == expected_index && length(plus(copy.at, expected.at, -1.0)) < 1e-4);
            }
        });
        prop_assert_eq!(game.seen.len(), 1);
        prop_assert!(crates.iter().zip(&game.things).all(|(was, is)| was.after(1.0 / 60.0) == *is));
    }
}

struct Counted<'a>(Thing, &'a Cell<usize>);

impl Mover for Counted<'_> {
    fn after(&self, dt: f64) -> Self {
        Self(self.0.after(dt), self.1)
    }

    fn bounds(&self) -> Bounds {
        self.0.bounds()
    }

    fn gap(&self, other: &Self) -> f64 {
        self.1.set(self.1.get() + 1);
        self.0.gap(&other.0)
    }
}

#[test]
fn a_hit_on_a_floor_costs_the_same_however_many_balls_are_on_it() {
    let calls_for_each = |balls: usize| {
        let calls = Cell::new(0);
        let ball = |index| {
            Thing::ball(0.1, [index as f64, 0.11], [0.0, -1.0 - index as f64 / balls as f64])
        };
        let things = (0..balls).map(ball).chain([Thing::floor(f64::INFINITY)]);
        let mut bodies = things.map(|thing| Counted(thing, &calls)).collect();
        let played = Hits::new().play(ticks(60).next().unwrap(), &mut bodies, |hit| {
            let [ball, floor] = hit.pair();
            rebound(&mut ball.0, &mut floor.0, 1.0);
        });
        assert!(played.is_ok() && bodies[..balls].iter().all(|ball| ball.0.velocity[1] > 0.0));
        calls.get() / balls
    };
    assert!(calls_for_each(1_000) <= calls_for_each(10) + 2);
}
