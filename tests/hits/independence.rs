//! A result depends only on the bodies that take part in it.

use proptest::prelude::*;
use steadystep::{HitKind, Hits, Mover};

use crate::common::displays::Random;
use crate::common::things::*;
use crate::common::*;

#[test]
fn a_far_bullet_leaves_an_f32_walker_its_own_bits() {
    let walker = Thing::ball(8.0, [5_000.0, 900.0], [30.0, 0.0]).in_f32(true);
    let bullet = Thing::ball(1.0, [50.0, 50.0], [20_000.0, 0.0]).in_f32(true);
    let game = Game::of([walker, bullet].into_iter().chain(Thing::walls(100.0)))
        .played(600, bouncing(1.0));
    let alone = ticks(60).take(600).fold(walker, |walker, tick| walker.after(tick.dt()));
    assert!(game.things[0] == alone && game.seen.len() > 2_000);
}

#[test]
fn a_ball_falls_through_pegs_with_the_same_bits_beside_49_that_it_cannot_touch() {
    let mut random = Random(1);
    let peg = |index: u32| {
        let at =
            [f64::from(index % 10) + 0.5 * f64::from(index / 10 % 2), f64::from(index / 10 + 1)];
        Thing::fixed(Shape::Disc(0.2), at)
    };
    let board = (0..50).map(peg).chain([Thing::floor(99.0)]);
    let mut ball =
        || Thing::ball(0.15, [random.between(3.0, 7.0), 6.0], [0.0; 2]).falling().in_f32(true);
    let balls = [(); 50].map(|()| Thing { layers: [2, 1], ..ball() });
    let together = Game::of(balls.into_iter().chain(board.clone())).played(240, bouncing(0.7));
    for (ball, ending) in balls.into_iter().zip(together.things).take(12) {
        let alone = Game::of([ball].into_iter().chain(board.clone())).played(240, bouncing(0.7));
        assert!(alone.things[0] == ending && alone.seen.len() > 2);
    }
}

#[test]
fn a_jam_leaves_other_balls_on_its_floor_their_own_bits() {
    let free = Thing::ball(0.1, [5.0, 0.2], [0.3, 0.0]).falling();
    let press = Thing { velocity: [0.0, -3.0], ..Thing::fixed(Shape::Disc(0.5), [0.0, 0.8]) };
    let things = [free, Thing::floor(9.0), Thing::ball(0.1, [0.0, 0.1], [0.0; 2]), press];
    let [alone, beside] =
        [2, 4].map(|count| Game::of(things[..count].to_vec()).played(60, bouncing(0.0)));
    assert!(alone.things[0] == beside.things[0] && beside.hits.jammed() == [2, 3]);
}

/// A gas with gravity, zones and layers.
fn busy(seed: u64) -> Vec<Thing> {
    let mut random = Random(seed);
    let mut things = gas(9, 150.0, &mut random);
    for (index, thing) in things[..81].iter_mut().enumerate() {
        thing.is_ghost = index % 5 == 0;
        thing.gravity = random.between(0.0, 300.0);
        thing.layers = [1 << (index % 3), if index % 4 == 0 { 1 } else { 7 }];
    }
    things
}

fn eventful(hit: &mut steadystep::Hit<Thing>) {
    bouncing(0.9)(hit);
    let ([a, b], ball) = (hit.indices(), *hit.pair()[0]);
    if hit.kind() == HitKind::Entered && (a + b) % 17 == 0 && ball.life > 1.0 {
        hit.add(Thing { is_ghost: true, life: 0.03, velocity: [0.0, 90.0], ..ball });
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_used_hits_gives_the_same_bits_as_a_new_one(seed: u64) {
        let [mut kept, mut fresh] = [(); 2].map(|()| Game::of(busy(seed)));
        kept.hits = Game::of(busy(!seed)).played(2, eventful).hits;
        for tick in ticks(60).take(12) {
            fresh.hits = Hits::new();
            for game in [&mut kept, &mut fresh] {
                game.play(tick, eventful);
                game.things.retain(|thing| thing.life > 0.0);
                game.things.swap(3, 7 * tick.number() as usize % 80);
            }
        }
        prop_assert!(kept.things == fresh.things && kept.seen == fresh.seen && kept.seen.len() > 200);
    }

    #[test]
    fn a_partial_tick_has_the_whole_ticks_hits_up_to_its_end(seed: u64, part in 0.3..0.99) {
        let mut stepper = started(fixed(50));
        frame(&mut stepper, ms(20).mul_f64(part));
        let [partial, whole] = [stepper.partial_tick(), stepper.tick_at(0)].map(|tick| {
            let mut game = Game::of(busy(seed));
            game.play(tick.unwrap(), eventful);
            game.seen
        });
        let before_the_end = whole.iter().take_while(|seen| seen.secs < 0.02 * part).count();
        prop_assert!(partial == whole[..before_the_end] && before_the_end > 0);
    }

    #[test]
    fn a_preview_has_the_same_bits_as_the_play_at_any_frame_rate(seed: u64, millis in 3..40_u64) {
        let mut stepper = started(fixed(60));
        let [mut previewed, mut played] = [(); 2].map(|()| Game::of(busy(seed)));
        let mut ahead = stepper.preview(ms(100));
        std::iter::from_fn(|| ahead.next_tick()).for_each(|tick| previewed.play(tick, eventful));
        while stepper.ticks() < 6 {
            stepper.begin_frame_with(ms(millis));
            while let Some(tick) = stepper.next_tick().filter(|tick| tick.number() < 6) {
                played.play(tick, eventful);
            }
        }
        prop_assert!(previewed.things == played.things && previewed.seen == played.seen);
    }
}

#[test]
fn a_partial_tick_moves_bodies_only_to_its_own_end() {
    let mut stepper = started(fixed(50));
    frame(&mut stepper, ms(5));
    let mut game = Game::of([Thing::ball(1.0, [0.0; 2], [1_000.0, 0.0])]);
    game.play(stepper.partial_tick().unwrap(), |_| ());
    approx::assert_abs_diff_eq!(game.things[0].at[0], 5.0, epsilon = 1e-9);
}
