//! What `set_rate`, `seek` and `set_owed` change, and what they keep.

use std::time::Duration;

use super::check::{Verdict, check_call};
use super::game::{Event, period, play};
use super::program::{Call, Program};
use crate::common::accounted;

/// Checks each call on its own. A stop would take back some of what these calls leave owed, and
/// single ticks would count in it.
fn check_each_call(is_call: fn(Call) -> bool, property: fn(&Event) -> Verdict) {
    check_call(
        is_call,
        |program| program.keep(|call| !call.is_stop() && call != Call::TickOnce),
        |program| play(program).iter().filter(|event| is_call(event.call)).try_for_each(property),
    );
}

#[test]
fn a_new_rate_keeps_alpha_and_the_time_of_the_whole_ticks() {
    check_each_call(
        |call| matches!(call, Call::SetRate(_)),
        |event| {
            let Event { before, after, .. } = event;
            let (old, new, slack) = (period(before), period(after), event.tolerance());
            let (owed, dropped) = (after.owed(), after.dropped() - before.dropped());
            let lost = before.owed().saturating_sub(owed);
            ensure!(event.is_near(dropped, lost), "{dropped:?} was dropped, not {lost:?}");
            let is_at_start = after.simulated().is_zero();
            if before.rate().is_none() {
                ensure!(event.is_near(owed, before.owed()), "{owed:?} is owed");
                ensure!(after.alpha() == 1.0 || is_at_start, "alpha is {}", after.alpha());
            } else if before.drawn_time().is_zero() && old.mul_f64(before.alpha()) > before.owed() {
                // Alpha was waiting, but the picture is still on zero, which any lower alpha shows too.
                ensure!(after.drawn_time().is_zero(), "the picture moved");
            } else if before.alpha() < 1.0 {
                let change = (after.alpha() - before.alpha()).abs();
                ensure!(old.min(new).mul_f64(change) <= slack, "alpha changed by {change}");
            } else {
                let [old_hz, new_hz] = [before, after].map(|it| it.rate().unwrap().as_hz());
                let (ticks, rounding) = (before.owed().as_secs_f64() * old_hz, slack.as_secs_f64());
                // Within a rounding of a whole number of ticks, either count is right.
                let [least, most] = [-rounding, rounding].map(|it| (ticks + it * old_hz) as u32);
                let is_right = (least..=most).map(f64::from).any(|whole| {
                    let fitting = (whole * new_hz / old_hz + 1e-9).floor();
                    let expected = (fitting + ticks - whole) / new_hz;
                    (owed.as_secs_f64() - expected).abs() <= rounding
                });
                ensure!(is_right, "{owed:?} is owed");
            }
            Ok(())
        },
    );
}

#[test]
fn set_owed_sets_what_is_owed_and_drops_what_it_takes_away() {
    check_each_call(
        |call| matches!(call, Call::SetOwed(_)),
        |event| {
            let Event { call: Call::SetOwed(owed), ref before, ref after, .. } = *event else {
                unreachable!()
            };
            ensure!(after.owed() == owed, "{:?} is owed", after.owed());
            let expected = accounted(before) + owed.saturating_sub(before.owed());
            ensure!(event.is_near(accounted(after), expected), "{:?} is dropped", after.dropped());
            Ok(())
        },
    );
}

fn seeks_to_the_tick(program: &Program) -> Verdict {
    for event in play(program) {
        let Event { call: Call::Seek(by), ref before, ref after, hold, .. } = event else {
            continue;
        };
        let tick = before.tick_at(before.ticks().saturating_add_signed(by)).unwrap();
        let place = (after.ticks(), after.simulated());
        ensure!(place == (tick.number(), tick.start()), "{place:?} is not at {tick:?}");
        ensure!(after.frozen_for() == Duration::ZERO, "a freeze outlasted the seek");
        if hold.is_none() {
            ensure!(after.owed() == before.owed(), "{:?} is owed", after.owed());
            let [was, is] = [before, after].map(|it| period(it).mul_f64(it.alpha()));
            // A picture that was waiting for game time to catch up doesn't wait after a seek.
            let has_stopped_waiting =
                is < was && (after.is_paused() || event.is_near(is, after.owed()));
            ensure!(event.is_near(is, was) || has_stopped_waiting, "alpha is {}", after.alpha());
        }
    }
    Ok(())
}

#[test]
fn a_seek_goes_to_its_tick_keeps_what_is_owed_and_ends_every_freeze() {
    check_call(|call| matches!(call, Call::Seek(_)), |_| (), seeks_to_the_tick);
}
