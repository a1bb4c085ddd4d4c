// "End a step at a contact".

use super::*;

include!("kit.rs");

/// The finishing time is the closed form's, at any rate.
pub fn run() {
    let mut random = Random(1);
    for hz in [RATES; 50].concat() {
        let (speed, line) = (random.between(20.0, 900.0), random.between(0.0, 20.0));
        let mut car = Car { x: 0.0, speed, finished: None };
        ticks(hz, 2.0).for_each(|tick| coast(&mut car, line, tick).unwrap());

        let truly = -f64::ln(1.0 - DRAG * line / speed) / DRAG;
        let error = car.finished.unwrap().as_secs_f64() - truly;
        assert!(error.abs() < 2e-9, "{error} s at {hz} Hz");
        assert!((car.speed - speed * f64::exp(-2.0 * DRAG)).abs() < 1e-6, "the car coasts on");
    }
}
