//! Calls that once took the picture back. `tests/guarantees` tries them in every order.

use std::time::Duration;

use crate::common::*;
use steadystep::{ManualClock, Stepper};

/// The moment that a game draws with `partial_tick`.
fn partial_picture(stepper: &Stepper<ManualClock>) -> Duration {
    stepper.partial_tick().map_or(stepper.simulated(), |tick| tick.end())
}

#[test]
fn a_slower_rate_that_takes_away_a_due_tick_leaves_the_picture_at_the_last_ones_end() {
    let mut stepper = started(fixed(60));
    frame(&mut stepper, ms(32));
    stepper.begin_frame_with(ms(7));
    stepper.set_rate(hz(30));
    assert_eq!((drain(&mut stepper), stepper.alpha(), stepper.drawn_time()), (0, 1.0, FRAME));

    let mut restored = started(fixed(60));
    restored.restore(&stepper.save());
    assert_eq!(restored.drawn_time(), FRAME);
}

#[test]
fn a_slower_rate_set_by_a_hit_still_lets_its_freeze_stop_on_the_hit() {
    let mut stepper = started(fixed(100));
    stepper.begin_frame_with(ms(25));
    stepper.next_tick();
    stepper.set_rate(hz(10));
    stepper.freeze(ms(4), secs(1));
    assert_eq!((drain(&mut stepper), stepper.drawn_time()), (0, ms(4)));
}

#[test]
fn a_pause_with_a_tick_due_draws_that_whole_tick_and_so_does_resuming() {
    for asks_for_ticks in [false, true] {
        let mut stepper = started(fixed(60));
        frame(&mut stepper, ms(32));
        assert_eq!(partial_picture(&stepper), ms(32));
        stepper.begin_frame_with(ms(16));
        stepper.pause();
        assert!(!asks_for_ticks || stepper.next_tick().is_none());
        assert_eq!(partial_picture(&stepper), ns(33_333_333));
        stepper.resume();
        assert_eq!(partial_picture(&stepper), ns(33_333_333));
    }
}

#[test]
fn a_backlog_that_a_cap_leaves_is_drawn_as_the_world_is() {
    let mut stepper = started(fixed(100).max_ticks_per_frame(1).keep_backlog(true));
    frame(&mut stepper, ms(35));
    stepper.set_time_scale(0.5).unwrap();
    assert_eq!(stepper.partial_tick(), None);
}

#[test]
fn a_variable_stepper_that_jumped_before_its_first_tick_can_become_fixed() {
    let mut stepper = started(variable());
    stepper.follow(secs(9));
    stepper.set_rate(hz(30));
    frame(&mut stepper, ms(16));
    assert_eq!(stepper.drawn_time(), secs(9));
}

#[test]
fn a_frames_first_tick_ends_its_steering() {
    for target in [ms(10), ms(90)] {
        let mut stepper = started(fixed(100));
        stepper.begin_frame_with(ms(28));
        stepper.next_tick();
        let mut chasing = stepper.clone();
        chasing.chase(target, 3.0).unwrap();
        stepper.follow(target);
        assert_eq!([stepper.game_time(), chasing.game_time()], [ms(28); 2]);
        drain(&mut stepper);
        assert_eq!((stepper.drawn_time(), partial_picture(&stepper)), (ms(18), ms(28)));
        assert_eq!(stepper.follow(secs(9)), steadystep::Followed::Jumped);
    }
}

#[test]
fn steering_before_the_ticks_is_drawn_even_after_a_setter() {
    let mut stepper = started(fixed(100));
    frame(&mut stepper, ms(20));
    stepper.begin_frame_with(ms(10));
    stepper.hold_at(9);
    stepper.follow(ms(20));
    assert_eq!((drain(&mut stepper), stepper.drawn_time()), (0, ms(19)));
}

#[test]
fn a_hold_does_not_take_back_what_a_freeze_has_shown() {
    let mut stepper = started(fixed(20));
    stepper.begin_frame_with(ms(86));
    stepper.freeze(ms(0), ms(41));
    drain(&mut stepper);
    stepper.hold_at(0);
    assert_eq!(partial_picture(&stepper), ms(50));
}

#[test]
fn a_game_that_breaks_can_draw_and_then_freeze_once_the_next_frame_has_begun() {
    let mut stepper = started(fixed(100));
    stepper.begin_frame_with(ms(18));
    stepper.next_tick();
    assert_eq!(stepper.drawn_time(), ms(8));
    stepper.begin_frame_with(ms(1));
    stepper.freeze(ms(1), ms(40));
    assert_eq!((drain(&mut stepper), stepper.drawn_time()), (0, ms(9)));
}

#[test]
fn no_rounding_at_a_change_of_rate_takes_the_picture_back_a_nanosecond() {
    for (old, new) in [(20, 240), (7, 1_000), (60, 144), (144, 59)] {
        for nanos in (1..200).step_by(2) {
            let mut stepper = started(fixed(old));
            frame(&mut stepper, ms(200));
            stepper.set_time_scale(1.5).unwrap();
            frame(&mut stepper, ms(1) + ns(nanos)); // ends on half a nanosecond
            let drawn = stepper.drawn_time();
            stepper.set_rate(hz(new));
            assert!((drawn..=drawn + ns(1)).contains(&stepper.drawn_time()));
        }
    }
}
