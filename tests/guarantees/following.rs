//! When `follow` may jump, and how far it may steer.

use std::time::Duration;

use steadystep::Followed;

use super::check::{Verdict, check_call, check_those};
use super::game::{Outcome, play, readings};
use super::program::{Call, Program};
use crate::common::ms;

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
    let mut frame_length = Duration::ZERO;
    for event in play(program) {
        let (before, after) = (event.before.game_time(), event.after.game_time());
        match event.outcome {
            Outcome::Began(frame) => frame_length = frame.game_delta(),
            _ if event.call == Call::NextTick => frame_length = Duration::ZERO,
            Outcome::Followed(..) if event.before.is_paused() => {
                ensure!(readings(&event.before) == readings(&event.after), "it acted in a pause");
            }
            Outcome::Followed(_, Followed::Steered) => {
                let most = before + frame_length / 10 + event.tolerance();
                ensure!(after <= most, "it steered from {before:?} to {after:?}, past {most:?}");
            }
            Outcome::Followed(target, _) => {
                ensure!(
                    before.abs_diff(target) + event.tolerance() > ms(250),
                    "it jumped from only {before:?}"
                );
                let is_on_target = event.is_near(after, target);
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
    let jumps = |program: &Program| {
        play(program).iter().any(|event| event.call == Call::Follow && event.is_jump())
    };
    check_those(jumps, |_| (), jumps_back_only_with_its_target);
}

#[test]
fn no_tick_and_no_jump_passes_a_hold() {
    check_call(|call| matches!(call, Call::Hold(Some(_))), |_| (), never_passes_a_hold);
}

#[test]
fn follow_hurries_by_a_tenth_at_most_or_jumps_onto_its_target() {
    check_call(|call| call == Call::Follow, |_| (), steers_by_a_tenth_or_jumps_onto_the_target);
}
