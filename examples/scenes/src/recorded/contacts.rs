//! Steps that end at contacts: a pool break on shared steps, and balls that bounce until they rest
//! on steps for each body.

use steadystep::{BodySteps, Error, LookAhead, Motion, Rate, Stepper};

use crate::table::{Table, mix, play_out};

pub const RECORDED: u64 = 0x1b61_3618_369d_8ce6;

const GRAVITY: f32 = 9.81;

pub fn hash() -> Result<u64, Error> {
    let (table, steps) = play_out(Table::breaking())?;
    Ok(mix(table.checksum(), steps.into()) ^ bounces()?)
}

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

fn bounces() -> Result<u64, Error> {
    let floor = 3.0;
    let mut balls = [3.01, 3.1, 3.4].map(|height| Ball { height, velocity: 0.0 });
    let (stepper, mut steps, mut hash) = (Stepper::fixed(Rate::HZ_60), BodySteps::new(), 0);
    for tick in (0..90).filter_map(|number| stepper.tick_at(number)) {
        steps.begin(tick, balls.len());
        while let Some(step) = steps.next_to_contact(
            |index| Motion::from_speed(balls[index].velocity.abs().into(), 0.1),
            |ahead: &mut LookAhead| {
                let ball = balls[ahead.body()];
                ahead.end_at_contact(|dt| (ball.after(dt).height - floor).into());
            },
        )? {
            let ball = &mut balls[step.body()];
            *ball = ball.after(step.dt());
            if ball.height < floor {
                *ball = Ball { height: floor, velocity: 0.5 * ball.velocity.abs() };
            }
            hash = [step.dt(), ball.velocity.into()].into_iter().fold(hash, mix);
        }
    }
    Ok(hash)
}
