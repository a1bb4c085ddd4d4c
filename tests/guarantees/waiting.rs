//! `until_next_tick` and `time_to_sleep`, tried by waiting that long on a copy of the stepper.

use std::time::Duration;

use super::check::{Verdict, check};
use super::game::{Event, Phase, Subject, play};
use super::program::{Call, Program, Way};
use crate::common::{FRAME, drain, fixed, frame, hz, ms, ns, started, us};

/// Smoothing is not for a loop that sleeps, and a resync would discard the wait.
fn sleeping(program: &mut Program) {
    program.never_smooth();
    program.keep(|call| !matches!(call, Call::Resync | Call::Restore));
}

fn longest_sleep(stepper: &Subject) -> Duration {
    stepper.rate().map_or(FRAME, |rate| rate.period())
}

fn ticks_after(stepper: &Subject, delta: Duration) -> bool {
    let mut stepper = stepper.clone();
    stepper.begin_frame_with(delta);
    stepper.next_tick().is_some()
}

/// A wait of zero, or a variable stepper's, ends in a frame that takes at least some time.
fn frame_after(wait: Duration, event: &Event) -> Duration {
    let is_exact = !wait.is_zero() && event.after.rate().is_some();
    if is_exact { wait } else { wait + event.real_tolerance() }
}

fn the_tick_comes_then_and_no_sooner(event: &Event) -> Verdict {
    let stepper = &event.after;
    let Some(wait) = stepper.until_next_tick() else {
        ensure!(!ticks_after(stepper, ms(30)), "a tick came, though none was to come");
        return Ok(());
    };
    let is_due = wait.is_zero() && (**stepper).clone().next_tick().is_some();
    let frame = frame_after(wait, event);
    ensure!(is_due || ticks_after(stepper, frame), "no tick came after {wait:?}");
    let sooner = wait.saturating_sub(event.real_tolerance());
    ensure!(sooner.is_zero() || !ticks_after(stepper, sooner), "a tick came before {wait:?}");
    Ok(())
}

/// Whether a tick comes if the game sleeps, and then begins a frame as it began the last.
fn ticks_after_sleeping(stepper: &Subject, way: Way, sleep: Duration) -> bool {
    // The frame's ticks may have taken so long on the clock that the next frame would be skipped.
    let mut stepper = stepper.clone();
    stepper.set_skip_frames_over(None).unwrap();
    match way {
        Way::Clock => frame(&mut stepper, sleep) > 0,
        _ => ticks_after(&stepper, sleep),
    }
}

/// The sleep ends when the next tick is due, or after one tick's length if that is sooner.
fn sleeps_for_the_rest_of_the_wait(program: &Program) -> Verdict {
    let mut way = Way::Delta;
    for event in play(program) {
        if let Call::Begin(_) = event.call {
            way = event.way;
        }
        if event.phase != Phase::AfterTicks {
            continue;
        }
        let mut stepper = (*event.after).clone();
        let (sleep, longest) = (stepper.time_to_sleep(), longest_sleep(&stepper));
        ensure!(sleep <= longest, "it sleeps for {sleep:?}, which is over a tick");
        let is_due = sleep.is_zero() && stepper.clone().next_tick().is_some();
        let frame = frame_after(sleep, &event);
        let is_enough = is_due || sleep == longest || ticks_after_sleeping(&stepper, way, frame);
        ensure!(is_enough, "no tick came after sleeping for {sleep:?}");
        let sooner = sleep.saturating_sub(event.real_tolerance());
        let overslept = !sooner.is_zero() && ticks_after_sleeping(&stepper, way, sooner);
        ensure!(!overslept, "a tick was due before the end of {sleep:?}");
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
            (stepper.dropped(), stepper.owed() + last.tolerance() >= longest);
        let ticks = frame(&mut stepper, sleep);
        ensure!(ticks > 0 || sleep == longest, "it woke for nothing after {sleep:?}");
        let has_missed = ticks > 1 || stepper.dropped() > dropped + last.tolerance();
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

#[test]
fn the_wait_for_a_freeze_allows_for_a_tick_that_came_early() {
    let mut stepper = started(fixed(100));
    stepper.set_time_scale(1.5).unwrap();
    stepper.set_owed(ms(10) - ns(1));
    assert_eq!(frame(&mut stepper, ns(0)), 1);
    stepper.freeze(ms(10), ms(52));
    assert!(ticks_after(&stepper, stepper.until_next_tick().unwrap()));
}

#[test]
fn a_gap_between_ticks_that_has_passed_stays_passed_at_a_lower_scale() {
    let mut stepper = started(fixed(20).max_lag(Duration::ZERO));
    frame(&mut stepper, ms(50));
    stepper.begin_frame_with(ms(50));
    stepper.set_time_scale(0.1).unwrap();
    assert!(ticks_after(&stepper, stepper.until_next_tick().unwrap()));
}

#[test]
fn a_stall_brings_a_tick_even_after_one_that_came_early() {
    let mut stepper = started(fixed(60).max_lag(Duration::ZERO));
    stepper.set_time_scale(1e6).unwrap();
    assert_eq!(frame(&mut stepper, ns(16)), 1);
    stepper.set_time_scale(1.0).unwrap();
    assert_eq!(frame(&mut stepper, ms(100)), 1);
}
