//! Stepping a paused game.

use steadystep::{Interpolated, ManualClock, Stepper};

use crate::common::*;

fn ask_for(stepper: &mut Stepper<ManualClock>, single_ticks: u32) {
    stepper.pause();
    (0..single_ticks).for_each(|_| stepper.tick_once());
}

#[test]
fn the_picture_shows_the_end_of_a_single_tick_and_goes_on_from_there() {
    let (mut stepper, mut x) = (started(fixed(100)), Interpolated::new(0.0));
    let mut draw = |stepper: &mut Stepper<ManualClock>, delta| {
        stepper.begin_frame_with(delta);
        while stepper.next_tick().is_some() {
            x.push(x.current() + 10.0);
        }
        (x.at(stepper.alpha()), stepper.drawn_time())
    };
    for step in 1..=3 {
        ask_for(&mut stepper, 1);
        assert_eq!(draw(&mut stepper, ms(5)), (10.0 * step as f64, ms(10 * step)));
    }
    stepper.resume();
    assert_eq!([(); 3].map(|()| draw(&mut stepper, ms(5)).0), [30.0, 30.0, 35.0]);
}

#[test]
fn single_ticks_keep_to_a_frames_limits_and_the_rest_wait() {
    let limits = [
        (fixed(60).max_ticks_per_frame(1), 1),
        (fixed(60).budget(ms(4)), 4),
        (fixed(60).max_lag(ms(0)), 1),
        (fixed(60), 15),
        (variable(), 15),
        (fixed(60).max_lag(None), 60),
    ];
    for (builder, in_each_frame) in limits {
        let mut stepper = started(builder);
        ask_for(&mut stepper, 60);
        for frames in 1..=60 / in_each_frame {
            stepper.begin_frame();
            while stepper.next_tick().is_some() {
                stepper.clock_mut().advance(ms(1));
            }
            assert_eq!(stepper.ticks(), frames * in_each_frame);
        }
        assert_eq!((frame(&mut stepper, ms(9)), stepper.dropped()), (0, ns(0)));
    }
}

#[test]
fn a_restored_game_keeps_to_the_limits_however_many_single_ticks_it_holds() {
    let mut stepper = started(fixed(60));
    ask_for(&mut stepper, 783_730);
    let mut loaded = started(fixed(60));
    loaded.restore(&stepper.save());
    assert_eq!([drain(&mut loaded), frame(&mut loaded, FRAME)], [15, 15]);
    loaded.resume();
    assert_eq!([(); 2].map(|()| frame(&mut loaded, FRAME)), [15, 1]);
}

#[test]
fn a_game_that_begins_no_frames_in_its_pause_can_still_be_stepped() {
    let mut stepper = started(fixed(60).max_ticks_per_frame(1).budget(ms(1)));
    for _ in 0..100 {
        stepper.clock_mut().advance(secs(1));
        ask_for(&mut stepper, 1);
        assert_eq!(drain(&mut stepper), 1);
    }
}

#[test]
fn asking_for_one_outside_a_pause_does_not_lift_a_cap() {
    let mut stepper = started(fixed(100).max_ticks_per_frame(1).keep_backlog(true));
    assert_eq!(frame(&mut stepper, ms(50)), 1);
    stepper.tick_once();
    assert_eq!(drain(&mut stepper), 0);
}
