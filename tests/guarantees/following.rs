//! When `follow` may jump, and how far it may steer.

use std::time::Duration;

use steadystep::Followed;

use super::check::{Verdict, check};
use super::game::{Outcome, play, readings, rounding};
use super::program::{Call, Program};
use crate::common::{ms, ns};

fn jumps_back_only_with_its_target(program: &Program) -> Verdict {
    // The furthest target since the last jump, seek or break in the calls.
    let mut furthest: Option<Duration> = None;
    let mut was_called = false;
    for event in play(program) {
        match event.outcome {
            Outcome::Began(_) => furthest = furthest.filter(|_| std::mem::take(&mut was_called)),
            Outcome::Followed(target, how) => {
                was_called = true;
                let (before, after) = (event.before.game_time(), event.after.game_time());
                if how == Followed::Jumped {
                    let may_go_back = furthest.is_none_or(|furthest| target < furthest);
                    ensure!(
                        after >= before || may_go_back,
                        "it jumped from {before:?} to {after:?}"
                    );
                    furthest = Some(target);
                } else if !event.after.is_paused() {
                    furthest = furthest.max(Some(target));
                }
            }
            _ if event.is_jump() => furthest = None,
            _ => {}
        }
    }
    Ok(())
}

fn never_passes_a_hold(program: &Program) -> Verdict {
    for event in play(program) {
        let Some(hold) = event.hold else { continue };
        if !matches!(event.call, Call::Seek(_) | Call::Restore) {
            let (next, last_allowed) = (event.after.ticks(), hold.max(event.before.ticks()));
            ensure!(next <= last_allowed, "the next tick is {next}, with a hold at {hold}");
        }
    }
    Ok(())
}

fn steers_by_a_tenth_or_jumps_onto_the_target(program: &Program) -> Verdict {
    let (mut frame_length, mut early) = (Duration::ZERO, ns(2));
    for event in play(program) {
        early = early.max(rounding(&event.after) + ns(1));
        let (before, after) = (event.before.game_time(), event.after.game_time());
        match event.outcome {
            Outcome::Began(frame) => frame_length = frame.game_delta(),
            Outcome::Followed(..) if event.before.is_paused() => {
                ensure!(readings(&event.before) == readings(&event.after), "it acted in a pause");
            }
            Outcome::Followed(_, Followed::Steered) => {
                let most = before + frame_length / 10 + ns(2);
                ensure!(after <= most, "it steered from {before:?} to {after:?}, past {most:?}");
            }
            Outcome::Followed(target, _) => {
                ensure!(
                    before.abs_diff(target) + ns(2) > ms(250),
                    "it jumped from only {before:?}"
                );
                // A target on which a tick is already due lands on that tick's end.
                let is_on_target = after.abs_diff(target) <= early;
                ensure!(
                    is_on_target || event.hold.is_some(),
                    "it jumped to {after:?}, not {target:?}"
                );
                let mut stepper = (*event.after).clone();
                ensure!(stepper.next_tick().is_none(), "a tick is due after the jump");
            }
            _ => {}
        }
    }
    Ok(())
}

#[test]
fn follow_jumps_back_only_if_its_target_went_back_or_is_its_first() {
    check(|_| (), jumps_back_only_with_its_target);
}

#[test]
fn no_tick_and_no_jump_passes_a_hold() {
    check(|_| (), never_passes_a_hold);
}

#[test]
fn follow_hurries_by_a_tenth_at_most_or_jumps_onto_its_target() {
    check(|_| (), steers_by_a_tenth_or_jumps_onto_the_target);
}
