//! A finish line, and a pocket in its place.

use super::Real;
use crate::common::displays::Random;
use crate::recipes::{allowed, ticks};

include!("printed/trigger.rs");

#[test]
fn the_finishing_time_is_the_distance_over_the_speed_at_any_rate() {
    let mut random = Random(1);
    for hz in [7, 30, 60, 144] {
        for _ in 0..50 {
            let (speed, line) =
                (random.between(20.0, 90.0) as Real, random.between(0.0, 20.0) as Real);
            let mut car = Car { x: 0.0, speed, finished: None };
            for tick in ticks(hz).take(2 * hz as usize) {
                drive(&mut car, line, tick).unwrap();
            }
            let error = car.finished.unwrap().as_secs_f64() - f64::from(line) / f64::from(speed);
            assert!(error.abs() < allowed::<Real>(5e-6, 2e-9), "{error} s at {hz} Hz");
            assert!((car.x - 2.0 * speed).abs() < 0.01, "the car drives on");
        }
    }
}

#[test]
fn a_car_that_ends_a_tick_on_the_line_finishes_then() {
    let mut car = Car { x: 0.0, speed: 64.0, finished: None };
    for tick in ticks(64).take(64) {
        drive(&mut car, 32.0, tick).unwrap();
    }
    assert!((car.finished.unwrap().as_secs_f64() - 0.5).abs() < allowed::<Real>(1e-7, 2e-9));
}

#[test]
fn a_ball_that_clips_a_pocket_between_two_ticks_drops() {
    let (mut random, radius) = (Random(2), 0.06);
    for _ in 0..500 {
        let (pocket, beside) = (random.between(0.1, 1.9), random.between(0.0, 0.0599));
        let gap = |x: Real| f64::from((x - pocket as Real).hypot(beside as Real) - radius as Real);
        let mut steps = ticks(10).next().unwrap().steps();
        let mut step = steps.next_within(f64::INFINITY).unwrap().unwrap();
        steps.end_at_contact(&mut step, |dt| gap(20.0 * dt as Real));

        let rim = pocket - f64::sqrt(radius * radius - beside * beside);
        assert!(gap(20.0 * step.dt() as Real) < 0.0);
        assert!((step.dt() - rim / 20.0).abs() < allowed::<Real>(1e-7, 1e-9));
    }
}
