//! An enemy that is updated now and then, with an alarm and a history that is rolled back.

use std::time::Duration;

use steadystep::{Alarm, Error, History, LocalClock, Motion, Rate, Stepper};

use crate::table::mix;

pub const RECORDED: u64 = 0x3739_6177_43f2_0a8e;

pub fn hash() -> Result<u64, Error> {
    let mut stepper = Stepper::fixed(Rate::ratio(60_000, 1_001)?);
    let (mut updated_to, mut alarm) = (Duration::ZERO, Alarm::at(Duration::from_millis(70)));
    let (mut clock, mut past, mut x) = (LocalClock::new(), History::<f64, 32>::new(), 0.0);
    let mut numbers = Vec::new();

    for frame in 0..900_u64 {
        stepper.begin_frame_with(Duration::from_micros(5_000 + frame * frame % 9_000));
        while let Some(tick) = stepper.next_tick() {
            let is_awake = tick.number() * tick.number() % 11 < 2;
            let Some(long) = tick.since(updated_to).filter(|_| is_awake) else { continue };
            updated_to = long.end();

            let mut steps = long.steps();
            while let Some(step) = steps.next_for([Motion::from_speed(9.0, 1.0)])? {
                x += 9.0 * step.dt();
                past.insert(step.end(), x);
            }
            while let Some(due) = alarm.fire(long) {
                numbers.push(due.age());
                past.forget_after(due.at());
                alarm = Alarm::at(due.at() + Duration::from_micros(133_337));
            }
            clock.advance(long, 0.7)?;
            numbers.extend([x, clock.now().as_secs_f64()]);
        }
        numbers.extend(stepper.partial_tick().and_then(|tick| Some(tick.since(updated_to)?.dt())));
        numbers.extend(alarm.remaining(stepper.game_time()).map(|left| left.as_secs_f64()));
        numbers.extend(past.at(stepper.drawn_time()));
    }
    Ok(numbers.into_iter().fold(0, mix))
}
