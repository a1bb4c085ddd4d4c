//! Clearance, for a game that can't look ahead.

use super::Real;
use crate::common::displays::Random;
use crate::common::secs;

include!("printed/clearance.rs");

const RADIUS: f64 = 0.028_575;

/// Rolls a ball at one that rests a metre away. Returns the cut's angle, and the steps taken.
fn cut(degrees: f64, speed: f64) -> (f64, u32) {
    let beside = (2.0 * RADIUS * degrees.to_radians().sin()) as Real;
    let gap = |short_by: Real| f64::from(short_by.hypot(beside)) - 2.0 * RADIUS;
    let (mut x, mut taken): (Real, u32) = (0.0, 0);
    let mut ahead = stepper().unwrap().preview(secs(1));
    while let Some(tick) = ahead.next_tick() {
        let mut steps = tick.steps();
        let balls = |x| [speed, 0.0].map(|speed| motion(speed, RADIUS, 0.5, gap(1.0 - x)));
        while let Some(step) = steps.next_for(balls(x)).unwrap() {
            x += speed as Real * step.dt() as Real;
            taken += 1;
            if gap(1.0 - x) < 0.0 {
                return (f64::from(beside.atan2(1.0 - x)).to_degrees(), taken);
            }
        }
    }
    panic!("a cut of {degrees}° at {speed} m/s missed");
}

#[test]
fn a_cut_is_within_the_angle_that_the_manual_claims_in_few_steps() {
    let mut random = Random(1);
    for _ in 0..2_000 {
        let (degrees, speed) = (random.between(0.0, 85.0), random.between(1.5, 6.0));
        let (found, taken) = cut(degrees, speed);
        assert!((found - degrees).abs() < 0.4, "{found}°, not {degrees}°");
        // Steps of a quarter radius would number 130.
        assert!(taken < 100, "{taken} steps");
    }
}
