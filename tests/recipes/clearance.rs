// Clearance, for a game that can't look ahead.

use std::time::Duration;

use super::*;

include!("kit.rs");

const RADIUS: f64 = 0.028_575;

/// Rolls a ball at one that rests a metre away. Returns the cut's angle, and the steps taken.
fn cut(degrees: f64, speed: f64) -> (f64, u32) {
    let beside = (2.0 * RADIUS * degrees.to_radians().sin()) as f32;
    let gap = |short_by: f32| f64::from(short_by.hypot(beside)) - 2.0 * RADIUS;
    let (mut x, mut taken): (f32, u32) = (0.0, 0);
    let mut ahead = stepper().unwrap().preview(Duration::from_secs(1));
    while let Some(tick) = ahead.next_tick() {
        let mut steps = tick.steps();
        let balls = |x| [speed, 0.0].map(|speed| motion(speed, RADIUS, 0.5, gap(1.0 - x)));
        while let Some(step) = steps.next_for(balls(x)).unwrap() {
            x += speed as f32 * step.dt() as f32;
            taken += 1;
            if gap(1.0 - x) < 0.0 {
                return (f64::from(beside.atan2(1.0 - x)).to_degrees(), taken);
            }
        }
    }
    panic!("a cut of {degrees}° at {speed} m/s missed");
}

/// A cut is within the angle that the page claims, in few steps.
pub fn run() {
    let mut random = Random(1);
    for _ in 0..2_000 {
        let (degrees, speed) = (random.between(0.0, 85.0), random.between(1.5, 6.0));
        let (found, taken) = cut(degrees, speed);
        assert!((found - degrees).abs() < 0.4, "{found}°, not {degrees}°");
        // Steps of a quarter radius would number 130.
        assert!(taken < 100, "{taken} steps");
    }
}
