//! No solid passes through another, and no game can keep a tick from ending.

use std::cell::RefCell;

use steadystep::{Bounds, HitKind, Hits, Mover};

use crate::common::displays::Random;
use crate::common::things::*;

#[test]
fn a_bounce_with_no_push_out_jams_a_tenth_of_a_radius_deep() {
    let mut game = Game::of([Thing::ball(0.1, [0.0, 1.1], [0.0; 2]).falling(), Thing::floor(9.0)]);
    for tick in ticks(60).take(420) {
        game.play(tick, |hit| {
            let [ball, floor] = hit.pair();
            rebound(ball, floor, 0.5);
        });
    }
    assert!((game.things[0].at[1] - 0.09).abs() < 1e-5 && game.hits.jammed() == [0]);
}

#[test]
fn with_a_callback_that_does_nothing_no_ball_gets_through_a_wall() {
    let mut random = Random(1);
    for (case, speed) in [0.5, 5.0, 90.0, 9_000.0].repeat(2).into_iter().enumerate() {
        let wall = Thing::fixed(Shape::Rod(1e6, 0.001), [0.0; 2]);
        let ball =
            Thing::ball(0.1, [0.0, 0.2], [random.between(-9.0, 9.0), -speed]).in_f32(case < 4);
        let game = Game::of([ball, wall]).played(120, |_| ());
        assert!((game.things[0].at[1] - 0.091).abs() < 1e-5 && game.hits.jammed() == [0]);
        assert_eq!(game.things[0].velocity, ball.velocity);
    }
}

#[test]
fn a_plank_cannot_sink_through_a_shelf_as_thin_as_itself() {
    let shelf = Thing::fixed(Shape::Block([1.0, 0.005]), [0.0; 2]);
    let plank = Thing { at: [0.0, 0.1], velocity: [0.0, -1.0], ..shelf };
    assert!(Game::of([plank, shelf]).played(30, |_| ()).things[0].at[1] > 0.008);
}

#[test]
fn a_puck_that_a_mallet_pins_in_a_corner_jams_under_6_mm_deep() {
    for (bounce, speed, aside) in
        [(0.9, 3.0, 0.0), (0.0, 0.5, 0.0), (0.5, 12.0, 0.01), (1.0, 1.0, 0.0)]
    {
        let puck = Thing::ball(0.04, [0.045, 0.045], [0.0; 2]);
        let mallet =
            Thing { velocity: [-speed; 2], ..Thing::fixed(Shape::Disc(0.05), [0.2, 0.2 + aside]) };
        let mut game = Game::of([puck, mallet].into_iter().chain(Thing::walls(1.0)));
        for tick in ticks(60).take(120) {
            game.play(tick, bouncing(bounce));
            assert!(game.things[1..].iter().all(|thing| game.things[0].gap(thing) > -0.006));
        }
        assert!(game.hits.jammed().contains(&1));
    }
}

#[test]
fn a_crate_that_is_only_ever_pushed_aside_stays_out_of_the_wall() {
    let pusher = Thing { velocity: [0.0, -1.0], ..Thing::fixed(Shape::Disc(0.5), [0.0, 1.6]) };
    let game = Game::of([pusher, Thing::ball(0.5, [0.0, 0.6], [0.0; 2]), Thing::floor(9.0)])
        .played(120, |hit| {
            bouncing(0.0)(hit);
            hit.body(1).velocity = [0.0; 2];
        });
    assert!(game.things[1].at[1] > 0.45 && game.hits.jammed().contains(&0));
}

#[test]
fn a_body_that_strikes_a_jammed_one_is_reported_and_stops() {
    let stuck = Thing::ball(0.1, [0.0, 0.08], [0.0, -1.0]);
    let [comer, bullet] =
        [-1.0, 1.0].map(|side| Thing::ball(0.05, [side, 0.08], [-100.0 * side, 0.0]));
    let game = Game::of([Thing::floor(9.0), comer, stuck, bullet]).played(1, |hit| {
        if hit.indices() == [2, 3] {
            hit.pair()[1].life = 0.0;
        }
    });
    assert_eq!(
        game.seen.iter().map(|seen| seen.indices).collect::<Vec<_>>(),
        [[0, 2], [1, 2], [2, 3]]
    );
    assert!(game.hits.jammed() == [1, 2] && (game.things[1].at[0] + 0.15).abs() < 1e-6);
}

#[test]
fn a_pile_of_200_balls_ends_every_tick_inside_its_walls() {
    let mut random = Random(2);
    let mut ball = |index: u32| {
        let at = [index % 10, index / 10].map(|line| 0.1 * f64::from(line) + 0.05);
        Thing { gravity: 30.0, ..Thing::ball(0.049, at, random_vector(&mut random, 0.3)) }
    };
    let walls =
        [[-1.0, 4.0], [2.0, 4.0], [0.5, -5.0]].map(|at| Thing::fixed(Shape::Block([1.0, 5.0]), at));
    let mut game = Game::of((0..200).map(&mut ball).chain(walls));
    for tick in ticks(60).take(8) {
        game.play(tick, bouncing(0.3));
        assert!(
            game.things[..200].iter().all(|ball| walls.iter().all(|wall| ball.gap(wall) > -0.006))
        );
    }
    assert!(game.seen.len() > 10_000);
}

#[test]
fn a_ball_that_rattles_without_end_jams_at_its_4096th_turn() {
    let ball = Thing::ball(0.4, [0.5, 0.5], [1e6, 0.0]);
    let game = Game::of([ball].into_iter().chain(Thing::walls(1.0))).played(1, bouncing(1.0));
    assert!(game.seen.len() == 4_096 && game.hits.jammed() == [0]);
}

/// A body whose gap is whatever a function says, given the time since its last hit.
struct Hostile<'a> {
    age: f64,
    is_ghost: bool,
    gap: &'a dyn Fn(f64) -> f64,
}

impl Mover for Hostile<'_> {
    fn after(&self, dt: f64) -> Self {
        Self { age: self.age + dt, ..*self }
    }

    fn bounds(&self) -> Bounds {
        Bounds::around([self.age], 1.0)
    }

    fn gap(&self, other: &Self) -> f64 {
        (self.gap)(self.age.min(other.age))
    }

    fn passes_through(&self, _: &Self) -> bool {
        self.is_ghost
    }
}

#[test]
fn gaps_that_are_random_or_always_closing_cannot_keep_a_tick_from_ending() {
    let random = RefCell::new(Random(3));
    let between = |low, high| random.borrow_mut().between(low, high);
    let gaps: [&dyn Fn(f64) -> f64; 6] = [
        &|age| -age,
        &|age| 0.1 - 1e8 * age,
        &|age| if age > 0.0 { -1.0 } else { 1.0 },
        &|_| between(-1.0, 1.0),
        &|age| if age > 0.0 { between(-9.0, 0.1) } else { 1.0 },
        &|age| (1e7 * age).sin(),
    ];
    for (gap, is_ghost) in gaps.into_iter().flat_map(|gap| [(gap, false), (gap, true)]) {
        let mut bodies: Vec<_> = (0..3).map(|_| Hostile { age: 0.0, is_ghost, gap }).collect();
        let (mut hits, mut is_inside) = (0, [false; 4]);
        let played = Hits::new().play(ticks(60).next().unwrap(), &mut bodies, |hit| {
            hits += 1;
            let is_inside = &mut is_inside[hit.indices().iter().sum::<usize>()];
            assert_eq!(*is_inside, hit.kind() == HitKind::Left);
            *is_inside = matches!(hit.kind(), HitKind::Entered | HitKind::Inside);
            hit.pair().into_iter().for_each(|body| body.age = 0.0);
        });
        assert!(played.is_ok() && (1..=3 * 4_097).contains(&hits), "{hits}");
    }
}

#[test]
fn a_crowd_that_uses_up_the_ticks_searches_jams_and_leaves_a_far_ball_to_play_on() {
    let mut random = Random(4);
    let far = Thing::ball(0.1, [50.0, 0.101], [0.0, -0.1]).falling();
    let crowd = (0..150).map(|_| Thing::ball(1.0, [0.0, 9.0], random_vector(&mut random, 1.0)));
    let mut calls = 0.0;
    let game = Game::of([far, Thing::floor(99.0)].into_iter().chain(crowd)).played(1, |hit| {
        if hit.indices()[0] == 0 {
            return bouncing(0.0)(hit);
        }
        calls += 1.0;
        hit.pair()[0].velocity[0] = 1.0 / calls;
    });
    let alone = Game::of([far, Thing::floor(99.0)]).played(1, bouncing(0.0));
    assert_eq!(game.things[0], alone.things[0]);
    assert!(game.hits.jammed().len() > 100 && !game.hits.jammed().contains(&0));
    assert!(game.seen.len() < 2 * (250_000 + 64 * 152) / 150);
}
