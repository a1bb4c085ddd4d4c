//! Bodies that grow, blink, spin or change within their bounds, and gaps at the edge of what is a hit.

use std::f64::consts::TAU;

use steadystep::{Bounds, Error, HitKind};

use super::scripted::*;
use crate::common::displays::Random;
use crate::common::things::{Game, Seen, Shape, Thing};
use crate::common::*;

fn unit_box(_: f64) -> Bounds {
    Bounds::around([0.0; 2], 0.5)
}

#[test]
fn an_axis_that_is_left_out_is_zero() {
    assert_eq!(Bounds::around([1.0], 0.5), Bounds::between([0.5, 0.0, 0.0], [1.5, 0.0, 0.0]));
}

#[test]
fn a_bullet_meets_a_speck_along_any_axis() {
    for axis in 0..3 {
        let at = |x: f64| Bounds::around([0, 1, 2].map(|a| if a == axis { x } else { 0.0 }), 0.01);
        let (bullet, speck) = (|t: f64| at(900.0 * t), |_| at(270.02));
        let pair = [Scripted::ghost(&bullet), Scripted::ghost(&speck)];
        assert_first_hit_at(0.3, pair, |t| (900.0 * t - 270.02).abs() - 0.02);
    }
}

#[test]
fn a_piston_that_grows_at_only_one_end_strikes_a_wall() {
    for side in [-1.0, 1.0] {
        let piston = |t: f64| Bounds::between([0.0], [side * (1.0 + t)]);
        let wall = |_| Bounds::between([side * 1.5], [side * 3.0]);
        assert_first_hit_at(0.5, [Scripted::solid(&piston), Scripted::solid(&wall)], |t| 0.5 - t);
    }
}

#[test]
fn a_ball_that_ends_the_tick_where_it_began_strikes_what_is_on_its_way() {
    let height = |t: f64| 4.0 * t * (1.0 - t);
    let (ball, roof) = (|t| Bounds::around([height(t)], 0.25), |_| Bounds::between([1.0], [2.0]));
    let pair = [Scripted::solid(&ball), Scripted::solid(&roof)];
    assert_first_hit_at(0.25, pair, |t| 0.75 - height(t));
}

#[test]
fn a_body_hits_nothing_while_its_layers_are_off() {
    // It would cross the zone from 0.4 s to 0.45 s. In the first case it is back for the tick's end.
    for (off, is_hit) in
        [(0.3..0.7, false), (0.39..9.0, false), (0.1..0.39, true), (0.5..9.0, true)]
    {
        let hits = |t| u32::from(!off.contains(&t));
        let body = |t: f64| Bounds::around([t], 0.0125).layers(1, hits(t));
        let zone = |_| Bounds::around([0.425], 0.0125);
        let pair = [Scripted::ghost(&body), Scripted::ghost(&zone)];
        let hits = play(pair, |t| (t - 0.425).abs() - 0.025).unwrap().hits;
        let expected = [(HitKind::Entered, 0.4), (HitKind::Left, 0.45)];
        assert_eq!(hits, expected[..if is_hit { 2 } else { 0 }], "{off:?}");
    }
}

#[test]
fn a_blade_meets_a_speck_at_its_tip_however_late_in_the_tick_it_starts() {
    for (length, millis) in [(0.01, 0), (1.0, 0), (100.0, 0), (1.0, 900), (100.0, 990)] {
        // It makes one turn in the rest of the tick, about one of its ends.
        let spin = TAU / (1.0 - ms(millis).as_secs_f64());
        let blade = |_| Bounds::around([0.0; 2], length);
        let blade = Scripted { spin, starts_at: ms(millis), ..Scripted::ghost(&blade) };
        for angle in [1.0, 3.0, 5.0_f64] {
            let speck = |_| Bounds::around([length * angle.cos(), length * angle.sin()], 0.0);
            let gap = |t: f64| length * ((spin * t - angle).abs() - 0.001);
            let exact = ms(millis).as_secs_f64() + (angle - 0.001) / spin;
            assert_first_hit_at(exact, [blade, Scripted::ghost(&speck)], gap);
        }
    }
}

#[test]
fn a_shock_wave_that_spreads_within_its_bounds_meets_a_speck() {
    let (wave, speck) = (|_| Bounds::around([0.0; 2], 200.0), |_| Bounds::around([21.0, 0.0], 1.0));
    let pair = [Scripted::ghost(&wave), Scripted::ghost(&speck)];
    assert_first_hit_at(0.1, pair, |t| (200.0 * t - 21.0).abs() - 1.0);
}

#[test]
fn a_gap_of_zero_is_no_overlap() {
    let pair = [Scripted::ghost(&unit_box); 2];
    assert_eq!(play(pair, |_| 0.0).unwrap().hits, []);
    let hits = play(pair, |t| (t - 0.5).min(0.0)).unwrap().hits;
    assert_eq!(hits, [(HitKind::Inside, 0.0), (HitKind::Left, 0.5)]);
}

#[test]
fn flush_f32_boxes_overlap_whenever_their_gap_says_so() {
    let (mut random, mut overlaps) = (Random(1), 0);
    for case in 0..3_000 {
        let [a, a_half, b_half] = [(-9.0, 9.0), (0.1, 9.0), (0.1, 9.0)]
            .map(|(least, most)| random.between(least, most) as f32);
        let b = a + (a_half + b_half) * if case % 2 == 0 { 1.0 } else { -1.0 };
        let gap = (b - a).abs() - a_half - b_half;
        let height = if case % 3 == 0 { f32::INFINITY } else { 1.0 };
        let block = |x: f32, half: f32| Bounds::between([x - half, 0.0], [x + half, height]);
        let (first, second) = (|_| block(a, a_half), |_| block(b, b_half));
        let pair = [Scripted::ghost(&first), Scripted::ghost(&second)];
        let hits = play(pair, |_| gap.into()).unwrap().hits.len();
        assert_eq!(hits, usize::from(gap < 0.0), "{a} {a_half} {b} {b_half}");
        overlaps += hits;
    }
    assert!(overlaps > 300);
}

#[test]
fn a_gap_that_is_nan_only_in_the_middle_of_the_tick_is_an_error() {
    let ball = |t: f64| Bounds::around([4.0 * t - 2.0, 0.0], 0.1);
    for width in [0.1, 0.2, 0.3, 0.4] {
        let gap = |t: f64| {
            let from_middle = (t - 0.5).abs();
            if from_middle < width && from_middle > 0.0 { f64::NAN } else { 0.01 }
        };
        let played = play([Scripted::solid(&ball), Scripted::solid(&unit_box)], gap);
        assert!(matches!(played, Err(Error::Gap { indices: [0, 1], .. })));
    }
}

#[test]
fn bounds_that_are_wholly_at_infinity_are_an_error() {
    for x in [f64::INFINITY, f64::NEG_INFINITY] {
        let lost = |_| Bounds::around([x, 0.0], 1.0);
        let played = play([Scripted::solid(&unit_box), Scripted::solid(&lost)], |_| 1.0);
        assert!(matches!(played, Err(Error::Bounds { index: 1, .. })));
    }
}

#[test]
fn a_graze_is_found_though_the_gap_is_infinite_at_the_end_of_the_tick() {
    let ball = |t: f64| Bounds::around([t - 0.11, 0.0], 0.01);
    let gap = |t: f64| if t < 0.9 { (t - 0.11).abs() - 0.01 } else { f64::INFINITY };
    assert_first_hit_at(0.1, [Scripted::ghost(&ball), Scripted::ghost(&unit_box)], gap);
}

/// Turns the rod, which is the first thing, at its hit with the last. That shows only in its gap.
fn with_a_rod_that_turns(is_ghost: bool, [ball, key]: [Thing; 2]) -> Vec<Seen> {
    let rod = Thing { is_ghost, ..Thing::fixed(Shape::Rod(3.0, 0.1), [0.0; 2]) };
    let game = Game::of([rod, ball, key]).played(1, |hit| {
        if hit.indices() == [0, 2] {
            let [rod, key] = hit.pair();
            (rod.angle, key.life) = (TAU / 4.0, 0.0);
        }
    });
    game.seen.into_iter().filter(|seen| seen.indices == [0, 1]).collect()
}

#[test]
fn a_ball_does_not_strike_a_rod_that_has_turned_out_of_its_way() {
    let balls = [[2.0, 1.0], [-2.0, 0.3]].map(|at| Thing::ball(0.1, at, [0.0, -100.0]));
    assert_eq!(with_a_rod_that_turns(false, balls), []);
}

#[test]
fn a_ball_does_not_leave_a_beam_that_has_turned_to_follow_it() {
    let balls = [[0.0; 2], [-2.0, 0.3]].map(|at| Thing::ball(0.1, at, [0.0, -100.0]));
    let inside = Seen { kind: HitKind::Inside, secs: 0.0, indices: [0, 1] };
    assert_eq!(with_a_rod_that_turns(true, balls), [inside]);
}

#[test]
fn f32_bodies_that_are_parting_from_a_touch_are_not_struck_for_a_rounding() {
    // An `f32` holds this place to about 6e-5. The gap stands still at first, as an `f32` one does.
    let (ball, post) = (|t| Bounds::around([1e3 + t], 1.0), |_| Bounds::around([998.0], 1.0));
    for (dip, is_struck) in [(6e-5, false), (5e-3, true)] {
        let gap = |t: f64| if t < 1e-6 { 0.0 } else { (t - 0.05).max(-dip) };
        let hits = play([Scripted::solid(&ball), Scripted::solid(&post)], gap).unwrap().hits;
        assert_eq!(!hits.is_empty(), is_struck, "{dip}");
    }
}

#[test]
fn f32_bodies_that_start_apart_are_struck_however_lightly_they_graze() {
    let (ball, post) = (|t| Bounds::around([1e3 + t], 2.0), |_| Bounds::around([998.0], 2.0));
    // The gap stands still at first, as an `f32` one does, and then dips by less than a rounding.
    let gap = |t: f64| 0.02 * (t.max(1e-6) - 0.05).abs() - 6e-5;
    assert_first_hit_at(0.047, [Scripted::solid(&ball), Scripted::solid(&post)], gap);
}
