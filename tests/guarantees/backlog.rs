//! `max_lag` doesn't cut ticks that were already owed just because the game lowered its scale,
//! resumed or changed its rate. A backlog left by fast-forward is still cut.

use super::check::{Verdict, check};
use super::game::{Outcome, period, play};
use super::program::{Call, Program};

fn without_fast_forward(program: &mut Program) {
    program.settings.keep_backlog = true;
    program.keep(|call| match call {
        Call::SetScale(scale) => scale <= 1.0,
        _ => matches!(call, Call::Pause | Call::Resume | Call::TickOnce | Call::SetRate(_)),
    });
}

fn no_frame_cuts_what_was_owed(program: &Program) -> Verdict {
    for event in play(program).iter().filter(|event| matches!(event.call, Call::Begin(_))) {
        let (before, after) = (event.before.owed(), event.after.owed());
        ensure!(after >= before, "a frame cut what was owed from {before:?} to {after:?}");
    }
    Ok(())
}

fn every_frame_keeps_to_max_lag(program: &Program) -> Verdict {
    let Some(max_lag) = program.settings.max_lag else { return Ok(()) };
    // Whether the present backlog has ever been more than normal speed could have left.
    let mut is_from_fast_forward = false;
    for event in play(program) {
        let (before, stepper) = (event.before.owed(), &event.after);
        is_from_fast_forward =
            before > max_lag || (is_from_fast_forward && before >= period(stepper));
        let Outcome::Began(frame) = event.outcome else { continue };
        let limit = max_lag.mul_f64(stepper.time_scale().max(1.0)).max(2 * period(stepper));
        // The limit is rounded up to whole ticks, and the fraction of a tick is kept as well.
        let (owed, most) = (stepper.owed(), limit + 2 * period(stepper));
        ensure!(owed <= most || frame.skipped(), "{owed:?} is owed, which is over {most:?}");
        ensure!(
            owed >= before || is_from_fast_forward,
            "{before:?} was cut, though it fits max_lag"
        );
    }
    Ok(())
}

#[test]
fn ticks_already_owed_are_kept_through_slow_motion_a_pause_or_a_new_rate() {
    check(without_fast_forward, no_frame_cuts_what_was_owed);
}

#[test]
fn a_backlog_from_fast_forward_is_cut_to_max_lag() {
    let only_scales =
        |program: &mut Program| program.keep(|call| matches!(call, Call::SetScale(_)));
    check(only_scales, every_frame_keeps_to_max_lag);
}
