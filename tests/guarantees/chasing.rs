//! `chase` makes the present frame count for anything from nothing up to `most_speed` times its
//! length, whichever comes nearest to the target. `places` checks that it never jumps, and
//! `following` that it respects a hold.

use std::time::Duration;

use super::check::{Verdict, check};
use super::game::{Outcome, play, rounding};
use super::program::{Call, Program};
use crate::common::ns;

fn without_stops_or_smoothing(program: &mut Program) {
    program.settings.smoothing = false;
    program.keep(|call| !matches!(call, Call::Freeze(..) | Call::Hold(_) | Call::SetSmoothing(_)));
}

fn comes_nearest_to_the_target(program: &Program) -> Verdict {
    // The frame's length, while no other call has changed game time.
    let mut frame_length: Option<Duration> = None;
    // Game time never reads as less than the end of a tick that came a little early.
    let mut slack = ns(10);
    for event in play(program) {
        slack = slack.max(rounding(&event.after) + ns(10));
        match (event.call, event.outcome, frame_length) {
            (_, Outcome::Began(frame), _) => frame_length = Some(frame.game_delta()),
            (Call::Observe, ..) => {}
            (Call::Chase(most_speed), Outcome::Chased(target), Some(length)) => {
                let least = event.before.game_time().saturating_sub(length);
                let expected = target.clamp(least, least + length.mul_f64(most_speed));
                let actual = event.after.game_time();
                // The length is rounded to a nanosecond before it is multiplied.
                ensure!(
                    actual.abs_diff(expected) <= slack,
                    "it came to {actual:?}, not {expected:?}"
                );
                frame_length = None;
            }
            // Steering out of turn can leave a debt to the next frame, which a game can't read.
            (Call::Chase(_) | Call::Follow, ..) if event.after.owed().is_zero() => break,
            _ => frame_length = None,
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
    check(without_stops_or_smoothing, comes_nearest_to_the_target);
}

#[test]
fn chase_leaves_smoothing_undisturbed() {
    let smoothed = |program: &mut Program| {
        program.settings.smoothing = true;
        program.settings.remove_limits();
        program.keep(|call| matches!(call, Call::Chase(_) | Call::Observe | Call::RemoteJump(_)));
    };
    check(smoothed, smoothing_is_as_without_it);
}
