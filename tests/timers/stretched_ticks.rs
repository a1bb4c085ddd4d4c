//! A tick from `since` is exact to the nanosecond.

use steadystep::{LocalClock, Tick};

use crate::common::things::ticks;
use crate::common::*;

#[test]
fn a_local_clock_that_skips_ticks_keeps_to_game_time() {
    for period in 2..6 {
        let (mut clock, mut updated) = (LocalClock::new(), ms(0));
        for tick in ticks(60).take(300).filter(|tick| tick.number() % period != 1) {
            let local = clock.advance(tick.since(updated).unwrap(), 1.0).unwrap().unwrap();
            assert_eq!(local.end(), tick.end());
            updated = tick.end();
        }
    }
}

#[test]
fn a_step_of_a_stretched_tick_ends_at_the_nearest_nanosecond() {
    for tick in ticks(60).skip(1).take(3) {
        for secs in [1e-3 - 0.4e-9, 1e-3 + 0.4e-9] {
            let step = tick.since(ms(2)).unwrap().steps().next_within(secs).unwrap().unwrap();
            assert_eq!(step.end(), ms(3));
        }
    }
}

#[test]
fn a_resting_body_takes_the_same_steps_in_a_stretched_partial_tick_as_in_the_whole_one() {
    let first_steps = |tick: Tick| {
        let mut steps = tick.since(ms(30)).unwrap().steps();
        [(); 3].map(|()| {
            let mut step = steps.next_within(f64::INFINITY).unwrap().unwrap();
            steps.end_at_contact(&mut step, |dt| -dt * dt);
            step.end()
        })
    };
    let mut stepper = started(fixed(60));
    frame(&mut stepper, ms(205));
    let whole = stepper.tick_at(stepper.ticks()).unwrap();
    assert_eq!(first_steps(stepper.partial_tick().unwrap()), first_steps(whole));
}
