//! Alpha is the fraction of a tick that is owed, and `drawn_time` is the moment that it draws.

use super::check::{Verdict, check};
use super::game::{Outcome, Phase, period, play};
use super::program::{Call, Program};

fn is_the_fraction_owed(program: &Program) -> Verdict {
    for event in play(program) {
        let (stepper, alpha) = (&event.after, event.after.alpha());
        if stepper.rate().is_none() {
            ensure!(alpha == 1.0, "a variable stepper's alpha is {alpha}");
        } else if alpha < 1.0 || event.phase == Phase::AfterTicks {
            let (drawn, owed) = (period(stepper).mul_f64(alpha), stepper.owed());
            ensure!(event.is_near(drawn, owed.min(period(stepper))), "{alpha} of {owed:?}");
        }
    }
    Ok(())
}

fn draws_across_the_last_tick(program: &Program) -> Verdict {
    let mut last_tick = None;
    for event in play(program) {
        let (alpha, drawn) = (event.after.alpha(), event.after.drawn_time());
        ensure!((0.0..=1.0).contains(&alpha), "alpha is {alpha}");
        if let Outcome::Ticked(tick) = event.outcome {
            last_tick = Some(tick);
        } else if event.is_jump() {
            last_tick = None;
        }
        if let Some(tick) = last_tick {
            let expected = tick.start() + (tick.end() - tick.start()).mul_f64(alpha);
            ensure!(event.is_near(drawn, expected), "{drawn:?} is not {alpha} of {tick:?}");
        }
    }
    Ok(())
}

/// Alpha is over the fraction that is owed only while it waits where it was.
fn is_that_fraction_or_waits(program: &Program) -> Verdict {
    for event in play(program).iter().filter(|event| event.after.rate().is_some()) {
        let (tick, alpha) = (period(&event.after), event.after.alpha());
        let (drawn, owed) = (tick.mul_f64(alpha), event.after.owed().min(tick));
        let may_be_ahead = match event.outcome {
            // The picture shows a single tick's end, and waits for no other tick.
            Outcome::Ticked(_) => event.after.is_paused(),
            // A save can hold a picture that waits on a tick's end.
            _ if event.call == Call::Restore => alpha == 1.0,
            _ => drawn <= tick.mul_f64(event.before.alpha()) + event.tolerance(),
        };
        // Single ticks that are waiting count as owed, but are not drawn yet.
        let may_be_behind = event.after.is_paused();
        let is_right = if drawn > owed { may_be_ahead } else { may_be_behind };
        ensure!(is_right || event.is_near(drawn, owed), "alpha is {alpha}, with {owed:?} owed");
    }
    Ok(())
}

#[test]
fn alpha_is_the_fraction_of_a_tick_that_is_owed() {
    use Call::{Freeze, Hold, Restore, SetOwed, SetRate, TickOnce};
    // These calls can leave less owed than has been drawn. The next test tries them.
    let may_wait = |call: Call| {
        call.is_steering()
            || matches!(call, Freeze(..) | Hold(_) | Restore | SetOwed(_) | SetRate(_) | TickOnce)
    };
    check(|program| program.keep(|call| !may_wait(call)), is_the_fraction_owed);
}

#[test]
fn alpha_is_more_than_that_only_while_it_waits_where_it_was() {
    check(|_| (), is_that_fraction_or_waits);
}

#[test]
fn drawn_time_is_as_far_through_the_last_tick_as_alpha_says() {
    check(|_| (), draws_across_the_last_tick);
}
