use std::time::Duration;
use steadystep::{Error, Tick};

struct Car { x: Real, speed: Real, finished: Option<Duration> }

fn drive(car: &mut Car, line: Real, tick: Tick) -> Result<(), Error> {
    let after = |car: &Car, dt: f64| car.x + car.speed * dt as Real;
    let mut steps = tick.steps();
    while let Some(mut step) = steps.next_within(f64::INFINITY)? {
        if car.finished.is_none() {
            steps.end_at_contact(&mut step, |dt| f64::from(line - after(car, dt)));
        }
        car.x = after(car, step.dt());
        if car.x > line {
            car.finished.get_or_insert(step.end());
        }
    }
    Ok(())
}
