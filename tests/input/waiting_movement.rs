//! Mouse movement that waits for a slow tick keeps its place in that tick.

use std::time::Duration;

use steadystep::{ManualClock, MouseSum, Stepper};

use crate::common::*;

fn move_for(length: Duration, x: f64, mouse: &mut MouseSum, stepper: &mut Stepper<ManualClock>) {
    mouse.add(x, 0.0).unwrap();
    stepper.begin_frame_with(length);
    mouse.spread(stepper);
}

fn taken_by(end: Duration, mouse: &mut MouseSum, stepper: &Stepper<ManualClock>) -> f64 {
    mouse.take_for(stepper.tick_at(0).unwrap().part(ms(0)..end).unwrap())[0]
}

#[test]
fn a_pause_leaves_earlier_movement_where_it_was() {
    let (mut mouse, mut stepper) = (MouseSum::new(), fixed(1).build().unwrap());
    move_for(ms(10), 1.0, &mut mouse, &mut stepper);
    move_for(ms(10), 0.0, &mut mouse, &mut stepper);
    stepper.pause();
    move_for(ms(10), 5.0, &mut mouse, &mut stepper);
    assert_eq!(taken_by(ms(10), &mut mouse, &stepper), 1.0);
}

#[test]
fn of_too_many_frames_a_short_one_is_not_joined_to_a_long_one() {
    let (mut mouse, mut stepper) = (MouseSum::new(), fixed(1).build().unwrap());
    move_for(ms(1), 1.0, &mut mouse, &mut stepper);
    for millis in [50, 2, 2].into_iter().chain([10; 29]) {
        move_for(ms(millis), 0.0, &mut mouse, &mut stepper);
    }
    assert_eq!(taken_by(ms(1), &mut mouse, &stepper), 1.0);
}

#[test]
fn a_new_sum_loses_nothing_to_a_pause_that_came_before_it() {
    let mut stepper = fixed(1).build().unwrap();
    stepper.pause();
    stepper.begin_frame_with(ms(90));
    stepper.resume();
    let mut mouse = MouseSum::new();
    move_for(ms(10), 1.0, &mut mouse, &mut stepper);
    assert_eq!(taken_by(ms(10), &mut mouse, &stepper), 1.0);
}

#[test]
fn sums_with_different_movement_waiting_are_unequal_and_print_differently() {
    let [a, b] = [1.0, 2.0].map(|x| {
        let mut mouse = MouseSum::new();
        move_for(ms(10), x, &mut mouse, &mut fixed(1).build().unwrap());
        mouse
    });
    assert_ne!(a, b);
    assert_ne!(format!("{a:?}"), format!("{b:?}"));
}

#[test]
fn a_hold_that_has_not_been_reached_loses_no_movement_to_a_seek_back() {
    let (mut mouse, mut stepper) = (MouseSum::new(), fixed(1).build().unwrap());
    stepper.seek(5).unwrap();
    stepper.hold_at(0);
    move_for(ms(90), 1.0, &mut mouse, &mut stepper);
    stepper.seek(0).unwrap();
    move_for(ms(10), 2.0, &mut mouse, &mut stepper);
    assert_eq!(mouse.take(), [3.0, 0.0]);
}
