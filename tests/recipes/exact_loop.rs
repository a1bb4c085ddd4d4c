//! The loop that the page opens with.

use super::Real;
use crate::common::displays::Random;
use crate::recipes::{allowed, ticks};

include!("printed/exact_loop.rs");

const DIAMETER: f64 = 2.0 * RADIUS as f64;

fn ball(x: f64, y: f64, vx: f64) -> Ball {
    Ball { x: x as Real, y: y as Real, vx: vx as Real, vy: 0.0 }
}

fn played<const N: usize>(mut balls: [Ball; N], hz: u32) -> [Ball; N] {
    for tick in ticks(hz).take(hz as usize / 2) {
        simulate(&mut balls, tick).unwrap();
    }
    balls
}

/// The degrees by which a struck ball's course differs from the line between the centres.
fn error_of_cut(degrees: f64, speed: f64, hz: u32) -> f64 {
    let offset = DIAMETER * degrees.to_radians().sin();
    let [_, struck] = played([ball(0.5, 0.6, speed), ball(1.0, 0.6 + offset, 0.0)], hz);
    (f64::from(struck.vy.atan2(struck.vx)).to_degrees() - degrees).abs()
}

#[test]
fn a_cut_goes_where_it_was_aimed_at_any_speed_and_rate() {
    let mut random = Random(1);
    let half_ball_hits = [2.04, 2.06, 2.12].map(|speed| (30.0, speed));
    let others = (0..300).map(|_| (random.between(-70.0, 70.0), random.between(1.5, 6.0)));
    for (degrees, speed) in half_ball_hits.into_iter().chain(others) {
        for hz in [10, 60, 144] {
            let error = error_of_cut(degrees, speed, hz);
            assert!(error < allowed::<Real>(0.01, 1e-5), "{error} of {degrees}° at {speed} m/s");
        }
    }
}

#[test]
fn balls_that_graze_between_two_ticks_hit() {
    let mut random = Random(2);
    for _ in 0..500 {
        let (offset, speed) = (DIAMETER * random.between(0.9, 0.9999), random.between(2.0, 200.0));
        let [a, b] = played([ball(0.0, 0.0, speed), ball(1.0, offset, -speed)], 60);
        assert!(a.vy < 0.0 && b.vy > 0.0, "{offset} m apart at {speed} m/s");
    }
}

#[test]
fn a_knock_passes_along_touching_balls_in_any_order() {
    let mut random = Random(3);
    for start in std::iter::once(0.25).chain((0..100).map(|_| random.between(0.1, 1.0))) {
        let row = [ball(0.0, 0.0, 8.0), ball(start, 0.0, 0.0), ball(start + DIAMETER, 0.0, 0.0)];
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            for (index, ball) in order.into_iter().zip(played(order.map(|index| row[index]), 60)) {
                let (x, vx) =
                    [(start - DIAMETER, 0.0), (start, 0.0), (4.0 + 2.0 * DIAMETER, 8.0)][index];
                assert!((ball.vx - vx).abs() < 1e-4, "from {start}, in the order {order:?}");
                assert!(
                    (f64::from(ball.x) - x).abs() < 1e-4,
                    "from {start}, in the order {order:?}"
                );
            }
        }
    }
}
