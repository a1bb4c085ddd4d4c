//! A frame's real delta, in any mix of the ways to begin it, and which frames are skipped.

use std::time::Duration;

use super::check::{Verdict, check};
use super::game::{Outcome, period, play, readings};
use super::program::{Call, Program, Way};
use crate::common::ms;

fn counts_its_time_once(program: &Program) -> Verdict {
    let (mut is_resynced, mut last_reading) = (false, None);
    for event in play(program) {
        match (event.call, event.outcome) {
            (Call::Resync | Call::Restore, _) => (is_resynced, last_reading) = (true, None),
            (Call::Begin(delta), Outcome::Began(frame)) => {
                // A first reading has nothing to count from, and nor has one from another origin.
                let is_new_origin = matches!(event.way, Way::Clock | Way::Timestamp)
                    && (last_reading.replace(event.way))
                        .is_none_or(|last| last != event.way && delta >= ms(250));
                let expected = if is_resynced || is_new_origin { Duration::ZERO } else { delta };
                ensure!(frame.real_delta() == expected, "{frame:?} should count {expected:?}");
                is_resynced = false;
            }
            _ => {}
        }
    }
    Ok(())
}

fn runs_as_with_deltas(program: &Program) -> Verdict {
    let mut events = play(program);
    events.retain(|event| !matches!(event.call, Call::BeginBy(_)));
    let calls = events.iter().map(|event| match event.outcome {
        Outcome::Began(frame) => Call::Begin(frame.real_delta()),
        _ => event.call,
    });
    for (event, expected) in
        events.iter().zip(&play(&Program { calls: calls.collect(), ..*program }))
    {
        let [actual, expected] = [event, expected].map(|it| (it.outcome, readings(&it.after)));
        ensure!(actual == expected, "{actual:?} should be {expected:?}");
    }
    Ok(())
}

fn skips_the_first_long_frame(program: &Program) -> Verdict {
    // For a frame of just two ticks, either answer is right.
    let mut last_was_long = Some(false);
    for event in play(program) {
        let Outcome::Began(frame) = event.outcome else { continue };
        let (stepper, real) = (&event.after, frame.real_delta());
        let (game, two_ticks) = (real.mul_f64(stepper.time_scale()), 2 * period(stepper));
        let is_over_limit = event.settings.skip_frames_over.is_some_and(|limit| real > limit);
        let is_close = is_over_limit && stepper.rate().is_some() && event.is_near(game, two_ticks);
        let is_long = (!is_close).then_some(is_over_limit && game >= two_ticks);
        if let Some((is_long, last_was_long)) = is_long.zip(last_was_long) {
            ensure!(frame.skipped() == (is_long && !last_was_long), "{frame:?} is wrong");
        }
        ensure!(!frame.skipped() || frame.game_delta().is_zero(), "{frame:?} added time");
        last_was_long = is_long;
    }
    Ok(())
}

#[test]
fn a_frames_time_is_counted_once_however_it_begins() {
    check(|_| (), counts_its_time_once);
}

#[test]
fn only_a_frames_delta_matters_and_not_how_it_begins() {
    check(|program| program.keep(|call| !call.is_steering()), runs_as_with_deltas);
}

#[test]
fn a_long_frame_is_skipped_unless_it_follows_another() {
    let unfrozen = |program: &mut Program| {
        program.never_smooth();
        program.keep(|call| !matches!(call, Call::Freeze(..)));
    };
    check(unfrozen, skips_the_first_long_frame);
}
