//! A restored game has the same ticks and alpha on the same deltas, with smoothing off.

use crate::check::{Verdict, check};
use crate::game::{play, readings};
use crate::program::{Call, Program};

/// The limits and a followed clock are the program's own, and are not saved.
fn with_only_what_is_saved(program: &mut Program) {
    use Call::{Chase, Follow, Resync, SetMaxLag, SetSkip, SetSmoothing};
    program.settings.smoothing = false;
    program.keep(|call| {
        !matches!(call, SetMaxLag(_) | SetSkip(_) | SetSmoothing(_) | Follow | Chase(_) | Resync)
    });
}

/// The program with `call` made before about a third of its frames.
fn between_frames(program: &Program, call: Call) -> Program {
    let mut edited = Program { calls: Vec::new(), ..*program };
    for &next in &program.calls {
        if matches!(next, Call::Begin(delta) if delta.as_millis() % 3 == 1) {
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
        ensure!(actual == expected, "after {:?}, {actual:?} should be {expected:?}", restored.call);
    }
    Ok(())
}

#[test]
fn a_restored_game_goes_on_as_if_it_had_never_been_saved() {
    check(with_only_what_is_saved, goes_on_as_if_never_saved);
}
