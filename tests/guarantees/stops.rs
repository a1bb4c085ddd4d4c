//! A freeze lasts exactly its length at any frame rate, whatever other stops are set.

use std::time::Duration;

use super::check::{Verdict, check_call, check_those};
use super::game::{Outcome, Phase, Subject, play};
use super::program::{Call, Program};
use super::stops_model::{agrees_with_the_model, defer_open_calls};
use super::tolerance::TOLERANCE;
use crate::common::{drain, fixed, hz, ms, ns, started, us};

fn with_stops(program: &mut Program, is_wanted: impl Fn(Call) -> bool) {
    program.settings.remove_limits();
    program.settings.smoothing = false;
    program.settings.rate.get_or_insert(hz(100));
    program.never_break();
    program.keep(is_wanted);
    defer_open_calls(program);
}

fn is_freeze(call: Call) -> bool {
    matches!(call, Call::Freeze(..))
}

#[test]
fn freezes_last_exactly_their_length() {
    check_call(is_freeze, |program| with_stops(program, is_freeze), agrees_with_the_model);
}

#[test]
fn freezes_last_exactly_their_length_with_a_hold() {
    let is_wanted = |call| matches!(call, Call::Freeze(..) | Call::Hold(_));
    check_call(is_freeze, |program| with_stops(program, is_wanted), agrees_with_the_model);
}

#[test]
fn stops_keep_their_rules_through_pauses_and_at_any_scale() {
    use Call::{Freeze, Hold, Pause, Resume, SetScale};
    let is_wanted = |call| matches!(call, Freeze(..) | Hold(_) | Pause | Resume | SetScale(_));
    check_call(is_freeze, |program| with_stops(program, is_wanted), agrees_with_the_model);
}

/// Keeps one freeze, and the calls that should make no difference to its length.
fn with_one_freeze(program: &mut Program) {
    use Call::{Pause, Resume, SetMaxLag, SetRate, SetScale, SetSkip};
    let is_first = std::cell::Cell::new(true);
    program.keep(|call| {
        (is_freeze(call) && is_first.replace(false))
            || matches!(call, Pause | Resume | SetMaxLag(_) | SetRate(_) | SetScale(_) | SetSkip(_))
    });
}

fn a_running_freeze_counts_real_time(program: &Program) -> Verdict {
    let (mut at, mut length, mut picture) = (ns(0), ns(0), None);
    for event in play(program) {
        let (before, after) = (&event.before, &event.after);
        let slack = event.tolerance();
        match (event.call, event.outcome) {
            // Game time must reach the freeze again.
            (Call::SetRate(_), _) if before.alpha() == 1.0 => {
                (length, picture) = (after.frozen_for(), None)
            }
            (Call::Freeze(_, real), Outcome::FrozeAt(moment)) => {
                (at, length) = (moment.max(after.drawn_time()), real)
            }
            (_, Outcome::Began(frame)) if picture.is_some() && !after.is_paused() => {
                let real =
                    frame.real_delta().as_secs_f64() + before.held_back() - after.held_back();
                let expected = (before.frozen_for().as_secs_f64() - real).max(0.0);
                let left = after.frozen_for();
                ensure!(
                    left.abs_diff(Duration::from_secs_f64(expected)) <= event.real_tolerance(),
                    "{left:?} is left"
                );
            }
            _ => {}
        }
        // A pause or a limit can keep back the ticks that lead up to the freeze.
        let has_arrived = after.frozen_for() < length && after.drawn_time() + TOLERANCE >= at;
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
    let freezes = |program: &Program| {
        let left = |stepper: &Subject| stepper.frozen_for();
        play(program).iter().any(|event| (ns(1)..left(&event.before)).contains(&left(&event.after)))
    };
    check_those(freezes, with_one_freeze, a_running_freeze_counts_real_time);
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

#[test]
fn freezes_that_a_new_scale_makes_overlap_are_as_long_at_any_frame_rate() {
    let game_times = [1, 400].map(|delta| {
        let mut stepper = started(fixed(100).max_lag(None));
        stepper.set_time_scale(0.1).unwrap();
        stepper.begin_frame_with(ms(0));
        [ms(2), ms(8)].into_iter().for_each(|at| stepper.freeze(at, ms(40)));
        stepper.set_time_scale(1.0).unwrap();
        for _ in 0..400 / delta {
            stepper.begin_frame_with(ms(delta));
            while let Some(tick) = stepper.next_tick() {
                if tick.number() == 0 {
                    stepper.freeze(ms(9), ms(5));
                }
            }
        }
        stepper.game_time()
    });
    // The second freeze would start 6 ms into the first, so together they take 46 ms.
    assert_eq!(game_times, [ms(354); 2]);
}

#[test]
fn at_scale_zero_the_rest_of_the_frame_counts_towards_a_hits_freeze() {
    let mut stepper = started(fixed(100));
    stepper.freeze(ms(0), ms(5));
    stepper.begin_frame_with(ms(10));
    stepper.set_time_scale(0.0).unwrap();
    stepper.begin_frame_with(ms(24));
    let tick = stepper.next_tick().unwrap();
    stepper.freeze(tick.start(), ms(28));
    assert_eq!(stepper.frozen_for(), ms(9));
}
