//! A freeze lasts exactly its length at any frame rate, whatever other stops are set.

use std::time::Duration;

use super::check::{Verdict, check};
use super::game::{Outcome, Phase, Subject, play, rounding};
use super::program::{Call, Program};
use super::stops_model::agrees_with_the_model;
use crate::common::{drain, fixed, hz, ms, ns, started, us};

fn with_stops(program: &mut Program, is_wanted: impl Fn(Call) -> bool) {
    program.settings.remove_limits();
    program.settings.smoothing = false;
    program.settings.rate.get_or_insert(hz(100));
    program.never_break();
    program.keep(is_wanted);
}

#[test]
fn freezes_last_exactly_their_length() {
    let is_wanted = |call| matches!(call, Call::Freeze(..));
    check(|program| with_stops(program, is_wanted), agrees_with_the_model);
}

#[test]
fn freezes_last_exactly_their_length_with_a_hold() {
    let is_wanted = |call| matches!(call, Call::Freeze(..) | Call::Hold(_));
    check(|program| with_stops(program, is_wanted), agrees_with_the_model);
}

#[test]
fn stops_keep_their_rules_through_pauses_and_at_any_scale() {
    use Call::{Freeze, Hold, Pause, Resume, SetScale};
    // The model allows for rounding in game time, which is too little in the fastest programs.
    let is_wanted =
        |call| matches!(call, Freeze(..) | Hold(_) | Pause | Resume | SetScale(..=20.0));
    check(|program| with_stops(program, is_wanted), agrees_with_the_model);
}

/// Keeps one freeze, and the calls that should make no difference to its length.
fn with_one_freeze(program: &mut Program) {
    use Call::{Freeze, Pause, Resume, SetMaxLag, SetRate, SetScale, SetSkip};
    let first = program.calls.iter().copied().find(|call| matches!(call, Freeze(..)));
    program.keep(|call| {
        Some(call) == first
            || matches!(call, Pause | Resume | SetMaxLag(_) | SetRate(_) | SetScale(_) | SetSkip(_))
    });
}

fn a_running_freeze_counts_real_time(program: &Program) -> Verdict {
    let (mut at, mut length, mut picture, mut slack) = (ns(0), ns(0), None, ns(0));
    for event in play(program) {
        let (before, after) = (&event.before, &event.after);
        slack = slack.max(rounding(after) + ns(1));
        match (event.call, event.outcome) {
            (Call::Freeze(..), _) if !length.is_zero() => break,
            // Until the first tick, the picture is on zero for a whole tick of game time.
            (Call::SetRate(_), _) if after.ticks() == 0 => break,
            (Call::Freeze(_, real), Outcome::FrozeAt(moment)) => {
                (at, length) = (moment.max(after.drawn_time()), real)
            }
            (_, Outcome::Began(frame)) if picture.is_some() && !after.is_paused() => {
                let real =
                    frame.real_delta().as_secs_f64() + before.held_back() - after.held_back();
                let expected = (before.frozen_for().as_secs_f64() - real).max(0.0);
                let left = after.frozen_for();
                ensure!((left.as_secs_f64() - expected).abs() < 2e-9, "{left:?} is left");
            }
            _ => {}
        }
        // A pause or a limit can keep back the ticks that lead up to the freeze.
        let has_arrived = after.frozen_for() < length && after.drawn_time() + slack >= at;
        if after.frozen_for().is_zero() {
            picture = None;
        } else if has_arrived && event.phase == Phase::AfterTicks {
            let (drawn, first) = (after.drawn_time(), *picture.get_or_insert(after.drawn_time()));
            ensure!(drawn.abs_diff(first) <= slack, "the picture went from {first:?} to {drawn:?}");
        }
    }
    Ok(())
}

#[test]
fn a_running_freeze_keeps_its_length_and_its_picture_under_any_limits() {
    check(with_one_freeze, a_running_freeze_counts_real_time);
}

/// Plays `millis` at 100 Hz in frames of `delta`. Tick 0 freezes on `hit` for 40 ms.
fn play_a_hit(hit: Duration, millis: u64, delta: u64, set_up: fn(&mut Subject)) -> Subject {
    let mut stepper = fixed(100).build().unwrap();
    set_up(&mut stepper);
    for _ in 0..millis / delta {
        stepper.begin_frame_with(ms(delta));
        while let Some(tick) = stepper.next_tick() {
            if tick.number() == 0 {
                stepper.freeze(hit, ms(40));
            }
        }
    }
    stepper
}

#[test]
fn a_freeze_before_a_hold_is_as_long_at_any_frame_rate() {
    // The picture is a tick behind, so it gets to the first hit after 14 ms. The hold stops it just
    // short of the second.
    for (hit, expected) in [(ms(4), ms(32)), (ms(10), ms(40))] {
        for delta in [1, 2, 11, 22] {
            let left = play_a_hit(hit, 22, delta, |stepper| stepper.hold_at(1)).frozen_for();
            assert!(left.abs_diff(expected) < us(10), "{left:?} left of {hit:?}, at {delta} ms");
        }
    }
}

#[test]
fn a_freeze_further_on_keeps_its_turn_at_any_frame_rate() {
    for delta in [1, 20, 50, 100] {
        let stepper = play_a_hit(ms(4), 100, delta, |stepper| stepper.freeze(ms(60), ms(20)));
        assert_eq!((stepper.drawn_time(), stepper.frozen_for()), (ms(50), ms(20)), "at {delta} ms");
    }
}

#[test]
fn at_scale_zero_one_frame_can_end_two_freezes() {
    let mut stepper = started(fixed(100));
    stepper.set_time_scale(0.0).unwrap();
    stepper.begin_frame_with(ms(0));
    stepper.set_owed(ms(10));
    stepper.freeze(ms(0), ms(40));
    stepper.pause();
    stepper.tick_once();
    assert_eq!(drain(&mut stepper), 1);
    stepper.resume();
    stepper.freeze(ms(10), ms(20));
    stepper.begin_frame_with(ms(50));
    assert_eq!(stepper.frozen_for(), ms(10));
}

#[test]
fn a_freeze_on_a_ticks_rounded_end_runs_on_through_a_change_of_rate() {
    let mut stepper = started(fixed(60));
    stepper.begin_frame_with(ms(40));
    let tick = stepper.next_tick().unwrap();
    stepper.freeze(tick.end(), ms(50));
    drain(&mut stepper);
    stepper.set_rate(hz(20));
    let left = stepper.frozen_for();
    stepper.begin_frame_with(ms(5));
    assert_eq!(stepper.frozen_for(), left - ms(5));
}
