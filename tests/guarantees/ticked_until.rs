//! `ticked_until` is the real moment at which the last tick ends.

use super::check::{Verdict, check};
use super::game::{Outcome, play};
use super::program::{Call, Program};
use crate::common::ns;

fn moves_on_within_the_frames(program: &Program) -> Verdict {
    for event in play(program) {
        let (before, after) = (event.before.ticked_until(), event.after.ticked_until());
        ensure!(after >= before, "ticked_until went from {before:?} to {after:?}");
        ensure!(after <= event.now, "ticked_until is {after:?}, in a frame at {:?}", event.now);
        ensure!(after == event.now || !event.after.is_paused(), "it is {after:?} in a pause");
    }
    Ok(())
}

fn is_what_is_owed_before_the_frame(program: &Program) -> Verdict {
    let mut scale = 1.0;
    for event in play(program) {
        let stepper = &event.after;
        match event.outcome {
            _ if event.call == Call::Restore => scale = stepper.time_scale(),
            Outcome::Began(_) => scale = stepper.time_scale(),
            Outcome::Ticked(_) if scale > 0.0 && !stepper.is_paused() => {
                let end = event.now.saturating_sub(stepper.owed().div_f64(scale));
                let (actual, expected) =
                    (stepper.ticked_until(), end.max(event.before.ticked_until()));
                ensure!(actual.abs_diff(expected) <= ns(10), "{actual:?} should be {expected:?}");
            }
            _ => {}
        }
    }
    Ok(())
}

#[test]
fn ticked_until_never_goes_back_and_is_never_after_the_frame_began() {
    check(|_| (), moves_on_within_the_frames);
}

#[test]
fn a_tick_ends_as_long_before_its_frame_as_is_still_owed() {
    check(Program::never_smooth, is_what_is_owed_before_the_frame);
}
