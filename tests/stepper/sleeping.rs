//! `time_to_sleep`.

use steadystep::{Clock, ManualClock, Stepper};

use crate::common::*;

/// Runs a sleeping loop whose frames take 3 ms, and counts how often it wakes in a second.
fn wakes_in_a_second(stepper: &mut Stepper<ManualClock>) -> u32 {
    let (end, mut wakes) = (stepper.clock_mut().now() + secs(1), 0);
    while stepper.clock_mut().now() < end {
        wakes += 1;
        frame(stepper, ns(0));
        stepper.clock_mut().advance(ms(3));
        let sleep = stepper.time_to_sleep();
        stepper.clock_mut().advance(sleep);
    }
    wakes
}

#[test]
fn a_loop_wakes_once_for_each_tick() {
    for (scale, ticks) in [(1.0, 20), (4.0, 80)] {
        let mut stepper = started(fixed(20));
        stepper.set_time_scale(scale).unwrap();
        assert_eq!((wakes_in_a_second(&mut stepper), stepper.ticks() + 1), (ticks, ticks.into()));
    }
}

#[test]
fn a_loop_that_is_stopped_or_slowed_still_wakes_once_a_tick() {
    let stops: [fn(&mut Stepper<ManualClock>); 5] = [
        |stepper| stepper.pause(),
        |stepper| stepper.hold_at(0),
        |stepper| stepper.freeze(ms(0), secs(9)),
        |stepper| stepper.set_time_scale(0.0).unwrap(),
        |stepper| stepper.set_time_scale(0.001).unwrap(),
    ];
    for stop in stops {
        let mut stepper = started(fixed(20));
        stop(&mut stepper);
        assert_eq!(stepper.time_to_sleep(), ms(50));
        assert_eq!((wakes_in_a_second(&mut stepper), stepper.ticks()), (19, 0));
    }
}

#[test]
fn only_a_frame_that_read_the_clock_allows_for_the_time_that_it_took() {
    let mut stepper = started(fixed(20));
    frame(&mut stepper, ms(60));
    stepper.clock_mut().advance(ms(15));
    assert_eq!(stepper.time_to_sleep(), ms(25));
    stepper.clock_mut().advance(secs(1));
    assert_eq!(stepper.time_to_sleep(), ms(0));

    stepper.begin_frame_with(ms(5));
    assert_eq!(stepper.time_to_sleep(), ms(35));
    stepper.begin_frame_at(ms(70));
    assert_eq!(stepper.time_to_sleep(), ms(30));
}

#[test]
fn a_variable_stepper_sleeps_only_while_it_is_stopped() {
    let mut stepper = started(variable());
    assert_eq!(stepper.time_to_sleep(), ms(0));
    stepper.pause();
    assert_eq!(stepper.time_to_sleep(), FRAME);
}

#[test]
fn while_time_stands_only_a_tick_that_can_still_run_ends_the_wait() {
    let mut paused = started(fixed(20));
    paused.pause();
    assert_eq!(paused.until_next_tick(), None);
    paused.tick_once();
    assert_eq!(paused.until_next_tick(), Some(ns(0)));

    for builder in [fixed(20), variable()] {
        let mut stopped = started(builder);
        stopped.begin_frame_with(ms(60));
        stopped.set_time_scale(0.0).unwrap();
        assert_eq!(stopped.until_next_tick(), Some(ns(0)));
        drain(&mut stopped);
        assert_eq!(stopped.until_next_tick(), None);
    }
}
