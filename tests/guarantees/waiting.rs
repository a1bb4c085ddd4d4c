//! `until_next_tick` and `time_to_sleep`, tried by waiting that long on a copy of the stepper.

use std::time::Duration;

use steadystep::Clock;

use super::check::{Verdict, check};
use super::game::{Event, Phase, Subject, play, rounding};
use super::program::{Call, Program, Way};
use crate::common::{FRAME, drain, fixed, frame, hz, ms, ns, started, us};

/// Smoothing is not for a loop that sleeps, nor a freeze for one that follows a clock. A resync
/// would discard the wait.
fn sleeping(program: &mut Program) {
    program.never_smooth();
    program.keep(|call| !matches!(call, Call::Resync | Call::Restore));
    if program.calls.iter().any(|call| call.is_steering()) {
        program.keep(|call| !matches!(call, Call::Freeze(..)));
    }
}

fn longest_sleep(stepper: &Subject) -> Duration {
    stepper.rate().map_or(FRAME, |rate| rate.period())
}

fn ticks_after(stepper: &Subject, delta: Duration) -> bool {
    let mut stepper = stepper.clone();
    stepper.begin_frame_with(delta);
    stepper.next_tick().is_some()
}

fn is_in_debt(stepper: &Subject, wait: Duration) -> bool {
    let flowing = wait.saturating_sub(stepper.frozen_for()).mul_f64(stepper.time_scale());
    stepper.owed().is_zero() && flowing > 2 * longest_sleep(stepper)
}

fn the_tick_comes_then_and_no_sooner(event: &Event) -> Verdict {
    let stepper = &event.after;
    match stepper.until_next_tick() {
        None => {
            ensure!(!ticks_after(stepper, ms(30)), "a tick came, though none was to come");
        }
        Some(_) if stepper.rate().is_none() => {}
        // A tick that is due now may not be due at the next frame's scale.
        Some(Duration::ZERO) if (**stepper).clone().next_tick().is_some() => {}
        Some(Duration::ZERO) if stepper.time_scale() == 0.0 && stepper.alpha() == 1.0 => {}
        // Late steering can leave so much to wait for that one frame of it would meet a limit.
        Some(wait) if is_in_debt(stepper, wait) => {}
        Some(wait) => {
            ensure!(ticks_after(stepper, wait), "no tick came after {wait:?}");
            // The rest of a freeze is rounded up to a nanosecond of its own.
            let sooner = wait.checked_sub(ns(if stepper.frozen_for().is_zero() { 1 } else { 2 }));
            // A wait is zero only for a tick that is due without another frame.
            let is_early = sooner.is_some_and(|it| !it.is_zero() && ticks_after(stepper, it));
            ensure!(!is_early, "a tick came sooner than {wait:?}");
        }
    }
    Ok(())
}

fn sleeps_for_the_rest_of_the_wait(program: &Program) -> Verdict {
    let mut way = Way::Delta;
    for event in play(program) {
        if let Call::Begin(_) = event.call {
            way = event.way;
        }
        let mut stepper = (*event.after).clone();
        let taken = if way == Way::Clock { stepper.clock_mut().now() - event.now } else { ns(0) };
        let wait = stepper.until_next_tick().unwrap_or(Duration::MAX).saturating_sub(taken);
        let (actual, expected) = (stepper.time_to_sleep(), wait.min(longest_sleep(&stepper)));
        ensure!(actual == expected, "it sleeps for {actual:?}, not {expected:?}");
    }
    Ok(())
}

/// Goes on from where the program ends, as a loop that only sleeps and takes its ticks.
fn a_sleeping_loop_wakes_for_each_tick(program: &Program) -> Verdict {
    let Some(last) = play(program).pop() else { return Ok(()) };
    let mut stepper = (*last.after).clone();
    stepper.resync();
    stepper.begin_frame();
    drain(&mut stepper);
    for _ in 0..20 {
        let (sleep, longest) = (stepper.time_to_sleep(), longest_sleep(&stepper));
        let (dropped, was_behind) =
            (stepper.dropped(), stepper.owed() + rounding(&stepper) >= longest);
        let ticks = frame(&mut stepper, sleep);
        ensure!(ticks > 0 || sleep == longest, "it woke for nothing after {sleep:?}");
        let has_missed = ticks > 1 || stepper.dropped() > dropped + rounding(&stepper);
        ensure!(!has_missed || was_behind, "it overslept by sleeping for {sleep:?}");
    }
    Ok(())
}

#[test]
fn the_next_tick_comes_after_exactly_until_next_tick() {
    check(sleeping, |program| {
        let events = play(program);
        let mut waits = events.iter().filter(|event| event.phase == Phase::AfterTicks);
        waits.try_for_each(the_tick_comes_then_and_no_sooner)
    });
}

#[test]
fn time_to_sleep_is_the_rest_of_that_wait_and_at_most_a_tick() {
    check(sleeping, sleeps_for_the_rest_of_the_wait);
}

#[test]
fn a_loop_that_sleeps_never_misses_a_tick_and_never_spins() {
    let with_a_rate = |program: &mut Program| {
        sleeping(program);
        program.settings.rate.get_or_insert(hz(60));
    };
    check(with_a_rate, a_sleeping_loop_wakes_for_each_tick);
}

#[test]
fn a_freeze_ends_on_time_in_a_frame_that_a_limit_cuts() {
    let mut stepper = started(fixed(60).max_lag(Duration::ZERO));
    stepper.begin_frame_with(ms(36));
    stepper.freeze(ms(0), us(31_266));
    assert_eq!((drain(&mut stepper), stepper.until_next_tick()), (0, Some(us(31_266))));
    assert!(ticks_after(&stepper, us(31_266)));
}

#[test]
fn the_wait_after_a_freeze_is_for_the_next_frames_scale() {
    // At 50,000 times, a tick is due with 50 µs missing. At full speed it needs them.
    let mut stepper = started(fixed(100));
    frame(&mut stepper, us(19_960));
    stepper.freeze(us(9_960), ms(5));
    stepper.set_time_scale(50_000.0).unwrap();
    stepper.begin_frame_with(ns(0));
    stepper.set_time_scale(1.0).unwrap();
    assert_eq!(stepper.until_next_tick(), Some(us(5_040)));
}
