//! Pairs that pass through each other.

use std::collections::BTreeSet;

use approx::assert_abs_diff_eq;
use proptest::prelude::*;
use steadystep::HitKind::{Entered, Inside, Left, Struck};
use steadystep::{Cooldown, Hit, Mover, Rate};

use crate::common::displays::Random;
use crate::common::things::*;
use crate::common::*;

fn runner() -> Thing {
    Thing::ball(0.5, [0.0; 2], [100.0, 0.0])
}

fn moments(game: &Game) -> Vec<f64> {
    game.seen.iter().map(|seen| seen.secs).collect()
}

#[test]
fn a_body_enters_is_inside_at_each_ticks_start_and_leaves() {
    let game = Game::of([runner(), Thing::zone(1.0, [2.5, 0.0])]).played(4, |_| ());
    assert_eq!(game.kinds(), [Entered, Inside, Inside, Left]);
    assert_abs_diff_eq!(moments(&game)[..], [0.01, 1.0 / 60.0, 2.0 / 60.0, 0.04], epsilon = 1e-9);
}

#[test]
fn still_bodies_are_inside_each_other_too() {
    assert_eq!(
        Game::of([Thing::floor(9.0), Thing::zone(1.0, [0.0; 2])]).played(2, |_| ()).kinds(),
        [Inside; 2]
    );
}

#[test]
fn whether_a_pair_is_solid_is_decided_at_the_touch() {
    for was_ghost in [true, false] {
        let power_up = Thing::zone(0.01, [1.21, 0.0]);
        let wall = Thing::fixed(Shape::Block([0.1, 9.0]), [1.6, 0.0]);
        let game = Game::of([Thing { is_ghost: was_ghost, ..runner() }, power_up, wall]).played(
            1,
            |hit| {
                bouncing(1.0)(hit);
                hit.pair()[0].is_ghost = !was_ghost;
            },
        );
        let kind = if was_ghost { Struck } else { Entered };
        assert_eq!(game.seen[1], Seen { kind, secs: 0.01, indices: [0, 2] });
    }
}

#[test]
fn a_bullet_that_dies_inside_a_zone_leaves_it_then() {
    let zone = Thing { layers: [2, 1], ..Thing::zone(9.0, [0.0; 2]) };
    let target = Thing { layers: [4, 1], ..Thing::fixed(Shape::Disc(0.5), [2.0, 0.0]) };
    let killed = Game::of([zone, runner(), target]).played(2, |hit| {
        if hit.kind() == Struck {
            hit.pair()[0].life = 0.0;
        }
    });
    let run_out = Game::of([zone, Thing { life: 0.01, ..runner() }]).played(2, |_| ());
    assert_eq!((killed.kinds(), run_out.kinds()), (vec![Inside, Struck, Left], vec![Inside, Left]));
    for game in [killed, run_out] {
        assert_eq!(game.seen.last(), Some(&Seen { kind: Left, secs: 0.01, indices: [1, 0] }));
    }
}

#[test]
fn a_body_whose_life_runs_out_hits_only_what_it_reaches_in_time() {
    for (life, hits) in [(0.010_001, 1), (0.009_999, 0)] {
        let target = Thing::fixed(Shape::Disc(0.5), [2.0, 0.0]);
        assert_eq!(
            Game::of([Thing { life, ..runner() }, target]).played(1, bouncing(1.0)).seen.len(),
            hits
        );
    }
}

#[test]
fn a_body_that_starts_inside_a_zone_enters_it_once() {
    let second_tick = ticks(60).nth(1).unwrap();
    for starts_at in
        [ns(1), ms(9), second_tick.start() - us(1), second_tick.start(), second_tick.end()]
    {
        let mut game = Game::of([Thing { starts_at, ..runner() }, Thing::zone(99.0, [0.0; 2])]);
        for tick in ticks(60).take(3) {
            game.seen.clear();
            game.play(tick, |_| ());
            let entered = Seen { kind: Entered, secs: starts_at.as_secs_f64(), indices: [0, 1] };
            match starts_at {
                at if at >= tick.end() => assert_eq!(game.seen, []),
                at if at >= tick.start() => assert_eq!(game.seen, [entered]),
                _ => assert_eq!(game.kinds(), [Inside]),
            }
        }
    }
}

#[test]
fn a_shot_that_rounding_puts_just_before_its_tick_enters_once() {
    let mut gun = Cooldown::new(Rate::from_period(ns(19_999_990)).unwrap());
    let mut game = Game::of([Thing { layers: [2, 1], ..Thing::zone(99.0, [0.0; 2]) }]);
    for tick in ticks(50).skip(1).take(9) {
        let starts_at = gun.fire(tick).unwrap().at();
        game.things.push(Thing { starts_at, layers: [1, 2], ..runner() });
        game.play(tick, |_| ());
    }
    assert_eq!(game.seen.iter().filter(|seen| seen.kind == Entered).count(), 9);
}

#[test]
fn a_teleported_body_leaves_one_zone_before_it_enters_the_next() {
    let things = [Thing::zone(5.0, [90.0, 0.0]), Thing::zone(1.0, [2.5, 0.0]), runner()];
    let game = Game::of(things).played(1, |hit| {
        if (hit.kind(), hit.indices()) == (Entered, [1, 2]) {
            hit.pair()[1].at = [90.0, 0.0];
        }
    });
    let seen: Vec<_> =
        game.seen.iter().map(|seen| (seen.kind, seen.indices[0], seen.secs)).collect();
    assert_eq!(seen, [(Entered, 1, 0.01), (Left, 1, 0.01), (Entered, 0, 0.01)]);
}

#[test]
fn two_portals_that_lead_to_each_other_cannot_keep_a_tick_from_ending() {
    let things = [Thing::zone(1.0, [2.5, 0.0]), Thing::zone(1.0, [90.0, 0.0]), runner()];
    let game = Game::of(things).played(1, |hit| {
        if hit.kind() == Entered {
            hit.pair()[1].at = things[1 - hit.indices()[0]].at;
        }
    });
    assert!((4_096..=2 * 4_097).contains(&game.seen.len()) && game.hits.jammed().is_empty());
}

/// Keeps the set of overlapping pairs from the hits alone, and checks it after each tick.
fn check_alternation(mut game: Game, rate: u32, mut meddle: impl FnMut(&mut Hit<Thing>)) -> usize {
    let mut inside = BTreeSet::new();
    for tick in ticks(rate).take(30) {
        let mut not_yet_confirmed = inside.clone();
        game.play(tick, |hit| {
            let mut pair = hit.indices();
            pair.sort_unstable();
            match hit.kind() {
                Entered => assert!(inside.insert(pair)),
                Inside if tick.number() == 0 => assert!(inside.insert(pair)),
                Inside => assert!(not_yet_confirmed.remove(&pair), "{pair:?} at {:?}", hit.at()),
                Left => assert!(inside.remove(&pair)),
                Struck => (),
            }
            meddle(hit);
        });
        assert!(not_yet_confirmed.is_empty());
        let is_there = |thing: &Thing| thing.life > 0.0 && thing.starts_at < tick.end();
        for (j, b) in game.things.iter().enumerate() {
            for (i, a) in
                game.things[..j].iter().enumerate().filter(|(_, a)| a.is_ghost || b.is_ghost)
            {
                assert_eq!(inside.contains(&[i, j]), is_there(a) && is_there(b) && a.gap(b) < 0.0);
            }
        }
    }
    game.seen.iter().filter(|seen| seen.kind == Left).count()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn entered_and_left_alternate_through_births_deaths_and_teleports(seed: u64, is_f32: bool) {
        let mut random = Random(seed);
        let mut things = gas(5, 90.0, &mut random);
        let spot = |random: &mut Random| plus([10.0; 2], random_vector(random, 8.0), 1.0);
        for thing in &mut things[..12] {
            thing.is_ghost = true;
            thing.starts_at = ms(random.between(-200.0, 200.0) as u64);
            thing.life = random.between(0.1, 1.0);
        }
        things.extend([(); 4].map(|()| Thing::zone(random.between(1.0, 5.0), spot(&mut random))));
        let game = Game::of(things.into_iter().map(|thing| thing.in_f32(is_f32)));
        let exits = check_alternation(game, 60, |hit| {
            bouncing(1.0)(hit);
            let (ghost, at) = (random.between(0.0, 12.0) as usize, spot(&mut random));
            let newborn = Thing { is_ghost: true, life: 0.05, ..Thing::ball(0.5, at, [50.0, 0.0]) };
            match random.between(0.0, 100.0) as u32 {
                0..4 => *hit.body(ghost) = Thing { at, ..*hit.body(ghost) }.in_f32(is_f32),
                4..6 => _ = hit.add(newborn.in_f32(is_f32)),
                6 => hit.body(ghost).life = 0.0,
                _ => (),
            }
        });
        prop_assert!(exits > 50);
    }

    #[test]
    fn entered_and_left_alternate_when_edges_fall_on_the_ends_of_ticks(speed in 1..40_u32, is_f32: bool) {
        let stride = f64::from(speed) / 50.0;
        let zone = |place: u32| Thing::zone(0.35 * stride, [0.7 * stride * f64::from(place), 0.0]);
        let runner = Thing::ball(0.05 * stride, [0.0; 2], [speed.into(), 0.0]).in_f32(is_f32);
        let game = Game::of([runner].into_iter().chain((1..40).map(zone)));
        prop_assert!(check_alternation(game, 50, |_| ()) >= 39);
    }
}
