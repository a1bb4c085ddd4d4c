//! A restored game has the same ticks and alpha on the same deltas, with smoothing off.

use super::check::{Verdict, check};
use super::game::{period, play, readings, rounding};
use super::program::{Call, Program};
use crate::common::ns;

/// Smoothing and a followed clock are the program's own, and are not saved.
fn with_only_what_is_saved(program: &mut Program) {
    program.never_smooth();
    program.keep(|call| !call.is_steering() && call != Call::Resync);
}

/// The program with `call` made before about a third of its frames.
fn between_frames(program: &Program, call: Call) -> Program {
    let mut edited = Program { calls: Vec::new(), ..*program };
    for &next in &program.calls {
        if matches!(next, Call::Begin(delta) if delta.as_nanos() % 3 == 1) {
            edited.calls.push(call);
        }
        edited.calls.push(next);
    }
    edited
}

/// Restoring gives the next frame a zero delta, so the game that goes on unsaved resyncs.
fn goes_on_as_if_never_saved(program: &Program) -> Verdict {
    let [restored, unsaved] =
        [Call::Reload, Call::Resync].map(|call| play(&between_frames(program, call)));
    let (mut alpha_slack, mut time_slack, mut has_new_rate) = (0.0, ns(0), false);
    for (restored, unsaved) in restored.iter().zip(&unsaved) {
        let (call, owed) = (restored.call, restored.before.owed());
        let shown = period(&unsaved.before).mul_f64(unsaved.before.alpha());
        // A change of rate can leave the picture waiting for less than `owed` can show.
        has_new_rate |= matches!(call, Call::SetRate(_));
        let is_just_lower = has_new_rate
            && restored.after.alpha() < unsaved.after.alpha()
            && shown.abs_diff(owed) <= ns(2);
        if call == Call::Reload && (shown > owed + ns(2) || is_just_lower) {
            // A save doesn't keep a picture that is waiting for game time to catch up.
            break;
        }
        if restored.hold.is_some() {
            // A picture that waits on a tick's end is restored to the hold just before it.
            // A freeze that starts there can then round to another nanosecond.
            (alpha_slack, time_slack) = (1e-3, ns(5));
        }
        let (actual, expected) = (readings(&restored.after), readings(&unsaved.after));
        // A restore puts a new scale into effect at once, and with it how early a tick is due.
        let alpha_gap = (actual.alpha - expected.alpha).abs();
        let is_due_early = actual.alpha == 1.0
            && period(&unsaved.after).mul_f64(alpha_gap) <= rounding(&restored.after);
        let is_same = actual.ticks == expected.ticks
            && actual.totals.iter().zip(expected.totals).all(|(a, b)| a.abs_diff(b) <= time_slack)
            && (alpha_gap <= alpha_slack || is_due_early);
        ensure!(is_same, "after {call:?}, {actual:?} should be {expected:?}");
    }
    Ok(())
}

#[test]
fn a_restored_game_goes_on_as_if_it_had_never_been_saved() {
    check(with_only_what_is_saved, goes_on_as_if_never_saved);
}
