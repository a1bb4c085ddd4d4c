use steadystep::{Error, Motion, Movement, Rate, Stepper};

fn stepper() -> Result<Stepper, Error> {
    Stepper::builder().rate(Rate::HZ_60).max_movement(Movement::Radii(1.0 / 80.0)).build()
}

fn motion(speed: f64, radius: f64, to_walls: f64, to_bodies: f64) -> Motion {
    Motion::from_speed(speed, radius).with_clearance(to_walls.min(to_bodies / 2.0))
}
