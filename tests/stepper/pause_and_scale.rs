use crate::common::*;
use steadystep::{Rate, Stepper};

#[test]
fn no_burst_follows_a_pause() {
    let mut stepper = started(fixed(30));
    stepper.pause();
    assert_eq!(frames(&mut stepper, 1_000, ms(10)) + frame(&mut stepper, secs(10)), 0);
    assert_eq!(accounted(&stepper), ns(0));
    stepper.resume();
    assert_eq!(frames(&mut stepper, 100, ms(10)), 30);
}

#[test]
fn a_pause_holds_back_what_is_owed_and_alpha_stands_still() {
    let mut stepper = started(fixed(100));
    stepper.begin_frame_with(ms(24));
    stepper.next_tick();
    stepper.pause();
    assert_eq!(
        (frame(&mut stepper, ms(50)), stepper.owed(), stepper.is_paused()),
        (0, ms(14), true)
    );
    stepper.resume();
    assert_eq!((drain(&mut stepper), stepper.is_paused()), (1, false));

    stepper.pause();
    let paused = stepper.begin_frame_with(ms(3));
    assert_eq!((paused.real_delta(), paused.game_delta(), stepper.alpha()), (ms(3), ms(0), 0.4));
}

#[test]
fn tick_once_adds_one_tick_to_a_pause() {
    for (builder, dt) in [(fixed(100), 0.01), (variable(), 1.0 / 60.0)] {
        let mut stepper = started(builder);
        stepper.begin_frame_with(ms(4));
        stepper.pause();
        stepper.tick_once();
        stepper.pause();
        stepper.tick_once();
        stepper.begin_frame_with(ms(100));
        let before = accounted(&stepper);
        assert_eq!(stepper.next_tick().unwrap().dt(), dt);
        assert_eq!((drain(&mut stepper), stepper.ticks()), (1, 2));
        assert_eq!((stepper.alpha(), stepper.owed(), accounted(&stepper)), (1.0, ms(4), before));
    }
}

#[test]
fn tick_once_does_nothing_outside_a_pause() {
    let mut stepper = started(fixed(60));
    stepper.tick_once();
    assert_eq!(drain(&mut stepper), 0);
    stepper.pause();
    assert_eq!(drain(&mut stepper), 0);
}

#[test]
fn single_ticks_not_yet_taken_outlast_the_pause() {
    let mut stepper = started(fixed(100));
    stepper.pause();
    (0..3).for_each(|_| stepper.tick_once());
    stepper.resume();
    assert_eq!((stepper.owed(), drain(&mut stepper)), (ms(30), 3));
}

#[test]
fn scale_zero_gives_no_tick_and_no_nan() {
    for (builder, alpha) in [(fixed(60), 0.0), (variable(), 1.0)] {
        let mut stepper = started(builder);
        stepper.set_time_scale(0.0).unwrap();
        assert_eq!((frames(&mut stepper, 60, FRAME), stepper.alpha()), (0, alpha));
    }
}

#[test]
fn a_scale_changes_how_often_ticks_come_but_not_their_length() {
    let mut stepper = started(fixed(60));
    stepper.set_time_scale(10.0).unwrap();
    stepper.clock_mut().advance(ms(100));
    assert_eq!(stepper.begin_frame().game_delta(), secs(1));
    assert_eq!(stepper.next_tick().unwrap().dt(), 1.0 / 60.0);
    assert_eq!(drain(&mut stepper), 59);

    stepper.set_time_scale(0.1).unwrap();
    assert_eq!(frames(&mut stepper, 1_000, ms(10)), 60);
}

#[test]
fn a_scale_is_rounded_to_a_millionth() {
    let mut stepper = Stepper::variable();
    for (given, kept) in [(1.0 / 3.0, 0.333_333), (2.0 / 3.0, 0.666_667), (4e-7, 0.0), (1e4, 1e4)] {
        stepper.set_time_scale(given).unwrap();
        assert_eq!(stepper.time_scale(), kept);
    }
}

#[test]
fn the_smallest_variable_tick_is_still_above_zero() {
    let mut stepper = Stepper::variable();
    stepper.set_time_scale(1e-6).unwrap();
    stepper.begin_frame_with(ns(1));
    let step = stepper.next_tick().unwrap().steps().next_within(1.0).unwrap().unwrap();
    assert_eq!((step.dt(), step.dt_f32()), (1e-15, 1e-15));
}

#[test]
fn a_rate_change_keeps_alpha_and_brings_no_burst() {
    let mut stepper = started(fixed(10));
    frame(&mut stepper, ms(90));
    stepper.set_rate(hz(100));
    assert_eq!((stepper.alpha(), drain(&mut stepper), stepper.rate()), (0.9, 0, Some(hz(100))));
    assert_eq!((stepper.owed(), stepper.dropped()), (ms(9), ms(81)));
    assert_eq!(frame(&mut stepper, ms(1)), 1);

    frame(&mut stepper, ms(5));
    stepper.set_rate(Rate::HZ_30);
    assert_eq!((stepper.alpha(), stepper.simulated(), stepper.dropped()), (0.5, ms(10), ms(81)));
}

#[test]
fn a_nearly_due_tick_does_not_become_due_at_a_faster_rate() {
    let mut stepper = started(fixed(10));
    frame(&mut stepper, ms(100) - ns(1));
    stepper.set_rate(hz(1_000));
    assert_eq!([ns(0), ns(1)].map(|delta| frame(&mut stepper, delta)), [0, 1]);
}

#[test]
fn whole_ticks_owed_keep_their_duration_at_a_new_rate() {
    for (rate, ticks) in [(60, 4), (1_000, 70), (10, 0)] {
        let mut stepper = started(fixed(100));
        stepper.begin_frame_with(ms(75));
        stepper.set_rate(hz(rate));
        assert_eq!((drain(&mut stepper), stepper.alpha()), (ticks, 0.5));
    }
}

#[test]
fn setting_the_same_rate_every_frame_changes_nothing() {
    let mut stepper = started(fixed(60));
    for _ in 0..300 {
        frame(&mut stepper, ns(16_666_666));
        stepper.set_rate(Rate::HZ_60);
    }
    assert_eq!((stepper.ticks(), accounted(&stepper)), (299, ns(16_666_666) * 300));
}

#[test]
fn a_variable_stepper_given_a_rate_becomes_fixed_and_loses_nothing() {
    let mut stepper = started(variable());
    frame(&mut stepper, ms(7));
    stepper.begin_frame_with(ms(25));
    stepper.set_rate(hz(100));
    assert_eq!((drain(&mut stepper), stepper.ticks(), stepper.alpha()), (2, 3, 0.5));
    assert_eq!(accounted(&stepper), ms(32));
}

#[test]
fn a_million_times_real_time_is_exact() {
    for scale in [100_000, 1_000_000] {
        let mut stepper = started(fixed(1));
        stepper.set_time_scale(scale as f64).unwrap();
        assert_eq!((frames(&mut stepper, 10, ms(10)), stepper.owed()), (scale / 10, ns(0)));
    }
}
