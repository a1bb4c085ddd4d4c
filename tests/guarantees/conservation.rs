//! At scale 1 and one rate, time in equals `simulated + owed + dropped + held_back` plus the time
//! paused, frozen or held, to 2 ns. `stops` checks how long a freeze or a hold takes.

use super::check::{Verdict, check};
use super::game::{Outcome, play};
use super::program::{Call, Program};
use crate::common::accounted;

fn is_plain(call: Call) -> bool {
    use Call::{BeginBy, Pause, Resume, Resync, SetMaxLag, SetSkip, SetSmoothing};
    matches!(
        call,
        BeginBy(_) | Pause | Resume | Resync | SetMaxLag(_) | SetSkip(_) | SetSmoothing(_)
    )
}

fn time_is_accounted_for(program: &Program) -> Verdict {
    // The most that stops can have taken: each freeze's length, and all that a hold could reach.
    let (mut fed, mut stopped) = (0.0, 0.0);
    for event in play(program) {
        let stepper = &event.after;
        if let (Outcome::Began(frame), false) = (event.outcome, stepper.is_paused()) {
            fed += frame.real_delta().as_nanos() as f64;
        }
        if let Call::Freeze(_, real) = event.call {
            stopped += real.as_nanos() as f64;
        }
        let missing = fed - accounted(stepper).as_nanos() as f64 - stepper.held_back() * 1e9;
        if event.hold.is_some() {
            stopped += (missing - stopped).max(0.0) + stepper.frozen_for().as_nanos() as f64;
        }
        let tolerance = event.tolerance().as_nanos() as f64;
        ensure!(
            (-tolerance..=stopped + tolerance).contains(&missing),
            "{missing} ns missing, {stopped} ns stopped"
        );
    }
    Ok(())
}

#[test]
fn no_time_is_lost_or_made() {
    check(|program| program.keep(is_plain), time_is_accounted_for);
}

#[test]
fn stops_make_no_time_and_a_freeze_takes_no_more_than_its_length() {
    check(|program| program.keep(|call| is_plain(call) || call.is_stop()), time_is_accounted_for);
}
