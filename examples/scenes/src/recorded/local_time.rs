//! A hash of every bit of a game with local clocks, the same in every build.

use std::time::Duration;

use crate::table::mix;
use steadystep::{Cooldown, Error, History, LocalClock, Motion, Rate, Stepper, Timer};

/// Covers local ticks and their steps, a cooldown's setters, and teleports. If this changes, so
/// does every saved replay that uses them. That is a breaking change.
pub const RECORDED: u64 = 0x223a_8654_18bc_bd7a;

pub fn hash() -> Result<u64, Error> {
    let mut stepper = Stepper::fixed(Rate::ratio(60_000, 1_001)?).preview(Duration::from_secs(20));
    let (timer, mut gun) = (Timer::every(Rate::hz(7)?), Cooldown::new(Rate::HZ_30));
    let (mut clock, mut past, mut x) = (LocalClock::new(), History::<f64, 32>::new(), 0.0);
    let mut numbers = Vec::new();

    while let Some(game_tick) = stepper.next_tick() {
        let number = game_tick.number() as u32;
        let speed = f64::from(number * number % 23) / 9.0;
        let Some(tick) = clock.advance(game_tick, speed)? else { continue };
        let mut steps = tick.steps();
        while let Some(step) = steps.next_for([Motion::from_speed(70.0, 1.0)])? {
            x += 70.0 * step.dt();
            if x > 5.0 {
                x = 0.0;
                past.teleport(step.end(), x);
            } else {
                past.insert(step.end(), x);
            }
            numbers.extend([step.dt(), step.end().as_secs_f64()]);
        }

        gun.set_rate(Rate::ratio(600 + number % 17 * 151, 60)?, tick.start());
        while let Some(shot) = gun.fire(tick) {
            numbers.extend([shot.number() as f64, shot.age()]);
            if shot.number() % 30 == 29 {
                gun.set_ready(shot.at() + Duration::from_millis(700));
            }
        }
        numbers.extend(timer.due(tick).map(|due| due.age()));
        numbers.extend(past.at((tick.start() + tick.end()) / 2));
        numbers.extend([tick.number() as f64, gun.remaining(clock.now()).as_secs_f64()]);
    }
    Ok(numbers.into_iter().fold(0, mix))
}
