//! Steps that end at contacts: balls that bounce until they rest.

use steadystep::{Error, Rate, Stepper};

use crate::table::mix;

pub const RECORDED: u64 = 0x53db_1fa7_f716_edf5;

const GRAVITY: f32 = 9.81;

/// It is in `f32`, so that the search meets a gap that rounding has made uneven.
#[derive(Clone, Copy)]
struct Ball {
    height: f32,
    velocity: f32,
}

impl Ball {
    fn after(self, dt: f64) -> Self {
        let dt = dt as f32;
        let height = self.height + (self.velocity - 0.5 * GRAVITY * dt) * dt;
        Self { height, velocity: self.velocity - GRAVITY * dt }
    }
}

pub fn hash() -> Result<u64, Error> {
    let floor = 3.0;
    let mut balls = [3.01, 3.1, 3.4].map(|height| Ball { height, velocity: 0.0 });
    let (stepper, mut hash) = (Stepper::fixed(Rate::HZ_60), 0);
    for tick in (0..90).filter_map(|number| stepper.tick_at(number)) {
        let mut steps = tick.steps();
        while let Some(mut step) = steps.next_within(f64::INFINITY)? {
            for ball in balls {
                steps.end_at_contact(&mut step, |dt| (ball.after(dt).height - floor).into());
            }
            for ball in &mut balls {
                *ball = ball.after(step.dt());
                if ball.height < floor {
                    *ball = Ball { height: floor, velocity: 0.5 * ball.velocity.abs() };
                }
                hash = [step.dt(), ball.velocity.into()].into_iter().fold(hash, mix);
            }
        }
    }
    Ok(hash)
}
