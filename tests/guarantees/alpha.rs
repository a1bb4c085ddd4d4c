//! Alpha is the fraction of a tick that is owed, and `drawn_time` is the moment that it draws.

use super::check::{Verdict, check};
use super::game::{Outcome, Phase, period, play, rounding};
use super::program::{Call, Program};
use crate::common::ns;

fn is_the_fraction_owed(program: &Program) -> Verdict {
    let mut early = ns(2);
    for event in play(program) {
        let (stepper, alpha) = (&event.after, event.after.alpha());
        early = early.max(rounding(stepper) + ns(1));
        if stepper.rate().is_none() {
            ensure!(alpha == 1.0, "a variable stepper's alpha is {alpha}");
        } else if alpha < 1.0 || event.phase == Phase::AfterTicks {
            let (drawn, owed) = (period(stepper).mul_f64(alpha), stepper.owed());
            // Alpha is 1 as soon as a tick is due, which is a little early.
            let slack = if alpha < 1.0 { ns(2) } else { early };
            ensure!(drawn.abs_diff(owed.min(period(stepper))) <= slack, "{alpha} of {owed:?}");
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
            // After a change to a faster rate, alpha crosses the longer tick that came before.
            let stretch = (tick.dt() / period(&event.after).as_secs_f64()).clamp(1.0, 1e3);
            let slack = slack.mul_f64(stretch);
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
        let moves_time = matches!(call, Call::SetRate(_) | Call::SetOwed(_) | Call::Restore);
        call.is_stop() || call.is_steering() || moves_time || call == Call::TickOnce
    };
    check(|program| program.keep(|call| !may_wait(call)), is_the_fraction_owed);
}

#[test]
fn drawn_time_is_as_far_through_the_last_tick_as_alpha_says() {
    check(|_| (), draws_across_the_last_tick);
}
