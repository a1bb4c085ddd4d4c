//! A pool break on shared steps.

use std::time::Duration;

use steadystep::{Body, Error, Motion, Movement, Rate, Stepper};

use crate::table::{RADIUS, Table, mix};

pub const RECORDED: u64 = 0x84a2_cd3c_fd5b_d143;

pub fn hash() -> Result<u64, Error> {
    let (mut table, mut hash) = (Table::breaking(), 0);
    let mut stepper = Stepper::fixed(Rate::HZ_60);
    while !table.is_at_rest() {
        stepper.begin_frame_with(Duration::from_micros(6_944));
        while let Some(tick) = stepper.next_tick() {
            let mut steps = tick.steps();
            while let Some(step) = steps.next_for(&table.balls[..])? {
                table.advance(step.dt());
                hash = other_limits(&table)?.into_iter().fold(mix(hash, step.dt()), mix);
            }
        }
    }
    Ok(hash ^ table.checksum())
}

/// The arithmetic that the break itself doesn't use: columns, and acceleration.
fn other_limits(table: &Table) -> Result<[f64; 3], Error> {
    let quarter = Movement::default();
    let [x, y] = [0, 1].map(|axis| table.balls.map(|ball| ball.velocity[axis]));
    let [x_f32, y_f32] = [x, y].map(|column| column.map(|value| value as f32));
    let falling = table.balls.map(|ball| {
        Motion::from_speed_squared(ball.speed_squared(), RADIUS).with_acceleration(9.81)
    });
    Ok([
        quarter.limit_columns([&x, &y], &[RADIUS; 16])?,
        quarter.limit_columns([&x_f32, &y_f32], &[RADIUS as f32; 16])?,
        quarter.limit(falling)?,
    ])
}
