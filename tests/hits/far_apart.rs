//! While two bodies are too far apart to meet, `Hits` doesn't look at them.

use std::f64::consts::TAU;

use steadystep::Bounds;

use super::scripted::*;
use crate::common::*;

/// How often a gap that stays the same is measured.
fn looks(body: Scripted, other: impl Fn(f64) -> Bounds, gap: f64) -> usize {
    play([body, Scripted::solid(&other)], |_| gap).unwrap().gap_calls
}

#[test]
fn a_ball_that_passes_a_post_or_a_floor_is_not_looked_at_whatever_its_size_or_place() {
    for (radius, origin) in [(1e-3, 0.0), (0.1, 5_000.0), (50.0, -9.0)] {
        let ball = |t: f64| Bounds::around([origin + 40.0 * radius * t, origin], radius);
        let below = origin - 1.5 * radius;
        let post = |_| Bounds::around([origin + 20.0 * radius, below - radius], radius);
        let floor = |_| Bounds::between([f64::NEG_INFINITY; 2], [f64::INFINITY, below]);
        assert_eq!(looks(Scripted::solid(&ball), post, 0.5 * radius), 0);
        assert_eq!(looks(Scripted::solid(&ball), floor, 0.5 * radius), 0);
    }
}

#[test]
fn a_body_that_circles_far_from_a_post_is_not_looked_at() {
    for (orbit, radius, turns) in [(1.0, 0.05, 1.0), (0.01, 1e-4, 3.0), (30.0, 2.0, 40.0)] {
        for starts_at in [ms(0), ms(300)] {
            let moon = |t: f64| {
                let (sin, cos) = (turns * TAU * t).sin_cos();
                Bounds::around([orbit * (5.0 + cos), orbit * sin], radius)
            };
            let post = |_| Bounds::around([5.0 * orbit, 0.0], radius);
            let moon = Scripted { starts_at, ..Scripted::solid(&moon) };
            assert_eq!(looks(moon, post, orbit - 2.0 * radius), 0, "{orbit} {starts_at:?}");
        }
    }
}

#[test]
fn a_ball_that_is_lobbed_high_over_a_post_is_not_looked_at() {
    for (scale, from) in [(0.01, 0.0), (1.0, 0.0), (1.0, 900.0), (100.0, 0.0)] {
        let at = |x: f64, y: f64| Bounds::around([from + scale * x, scale * y], scale * 0.01);
        let ball = |t: f64| at(10.0 * t, 20.0 * t * (1.0 - t));
        assert_eq!(looks(Scripted::solid(&ball), |_| at(5.0, 0.0), 3.0 * scale), 0);
    }
}

#[test]
fn a_post_that_is_out_of_a_spinning_blades_reach_is_not_looked_at() {
    // The clearance is in lengths of the blade.
    for (spin, clearance) in [(0.01, 0.1), (0.5, 0.6), (9_000.0, 2.5)] {
        for length in [0.01, 1.0, 100.0] {
            let blade = |_| Bounds::around([0.0; 2], 0.5 * length);
            let blade = Scripted { spin, ..Scripted::solid(&blade) };
            let post = |_| Bounds::around([(1.5 + clearance) * length, 0.0], length);
            assert_eq!(looks(blade, post, clearance * length), 0, "{spin} {length}");
        }
    }
}

#[test]
fn a_ball_that_is_far_from_the_walls_around_it_is_looked_at_only_twice() {
    // The room may travel too, as a train does.
    for (size, train) in [(0.01, 0.0), (1.0, 0.0), (1.0, 300.0), (1.0, -300.0)] {
        for starts_at in [ms(0), ms(990)] {
            let late = starts_at.as_secs_f64();
            let ball = |t: f64| Bounds::around([train * (t + late) + 0.1 * size * t], 0.01 * size);
            let room = |t: f64| Bounds::around([train * t], size);
            let ball = Scripted { starts_at, ..Scripted::solid(&ball) };
            let played = play([ball, Scripted::solid(&room)], |t| size * (0.99 - 0.1 * t));
            assert!(played.unwrap().gap_calls <= 2, "{size} {train} {starts_at:?}");
        }
    }
}

#[test]
fn a_body_that_has_not_started_is_not_looked_at() {
    let bounds = |t| Bounds::around([t], 1.0);
    assert_eq!(looks(Scripted { starts_at: secs(2), ..Scripted::solid(&bounds) }, bounds, -1.0), 0);
}

#[test]
fn a_blade_that_starts_late_reaches_only_as_far_as_it_turns_in_the_rest_of_the_tick() {
    let blade = |_| Bounds::around([0.0; 2], 0.5);
    let blade = Scripted { spin: 50.0, starts_at: ms(990), ..Scripted::solid(&blade) };
    assert_eq!(looks(blade, |_| Bounds::around([2.1, 0.0], 1.0), 0.6), 0);
    assert!(looks(blade, |_| Bounds::around([0.0; 2], 3.0), 2.0) <= 2);
}
