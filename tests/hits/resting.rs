//! Solid pairs that start in touch, or stay in touch.

use approx::assert_abs_diff_eq;
use steadystep::{HitKind, Mover};

use crate::common::displays::Random;
use crate::common::things::*;

#[test]
fn a_pair_that_starts_overlapping_is_struck_at_once_if_it_is_closing_or_over_a_hundredth_deep() {
    let cases = [(0.005, -1.0, true), (0.005, 1.0, false), (0.005, 0.0, false), (0.02, 1.0, true)];
    for ((depth, speed, is_struck), is_f32) in
        cases.into_iter().flat_map(|c| [(c, false), (c, true)])
    {
        let ball = Thing::ball(1.0, [0.0, 1.0 - depth], [1.0, speed]).in_f32(is_f32);
        let seen = Game::of([ball, Thing::floor(9.0)]).played(1, bouncing(1.0)).seen;
        let at_once = Seen { kind: HitKind::Struck, secs: 0.0, indices: [0, 1] };
        assert_eq!(seen, Vec::from_iter(is_struck.then_some(at_once)), "{depth} {speed}");
    }
}

#[test]
fn balls_that_start_over_a_radius_deep_bounce() {
    let balls =
        [Thing::ball(0.1, [0.0; 2], [5.0, 0.0]), Thing::ball(0.1, [0.05, 0.0], [-5.0, 0.0])];
    let pushed_out = Game::of(balls).played(3, bouncing(1.0));
    let left_in = Game::of(balls).played(3, |hit| {
        let [a, b] = hit.pair();
        rebound(a, b, 1.0);
    });
    for game in [pushed_out, left_in] {
        assert!(game.things[0].velocity[0] == -5.0 && game.things[0].gap(&game.things[1]) > 0.3);
    }
}

#[test]
fn solids_that_both_stand_still_are_no_pair() {
    let things = [Thing::floor(9.0), Thing::ball(1.0, [0.0; 2], [0.0; 2])];
    assert_eq!(Game::of(things).played(2, bouncing(1.0)).seen, []);
}

#[test]
fn a_resting_ball_costs_a_few_hits_a_tick_and_sinks_under_a_hundredth_on_any_floor() {
    for (half_width, is_f32) in
        [2.0, 1e4, f64::INFINITY].into_iter().flat_map(|w| [(w, false), (w, true)])
    {
        let ball = Thing::ball(0.1, [0.0, 0.3], [0.1, 0.0]).falling().in_f32(is_f32);
        let mut game = Game::of([ball, Thing::floor(half_width)]).played(60, bouncing(0.5));
        for tick in ticks(60).skip(60).take(60) {
            game.seen.clear();
            game.play(tick, bouncing(0.5));
            assert!((1..=7).contains(&game.seen.len()) && game.hits.jammed().is_empty());
            assert_abs_diff_eq!(game.things[0].at[1], 0.1, epsilon = 0.001_001);
        }
        assert_abs_diff_eq!(game.things[0].at[0], 0.2, epsilon = 1e-4);
    }
}

#[test]
fn a_pair_in_touch_is_exact_four_times_and_then_struck_at_each_hundredth() {
    let ball = Thing { gravity: 500.0, ..Thing::ball(1.0, [0.0, 1.0], [0.0; 2]) };
    let mut depths = Vec::new();
    Game::of([ball, Thing::floor(9.0)]).played(1, |hit| {
        let [ball, floor] = hit.pair();
        depths.push(-ball.gap(floor));
        bouncing(0.0)(hit);
    });
    // Falling 0.01 takes 6.3 ms.
    assert_abs_diff_eq!(depths[..], [0.0, 0.0, 0.0, 0.0, 0.01, 0.01], epsilon = 1e-8);
}

#[test]
fn every_real_bounce_is_exact_however_many_a_tick_has() {
    let ball = Thing::ball(0.49, [0.5, 0.5], [600.0, 0.0]);
    let game = Game::of([ball].into_iter().chain(Thing::walls(1.0))).played(1, bouncing(1.0));
    assert!(game.seen.len() == 500 && game.hits.jammed().is_empty());
    for (bounce, seen) in game.seen.iter().enumerate() {
        assert_abs_diff_eq!(seen.secs, (0.01 + 0.02 * bounce as f64) / 600.0, epsilon = 2e-8);
    }
}

#[test]
fn a_knock_is_passed_on_by_balls_that_touch() {
    let ball = |place: u32| Thing::ball(0.05, [0.1 * f64::from(place), 0.0], [0.0; 2]);
    let cue = Thing::ball(0.05, [-0.2, 0.0], [20.0, 0.0]);
    let game = Game::of((0..9).map(ball).chain([cue])).played(1, bouncing(1.0));
    assert_abs_diff_eq!(game.things[8].at[0], 0.8 + 20.0 / 60.0 - 0.1, epsilon = 1e-6);
    assert!(game.seen.len() == 9 && game.things[..8].iter().all(|ball| ball.velocity == [0.0; 2]));
}

#[test]
fn a_held_key_keeps_a_body_at_the_wall() {
    for pushes_out in [true, false] {
        let mut game = Game::of([Thing::ball(0.4, [0.0, 0.6], [0.0; 2]), Thing::floor(9.0)]);
        for tick in ticks(60).take(600) {
            game.things[0].velocity = [0.0, -5.0];
            game.play(tick, |hit| {
                if pushes_out { bouncing(0.0)(hit) } else { hit.pair()[0].velocity = [0.0; 2] }
            });
        }
        assert_abs_diff_eq!(game.things[0].at[1], 0.4, epsilon = 1e-9);
    }
}

#[test]
fn a_runner_never_snags_on_the_seams_between_tiles() {
    let mut random = Random(1);
    for case in 0..24 {
        let (level, rate) = (f64::from(case / 2 * 17), [30, 60, 64, 144][case as usize % 4]);
        let speed = if case % 3 == 0 { 8.0 } else { random.between(-30.0, 30.0) as f32 };
        let mut tiles: Vec<_> = (-35..35)
            .map(|x| Thing::fixed(Shape::Block([0.5; 2]), [f64::from(x), level]))
            .collect();
        tiles.sort_by_cached_key(|_| random.between(0.0, 1.0).to_bits());
        let runner = Thing {
            shape: Shape::Block([0.375, 0.875]),
            gravity: 30.0,
            ..Thing::ball(0.0, [0.0, level + 1.375], [speed.into(), 0.0])
        };
        let mut game = Game::of([runner.in_f32(case % 2 == 0)].into_iter().chain(tiles));
        ticks(rate).take(rate as usize).for_each(|tick| game.play(tick, bouncing(0.0)));
        assert_eq!(game.things[0].velocity[0], f64::from(speed), "case {case}");
        assert_abs_diff_eq!(game.things[0].at[..], [speed.into(), level + 1.375], epsilon = 0.006);
    }
}

#[test]
fn of_the_still_solids_that_a_body_overlaps_the_deepest_comes_first() {
    let post = |x: f64, depth: f64| Thing::fixed(Shape::Block([0.1, 1.0]), [x, depth - 2.0]);
    let things = [
        post(-0.4, 0.02),
        post(0.0, 0.06),
        post(0.4, 0.04),
        Thing::ball(1.0, [0.0; 2], [0.0, 9.0]),
    ];
    let order: Vec<_> =
        Game::of(things).played(1, |_| ()).seen.iter().map(|seen| seen.indices[0]).collect();
    assert_eq!(order, [1, 2, 0]);
}

#[test]
fn a_lift_carries_a_thousand_balls_without_jamming() {
    let ball = |index: u32| Thing::ball(0.1, [f64::from(index) - 500.0, 0.1], [0.0; 2]).falling();
    let lift = Thing { velocity: [0.0, 0.3], ..Thing::floor(600.0) };
    let game = Game::of((0..1_000).map(ball).chain([lift])).played(4, bouncing(0.0));
    assert!(game.hits.jammed().is_empty() && game.seen.len() > 4 * 4_096);
    assert!(game.things[..1_000].iter().all(|ball| (ball.at[1] - 0.12).abs() < 0.001_001));
}

#[test]
fn a_ball_rolls_along_its_floor_for_the_whole_of_a_long_tick() {
    let mut game =
        Game::of([Thing::ball(0.03, [0.0, 0.03], [1.0, 0.0]).falling(), Thing::floor(99.0)]);
    game.play(ticks(60).nth(599).unwrap().since(std::time::Duration::ZERO).unwrap(), bouncing(0.0));
    assert_abs_diff_eq!(game.things[0].at[..], [10.0, 0.03], epsilon = 0.000_301);
}
