//! Each occurrence of a timer, and each shot of a held gun, is in exactly one tick, through any
//! pauses, stops, limits and changes of rate or scale.

use std::time::Duration;

use steadystep::{Cooldown, Rate, Timer};

use super::check::{Verdict, check};
use super::game::{Outcome, play};
use super::program::{Call, Program};
use crate::common::{ns, us};

/// The time of an occurrence at 850 a minute, to the nearest nanosecond.
fn time_of(number: u64) -> Duration {
    ns((number * 60_000_000_000 + 425) / 850)
}

fn each_occurrence_comes_once(program: &Program) -> Verdict {
    let rate = Rate::ratio(850, 60).unwrap();
    let (timer, mut gun, mut count) = (Timer::every(rate), Cooldown::new(rate), 0);
    for event in play(program) {
        let Outcome::Ticked(tick) = event.outcome else { continue };
        let mut expected = Vec::new();
        // An occurrence under a microsecond before a tick's end belongs to the next tick.
        while time_of(count) + us(1) <= tick.end() {
            expected.push((count, time_of(count)));
            count += 1;
        }
        let due: Vec<_> = timer.due(tick).map(|it| (it.number(), it.at())).collect();
        let shots = std::iter::from_fn(|| gun.fire(tick));
        let shots: Vec<_> = shots.map(|it| (it.number(), it.at())).collect();
        ensure!(due == expected && shots == expected, "{due:?} and {shots:?}, not {expected:?}");
    }
    Ok(())
}

#[test]
fn timers_and_cooldowns_keep_their_beat_whatever_the_stepper_does() {
    let is_jump = |call| matches!(call, Call::Seek(_) | Call::Restore | Call::Follow);
    check(|program| program.keep(|call| !is_jump(call)), each_occurrence_comes_once);
}
