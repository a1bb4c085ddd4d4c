//! What `set_rate`, `seek` and `set_owed` change, and what they keep.

use std::time::Duration;

use super::check::{Verdict, check};
use super::game::{Event, period, play, rounding};
use super::program::{Call, Program};
use crate::common::{accounted, ns};

/// Checks each call on its own. A stop would take back some of what these calls leave owed, and
/// single ticks would count in it.
/// The property also gets the largest rounding so far, as a scale lasts until the next frame.
fn check_each_call(property: fn(&Event, Duration) -> Verdict) {
    let holds = |program: &Program| {
        let mut early = ns(0);
        play(program).iter().try_for_each(|event| {
            early = early.max(rounding(&event.before));
            property(event, early)
        })
    };
    check(|program| program.keep(|call| !call.is_stop() && call != Call::TickOnce), holds);
}

#[test]
fn a_new_rate_keeps_alpha_and_the_time_of_the_whole_ticks() {
    check_each_call(|Event { call, before, after, .. }, early| {
        let Call::SetRate(_) = call else { return Ok(()) };
        let (old, new, slack) = (period(before), period(after), early + ns(2));
        let (owed, dropped) = (after.owed(), after.dropped() - before.dropped());
        let lost = before.owed().saturating_sub(owed);
        ensure!(dropped.abs_diff(lost) <= ns(2), "{dropped:?} was dropped, not {lost:?}");
        let is_at_start = after.simulated().is_zero();
        if before.rate().is_none() {
            ensure!(owed.abs_diff(before.owed()) <= ns(1), "{owed:?} is owed");
            ensure!(after.alpha() == 1.0 || is_at_start, "alpha is {}", after.alpha());
        } else if is_at_start && old.mul_f64(before.alpha()) > before.owed() + ns(1) {
            // Alpha was waiting, but until the first tick there is no picture for it to keep.
        } else if before.alpha() < 1.0 {
            let change = (after.alpha() - before.alpha()).abs();
            ensure!(old.min(new).mul_f64(change) <= slack, "alpha changed by {change}");
        } else {
            let ticks = before.owed().div_duration_f64(old);
            let fitting = ticks.floor() * old.div_duration_f64(new);
            // On the edge of a whole number, a rounding decides.
            let edge = 0.01 + slack.div_duration_f64(old.min(new));
            if [ticks, fitting].iter().all(|it| (edge..1.0 - edge).contains(&it.fract())) {
                let expected = fitting.floor() + ticks.fract();
                let actual = owed.div_duration_f64(new);
                ensure!((actual - expected).abs() < 1e-3, "{actual} ticks owed, not {expected}");
            }
        }
        Ok(())
    });
}

#[test]
fn set_owed_sets_what_is_owed_and_drops_what_it_takes_away() {
    check_each_call(|Event { call, before, after, .. }, _| {
        let Call::SetOwed(owed) = *call else { return Ok(()) };
        ensure!(after.owed() == owed, "{:?} is owed", after.owed());
        let expected = accounted(before) + owed.saturating_sub(before.owed());
        ensure!(accounted(after).abs_diff(expected) <= ns(2), "{:?} is dropped", after.dropped());
        Ok(())
    });
}

fn seeks_to_the_tick(program: &Program) -> Verdict {
    for Event { call, before, after, hold, .. } in play(program) {
        let Call::Seek(by) = call else { continue };
        let tick = before.tick_at(before.ticks().saturating_add_signed(by)).unwrap();
        let place = (after.ticks(), after.simulated());
        ensure!(place == (tick.number(), tick.start()), "{place:?} is not at {tick:?}");
        ensure!(after.frozen_for() == Duration::ZERO, "a freeze outlasted the seek");
        if hold.is_none() {
            ensure!(after.owed() == before.owed(), "{:?} is owed", after.owed());
            let was_waiting = period(&before).mul_f64(before.alpha()) > before.owed();
            let change = period(&before).mul_f64((after.alpha() - before.alpha()).abs());
            ensure!(change <= ns(1) || was_waiting, "alpha is {}", after.alpha());
        }
    }
    Ok(())
}

#[test]
fn a_seek_goes_to_its_tick_keeps_what_is_owed_and_ends_every_freeze() {
    check(|_| (), seeks_to_the_tick);
}
