// "Spin": a flipper that starts from rest and speeds up, under a ball that lies still.

use super::*;

include!("kit.rs");
include!("../common/first_overlap.rs");

/// On whole-tick steps, every flip meets the ball at the true moment.
pub fn run() {
    let mut random = Random(1);
    for hz in [[30, 60, 144]; 500].concat() {
        let (distance, turn) = (random.f32(0.03, LENGTH), random.f32(0.05, 0.8));
        let ball = glam::Vec2::from_angle(turn + (TOUCHING / distance).asin()) * distance;
        let spin_up = random.f32(1e3, 1e4);
        let found = first_overlap(ticks(hz, 0.1), |secs| gap(ball.into(), spin_up, secs as f32));
        let truly = f64::from(2.0 * turn / spin_up).sqrt();
        assert!(found.is_some_and(|secs| (secs - truly).abs() < 1e-7), "{found:?}, not {truly}");
    }
}
