//! Gaps that are not convex: drag, gravity, spin and hollow shapes.

use std::f64::consts::TAU;

use approx::assert_abs_diff_eq;
use proptest::prelude::*;

use super::*;
use crate::common::displays::Random;
use crate::common::first_overlap::first_overlap;
use crate::common::seeded;

#[track_caller]
fn assert_met_at(moment: f64, gap: impl Fn(f64) -> f64) {
    let (dt, is_hit) = first_cut(ticks(60).next().unwrap(), gap);
    assert_abs_diff_eq!(dt, moment, epsilon = NANOSECOND);
    assert!(is_hit);
}

#[test]
fn a_bullet_with_drag_passes_through_no_wall() {
    for (drag, width) in [(1.0, 0.02), (0.1, 0.001), (10.0, 0.002), (25.0, 0.000_5)] {
        let flown = |secs: f64| 900.0 / drag * (1.0 - f64::exp(-drag * secs));
        for place in 1..10_000 {
            let wall = width + flown(0.06) * f64::from(place) / 10_000.0;
            let gap = |secs| (wall + width / 2.0 - flown(secs)).abs() - width / 2.0;
            let hit = first_overlap(ticks(30).take(2), gap);
            let truly = -f64::ln(1.0 - wall * drag / 900.0) / drag;
            assert!(hit.is_some_and(|secs| (secs - truly).abs() < NANOSECOND), "{drag} {wall}");
        }
    }
}

#[test]
fn leaving_a_round_zone_is_a_contact() {
    let half_chord = f64::sqrt(0.5 * 0.5 - 0.45 * 0.45);
    assert_met_at((0.2 + half_chord) / 150.0, |dt| 0.5 - (-0.2 + 150.0 * dt).hypot(0.45));
    assert_met_at(2.0 / 900.0, |dt| 4.0 - (900.0 * dt).powi(2));
}

#[test]
fn a_car_that_starts_from_rest_crosses_a_line_on_time_however_near_it_is() {
    for distance in [1e-3, 1e-4, 1e-6, 1e-9, 0.0] {
        assert_met_at(f64::sqrt(distance / 5.0), |dt| distance - 5.0 * dt * dt);
    }
}

#[test]
fn a_ball_inside_a_ring_never_goes_into_the_wall() {
    let mut random = Random(1);
    for (speed, round) in [4.0, 40.0, 400.0].into_iter().flat_map(|s| PRECISIONS.map(|r| (s, r))) {
        for _ in 0..500 {
            let (sin, cos) = random.between(0.0, TAU).sin_cos();
            let (mut at, mut velocity) =
                ([random.between(0.0, 0.99), 0.0], [cos, sin].map(|v| speed * v));
            for tick in ticks(60).take(20) {
                let mut steps = tick.steps();
                while let Some(mut step) = steps.next_within(f64::INFINITY).unwrap() {
                    let after = |dt: f64| [0, 1].map(|axis| round(at[axis] + velocity[axis] * dt));
                    let gap = |[x, y]: [f64; 2]| 1.0 - x.hypot(y);
                    steps.end_at_contact(&mut step, |dt| gap(after(dt)));
                    at = after(step.dt());
                    assert!(gap(at) > -1e-6, "{} m at {speed} m/s", gap(at));
                    let outwards = at[0] * velocity[0] + at[1] * velocity[1];
                    if gap(at) < 0.0 && outwards > 0.0 {
                        velocity = [0, 1].map(|axis| velocity[axis] - 2.0 * outwards * at[axis]);
                    }
                }
            }
        }
    }
}

#[test]
fn a_flipper_hits_a_ball_at_the_exact_moment_on_whole_tick_steps() {
    let (length, touching, mut random) = (0.08, 0.0185, Random(2));
    for rate in [30, 60, 144] {
        for _ in 0..2_000 {
            let (distance, turn) = (random.between(0.03, length), random.between(0.0, 0.8));
            let bearing = turn + f64::asin(touching / distance);
            // Half of the flippers start from rest. The fastest make over half a turn in a tick.
            let spin = random.between(-60.0, 60.0).max(0.0);
            let spin_up = random.between(1e3, if rate == 30 { 4e3 } else { 1e4 });
            let gap = |secs: f64| {
                let (sin, cos) = (bearing - (spin + 0.5 * spin_up * secs) * secs).sin_cos();
                let (along, across) = (distance * cos, distance * sin);
                across.hypot(along - along.clamp(0.0, length)) - touching
            };
            let truly = (f64::sqrt(spin * spin + 2.0 * spin_up * turn) - spin) / spin_up;
            let hit = first_overlap(ticks(rate).take(9), gap);
            assert!(
                hit.is_some_and(|secs| (secs - truly).abs() < NANOSECOND),
                "{rate} {spin} {spin_up} {turn}"
            );
        }
    }
}

/// The distance from a point to a shape of this size that is centred on the origin.
const SHAPES: [fn([f64; 2], f64) -> f64; 5] = [
    |[x, y], size| x.hypot(y) - size,
    |[x, y], size| (x.abs() - 0.01 * size).max(y.abs() - size),
    // A hoop, and then the inside of a ring and of a box.
    |[x, y], size| (x.hypot(y) - size).abs() - 0.01 * size,
    |[x, y], size| 4.0 * size - x.hypot(y),
    |[x, y], size| 4.0 * size - x.abs().max(y.abs()),
];

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn no_overlap_that_brute_force_finds_comes_before_the_steps_end(
        (shape, precision, rate) in (0..SHAPES.len(), 0..2_usize, 20..145_u32),
        (size, from, aim) in (0.05..2.0, prop::array::uniform2(-2.5..2.5_f64), -0.7..0.7),
        (speed, drag, gravity) in (0.0..3.0, 0.01..20.0_f64, 0.0..300.0),
    ) {
        let (round, tick) = (PRECISIONS[precision], ticks(rate).next().unwrap());
        let (sin, cos) = f64::sin_cos((-from[1]).atan2(-from[0]) + aim);
        let gap = |dt: f64| {
            let dt = round(dt);
            let flown = 10.0_f64.powf(speed) * -f64::exp_m1(-drag * dt) / drag;
            let fallen = 0.5 * gravity * dt * dt;
            let at = [from[0] * size + cos * flown, from[1] * size + sin * flown - fallen];
            round(SHAPES[shape](at.map(round), size))
        };
        prop_assume!(gap(0.0) >= 0.0);
        let (dt, is_hit) = first_cut(tick, gap);
        prop_assert_eq!(is_hit, gap(dt) < 0.0);
        prop_assert!(is_hit || dt == tick.dt());
        // Rounding makes an `f32` gap flicker as it passes zero.
        let rounding = [0.0, 1e-6 * size][precision];
        let mut earlier = (0..2_000).map(|part| dt * f64::from(part) / 2_000.0);
        prop_assert_eq!(earlier.find(|&secs| gap(secs) < -rounding), None);
    }
}
