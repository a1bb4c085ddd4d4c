//! A hash of every bit of a game that is played with timestamped input, the same in every build.

use std::time::Duration;

use crate::random::Random;
use crate::table::mix;
use steadystep::{
    ButtonLatch, Cooldown, Error, EventQueue, LocalClock, Motion, MouseSum, Rate, Stepper,
};

/// Covers parts of ticks and their steps, shares of mouse movement, and real moments in both directions.
/// If this changes, so does every saved replay that uses them. That is a breaking change.
pub const RECORDED: u64 = 0xc0f0_c7aa_746c_9064;

pub fn hash() -> Result<u64, Error> {
    let mut stepper = Stepper::fixed(Rate::ratio(60_000, 1_001)?);
    let (mut events, mut trigger) = (EventQueue::<bool>::new(), ButtonLatch::new());
    let (mut mouse, mut clock) = (MouseSum::new(), LocalClock::new());
    let (mut gun, mut random) = (Cooldown::new(Rate::HZ_30), Random(28));
    let (mut now, mut numbers) = (Duration::ZERO, Vec::new());

    for frame in 0..1_000 {
        let delta = Duration::from_nanos(random.between(2e6, 4e7) as u64);
        let clicked_at = now + delta / 7 * (frame % 7);
        events.push(clicked_at, frame % 5 < 3).expect("ticks keep the queue short");
        mouse.add(random.between(-9.0, 9.0), random.between(-9.0, 9.0))?;
        now += delta;
        stepper.set_time_scale([1.0, 0.3, 1.7][frame as usize / 100 % 3])?;
        stepper.begin_frame_at(now);
        mouse.spread(&stepper);
        numbers.push(stepper.game_time_at(clicked_at).as_secs_f64());

        while let Some(tick) = stepper.next_tick() {
            if tick.number() % 41 == 7 {
                stepper.freeze(tick.end(), delta * 2);
            }
            let moments = [tick.start(), tick.end() + delta].map(|at| stepper.real_time_at(at));
            numbers.extend(moments.iter().flatten().map(Duration::as_secs_f64));
            while let Some(part) = events.next_part(tick, &stepper, |down| trigger.set(down)) {
                numbers.extend(mouse.take_for(part));
                let mut steps = part.steps();
                while let Some(step) = steps.next_for([Motion::from_speed(70.0, 1.0)])? {
                    numbers.extend([step.dt(), step.end().as_secs_f64()]);
                }
                let Some(local) = clock.advance(part, 0.7)? else { continue };
                let middle = (local.start() + local.end()) / 2;
                numbers.extend(local.part(middle..Duration::MAX).map(|half| half.dt()));
                if let Some(shot) = trigger.take().held().then(|| gun.fire(local)).flatten() {
                    gun.set_rate(Rate::hz(20 + frame % 11)?, local.start());
                    numbers.push(shot.age());
                }
            }
        }
    }
    Ok(numbers.into_iter().fold(0, mix))
}
