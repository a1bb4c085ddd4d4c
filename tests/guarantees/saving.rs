//! A restored game has the same ticks and alpha on the same deltas, with smoothing off.

use super::check::{Verdict, check, give_up};
use super::game::{period, play, readings};
use super::program::{Call, Program};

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
    for (restored, unsaved) in restored.iter().zip(&unsaved) {
        let (actual, expected) = (readings(&restored.after), readings(&unsaved.after));
        let failure = || format!("after {:?}, {actual:?} should be {expected:?}", restored.call);
        let is_same = actual.ticks == expected.ticks
            && actual.totals.iter().zip(expected.totals).all(|(&a, b)| unsaved.is_near(a, b));
        ensure!(is_same, "{}", failure());
        if restored.call == Call::Reload && actual.alpha < expected.alpha {
            // A save doesn't keep a picture that is waiting for game time to catch up.
            let drawn = period(&restored.after).mul_f64(actual.alpha);
            ensure!(drawn <= restored.after.owed() + restored.tolerance(), "{}", failure());
            return give_up();
        }
        let alpha_gap = period(&unsaved.after).mul_f64((actual.alpha - expected.alpha).abs());
        ensure!(alpha_gap <= unsaved.tolerance(), "{}", failure());
    }
    Ok(())
}

#[test]
fn a_restored_game_goes_on_as_if_it_had_never_been_saved() {
    check(with_only_what_is_saved, goes_on_as_if_never_saved);
}
