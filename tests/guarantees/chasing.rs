//! `chase` makes the present frame count for anything from nothing up to `most_speed` times its
//! length, whichever comes nearest to the target. `places` checks that it never jumps, and
//! `following` that it respects a hold.

use std::time::Duration;

use super::check::{Verdict, check_call, check_those};
use super::game::{Outcome, play};
use super::program::{Call, Program};

fn is_chase(call: Call) -> bool {
    matches!(call, Call::Chase(_))
}

fn without_stops_or_smoothing(program: &mut Program) {
    program.settings.smoothing = false;
    program.keep(|call| !matches!(call, Call::Freeze(..) | Call::Hold(_) | Call::SetSmoothing(_)));
}

fn comes_nearest_to_the_target(program: &Program) -> Verdict {
    // The length that is still to be steered.
    let mut length = Duration::ZERO;
    for event in play(program) {
        if let (Call::Chase(most_speed), Outcome::Chased(target)) = (event.call, event.outcome) {
            let (before, actual) = (event.before.game_time(), event.after.game_time());
            let length = if event.before.is_paused() { Duration::ZERO } else { length };
            // Steering never takes what is owed below zero.
            let least = before - length.min(event.before.owed());
            let expected = target.clamp(least, before + length.mul_f64(most_speed - 1.0));
            // The length is known only to the tolerance, and chasing multiplies it.
            let is_near = actual.abs_diff(expected) <= event.tolerance().mul_f64(most_speed);
            ensure!(is_near, "it came to {actual:?}, not {expected:?}");
        }
        let has_steered = event.call.is_steering() && !event.before.is_paused();
        if let Outcome::Began(frame) = event.outcome {
            length = frame.game_delta();
        } else if has_steered || matches!(event.call, Call::NextTick | Call::Restore) {
            length = Duration::ZERO;
        }
    }
    Ok(())
}

fn smoothing_is_as_without_it(program: &Program) -> Verdict {
    let mut unchased = program.clone();
    unchased.keep(|call| !matches!(call, Call::Chase(_)));
    let [chased, unchased] = [program, &unchased].map(|program| {
        let frames = play(program).into_iter().filter(|event| matches!(event.call, Call::Begin(_)));
        frames.map(|event| event.after.held_back()).collect::<Vec<_>>()
    });
    ensure!(chased == unchased, "smoothing held back {chased:?}, not {unchased:?}");
    Ok(())
}

#[test]
fn chase_comes_as_near_to_its_target_as_the_frame_allows() {
    let has_target = |program: &Program| play(program).iter().any(|event| is_chase(event.call));
    check_those(has_target, without_stops_or_smoothing, comes_nearest_to_the_target);
}

#[test]
fn chase_leaves_smoothing_undisturbed() {
    let smoothed = |program: &mut Program| {
        program.settings.smoothing = true;
        program.settings.remove_limits();
        program.keep(|call| matches!(call, Call::Chase(_) | Call::Observe | Call::RemoteJump(_)));
    };
    check_call(is_chase, smoothed, smoothing_is_as_without_it);
}
