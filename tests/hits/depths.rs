//! Which hits of a pair in touch are exact, and which of several overlaps comes first.

use approx::assert_abs_diff_eq;
use steadystep::{HitKind, Mover};

use crate::common::things::*;
use crate::common::*;

/// The depth of each hit of a falling ball of radius 1. `bounce` gives its height and speed after a hit.
fn depths(bounce: impl Fn(usize) -> (f64, f64)) -> Vec<f64> {
    let ball = Thing { gravity: 500.0, ..Thing::ball(1.0, [0.0, 1.025], [0.0; 2]) };
    let mut depths = Vec::new();
    Game::of([ball, Thing::floor(9.0)]).play(ticks(5).next().unwrap(), |hit| {
        let [ball, floor] = hit.pair();
        let (height, speed) = bounce(depths.len());
        depths.push(-ball.gap(floor));
        (ball.at[1], ball.velocity[1]) = (1.0 + height, speed);
    });
    depths
}

#[test]
fn real_bounces_count_among_a_pairs_four_exact_hits() {
    for bounces in 0..7 {
        // A speed of 5 takes the ball 2.5% of its radius up.
        let depths = depths(|hit| (0.0, if hit < bounces { 5.0 } else { 0.0 }));
        let exact = depths.iter().take_while(|&&depth| depth < 1e-8).count();
        assert_eq!(exact, (bounces + 1).max(4));
        assert_abs_diff_eq!(depths[exact], 0.01, epsilon = 1e-8);
    }
}

#[test]
fn a_ball_that_is_lifted_by_over_a_hundredth_lands_exactly_every_time() {
    let depths = depths(|_| (0.011, 0.0));
    assert!(depths.len() > 20 && depths.iter().all(|&depth| depth < 1e-8));
}

#[test]
fn a_plank_jams_at_a_tenth_of_half_its_joint_thickness_with_a_shelf() {
    let shelf = Thing::fixed(Shape::Block([1.0, 0.005]), [0.0; 2]);
    let plank = Thing { at: [0.0, 0.1], velocity: [0.0, -1.0], ..shelf };
    let game = Game::of([plank, shelf]).played(9, |_| ());
    assert_abs_diff_eq!(game.things[0].gap(&shelf), -0.001, epsilon = 1e-6);
}

#[test]
fn the_deepest_still_solid_comes_first_even_if_the_body_is_leaving_it() {
    let ball = Thing::ball(1.0, [0.0, 0.995], [1.0, 1.0]);
    let wall = Thing::fixed(Shape::Block([1.0, 9.0]), [1.998, 0.0]);
    let game = Game::of([ball, wall, Thing::floor(9.0)]).played(1, bouncing(1.0));
    assert_eq!(Vec::from_iter(game.seen.iter().map(|seen| seen.indices)), [[0, 2], [0, 1]]);
}

#[test]
fn a_crate_that_lands_on_a_seam_strikes_the_tile_with_the_lower_index() {
    let tile = |x: f64| Thing::fixed(Shape::Block([0.5; 2]), [x, 0.0]);
    let falling = Thing { at: [0.0, 1.1], velocity: [0.0, -9.0], lightness: 1.0, ..tile(0.0) };
    for side in [-0.5, 0.5] {
        let game = Game::of([falling, tile(side), tile(-side)]).played(1, bouncing(1.0));
        assert_eq!(Vec::from_iter(game.seen.iter().map(|seen| seen.indices)), [[0, 1]]);
    }
}

#[test]
fn a_still_crate_meets_a_wall_only_if_the_callback_has_moved_it() {
    for shove in [0.0, 0.1] {
        let shot = Thing::ball(0.5, [-2.0, 0.4], [100.0, 0.0]);
        let in_floor = Thing::ball(0.5, [0.0, 0.4], [0.0; 2]);
        let things = [Thing { layers: [1, 1], ..shot }, in_floor];
        let floor = Thing { layers: [2, 1], ..Thing::floor(9.0) };
        let game = Game::of(things.into_iter().chain([floor])).played(1, |hit| {
            if hit.indices() == [0, 1] {
                let [shot, struck] = hit.pair();
                (shot.life, struck.layers[1], struck.at[1]) = (0.0, 3, 0.4 - shove);
            }
        });
        assert_eq!(game.seen.iter().any(|seen| seen.indices == [1, 2]), shove > 0.0);
    }
}

#[test]
fn a_body_that_is_put_exactly_on_a_zones_edge_has_left_it() {
    let things = [Thing::ball(0.5, [0.0; 2], [1.0, 0.0]), Thing::zone(0.5, [0.0; 2])];
    let game = Game::of(things).played(1, |hit| {
        if hit.kind() == HitKind::Inside {
            hit.pair()[0].at[0] = -1.0;
        }
    });
    assert_eq!(game.kinds(), [HitKind::Inside, HitKind::Left, HitKind::Entered]);
}

#[test]
fn a_body_that_starts_in_a_zone_about_a_microsecond_before_a_tick_ends_enters_once() {
    for early in 995..1_005 {
        let body =
            Thing { starts_at: ms(20) - ns(early), ..Thing::ball(0.1, [0.0; 2], [1.0, 0.0]) };
        let mut game = Game::of([body, Thing::zone(1.0, [0.0; 2])]);
        ticks(50).take(2).for_each(|tick| game.play(tick, |_| ()));
        assert_eq!(game.kinds()[0], HitKind::Entered, "{early}");
        assert!(!game.kinds()[1..].contains(&HitKind::Entered));
    }
}

#[test]
fn a_ball_that_is_exactly_a_hundredth_deep_may_leave_with_no_hit() {
    let ball = Thing::ball(100.0, [0.0, 99.0], [0.0, 1.0]);
    let floor = Thing::fixed(Shape::Block([900.0; 2]), [0.0, -900.0]);
    assert_eq!(Game::of([ball, floor]).played(1, |_| ()).seen, []);
}

#[test]
fn a_ball_that_is_left_exactly_a_tenth_deep_is_struck_again_before_it_jams() {
    let ball = Thing::ball(10.0, [0.0, 9.0], [0.0, -1.0]);
    let floor = Thing::fixed(Shape::Block([900.0; 2]), [0.0, -900.0]);
    let game = Game::of([ball, floor]).played(1, |_| ());
    assert!(game.seen.len() == 2 && game.hits.jammed() == [0]);
}

#[test]
fn a_pair_has_left_once_either_body_stops_hitting_the_others_layer() {
    for side in 0..2 {
        let game = Game::of([Thing::zone(1.0, [0.0; 2]); 2]).played(1, |hit| {
            hit.pair()[side].layers[1] = 2;
        });
        assert_eq!(game.kinds(), [HitKind::Inside, HitKind::Left]);
    }
}
