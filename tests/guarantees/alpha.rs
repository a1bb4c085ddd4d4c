//! Alpha is the fraction of a tick that is owed, and `drawn_time` is the moment that it draws.

use super::check::{Verdict, check};
use super::game::{Outcome, Phase, period, play, rounding};
use super::program::{Call, Program};
use crate::common::ns;

fn is_the_fraction_owed(program: &Program) -> Verdict {
    // A picture that has reached the last tick's end may wait there for the next tick.
    let mut was_at_end = false;
    for event in play(program) {
        let (stepper, alpha) = (&event.after, event.after.alpha());
        let may_wait = was_at_end && !matches!(event.outcome, Outcome::Ticked(_));
        was_at_end = alpha == 1.0;
        if stepper.rate().is_none() {
            ensure!(alpha == 1.0, "a variable stepper's alpha is {alpha}");
        } else if alpha < 1.0 || (event.phase == Phase::AfterTicks && !may_wait) {
            let (drawn, owed) = (period(stepper).mul_f64(alpha), stepper.owed());
            ensure!(drawn.abs_diff(owed.min(period(stepper))) <= ns(2), "{alpha} of {owed:?}");
        }
    }
    Ok(())
}

fn draws_across_the_last_tick(program: &Program) -> Verdict {
    let (mut last_tick, mut slack) = (None, ns(2));
    for event in play(program) {
        // Alpha is 1 as soon as a tick is due, which is a little early.
        slack = slack.max(rounding(&event.after) + ns(1));
        let (alpha, drawn) = (event.after.alpha(), event.after.drawn_time());
        ensure!((0.0..=1.0).contains(&alpha), "alpha is {alpha}");
        match event.outcome {
            Outcome::Ticked(tick) => last_tick = Some(tick),
            _ if event.is_jump() => last_tick = None,
            _ => {}
        }
        if let Some(tick) = last_tick {
            let expected = tick.start() + (tick.end() - tick.start()).mul_f64(alpha);
            ensure!(drawn.abs_diff(expected) <= slack, "{drawn:?} is not {alpha} of {tick:?}");
        }
    }
    Ok(())
}

#[test]
fn alpha_is_the_fraction_of_a_tick_that_is_owed() {
    // After these calls, alpha may wait where it was.
    let may_wait = |call: Call| {
        call.is_stop() || call.is_steering() || matches!(call, Call::SetRate(_) | Call::TickOnce)
    };
    check(|program| program.keep(|call| !may_wait(call)), is_the_fraction_owed);
}

#[test]
fn drawn_time_is_as_far_through_the_last_tick_as_alpha_says() {
    check(|_| (), draws_across_the_last_tick);
}
