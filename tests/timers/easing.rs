//! The manual's eased camera.

use crate::common::*;
use steadystep::{Interpolate, Interpolated, damping};

#[test]
fn a_camera_eased_in_ticks_trails_a_car_by_one_gap_at_any_frame_rate() {
    // Each tick adds 20 px to the gap, and then keeps this much of it.
    let kept = 0.5_f64.powf(1.0 / 60.0 / 0.07);
    let steady_gap = 20.0 * kept / (1.0 - kept);
    for fps in [30, 45, 60, 144] {
        let mut stepper = started(fixed(60));
        let (mut car, mut camera) = (Interpolated::new(0.0), Interpolated::new(0.0));
        for frame in 1..=3 * fps {
            stepper.begin_frame_at(secs(1) * frame / fps);
            while let Some(tick) = stepper.next_tick() {
                car.push(car.current() + 1_200.0 * tick.dt());
                camera.push(camera.current().interpolate(car.current(), damping(0.07, tick.dt())));
            }
            if frame > 2 * fps {
                let gap = car.at(stepper.alpha()) - camera.at(stepper.alpha());
                approx::assert_abs_diff_eq!(gap, steady_gap, epsilon = 1e-3);
            }
        }
    }
}
