//! A game with clearance, spin, equal steps, timers, stops, seeking, saving and following.

use std::time::Duration;

use steadystep::{
    Cooldown, Error, Follower, History, Interpolate, Motion, Movement, Rate, Stepper, Timer,
    damping,
};

use crate::table::{MeasuredTable, Table, mix};

pub const RECORDED: u64 = 0xa8f6_2ad4_e87c_6931;

pub fn hash() -> Result<u64, Error> {
    let builder = Stepper::builder().rate(Rate::HZ_60).min_steps_per_tick(2);
    let mut stepper = builder.max_movement(Movement::Radii(1.0 / 64.0)).build()?;
    let (timer, mut gun) = (Timer::every(Rate::hz(7)?), Cooldown::new(Rate::ratio(850, 60)?));
    let (mut table, mut cue_ball) =
        (MeasuredTable::new(Table::breaking()), History::<f64, 16>::new());
    let (mut numbers, mut camera) = (Vec::new(), 0.0);
    let (mut follower, mut now) = (Follower::behind(Duration::from_millis(70)), Duration::ZERO);

    stepper.seek(1_000_000)?;
    for frame in 0..600_u64 {
        let delta = Duration::from_micros(5_000 + frame * frame % 9_000);
        stepper.begin_frame_with(delta);
        if frame > 500 {
            // With no jitter, so that a better `Follower` would still give the same time.
            now += delta;
            if frame % 5 == 1 {
                follower.observe(now, now + Duration::from_secs(16_672));
            }
            follower.time_at(now).into_iter().for_each(|target| _ = stepper.follow(target));
        }
        while let Some(tick) = stepper.next_tick() {
            let (mut steps, hits) = (tick.steps(), table.table().hits);
            let flipper = Motion::from_speed(0.1, 0.2).with_spin(-3.0, 0.1).with_acceleration(1.0);
            while let Some(step) = steps.next_for(table.bodies().chain([flipper]))? {
                table.advance(step.dt());
                cue_ball.insert(step.end(), table.table().balls[0].position[0]);
                numbers.extend([step.dt(), step.end().as_secs_f64()]);
            }
            numbers.extend(timer.due(tick).chain(gun.fire(tick)).map(|due| due.age()));
            if table.table().hits > hits {
                stepper.freeze(tick.start(), Duration::from_millis(9));
            }
        }
        let drawn = cue_ball.at(stepper.drawn_time()).unwrap_or(0.0);
        camera = camera.interpolate(&drawn, damping(0.1, delta.as_secs_f64()));
        numbers.extend([camera, stepper.partial_tick().map_or(0.0, |tick| tick.dt())]);
        match frame {
            200 => stepper.set_rate(Rate::ratio(60_000, 1_001)?),
            300 => stepper.restore(&stepper.save()),
            400 => stepper.hold_at(stepper.ticks() + 3),
            420 => stepper.hold_at(None),
            _ => {}
        }
    }
    Ok(numbers.into_iter().fold(table.table().checksum(), mix))
}
