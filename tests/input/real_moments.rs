//! Real moments as game time.

use crate::common::*;
use steadystep::{ManualClock, Stepper};

#[test]
fn moments_lie_around_the_frames_beginning_at_the_frames_scale() {
    for builder in [fixed(60), fixed(64).smoothing(true), variable()] {
        let mut stepper = started(builder);
        stepper.set_time_scale(0.25).unwrap();
        frames(&mut stepper, 10, ms(20));
        stepper.set_time_scale(3.0).unwrap();
        let now = stepper.game_time();
        let answers = [192, 200, 204].map(|at| stepper.game_time_at(ms(at)));
        assert_eq!(answers, [now - ms(2), now, now + ms(1)]);
    }
}

#[test]
fn a_moment_before_the_game_is_zero() {
    let mut stepper = Stepper::variable();
    stepper.begin_frame_at(secs(9));
    assert_eq!([8, 10].map(|at| stepper.game_time_at(secs(at))), [secs(0), secs(1)]);
}

#[test]
fn while_time_stands_every_moment_is_the_present() {
    let stops: [fn(&mut Stepper<ManualClock>); 4] = [
        |stepper| stepper.pause(),
        |stepper| stepper.set_time_scale(0.0).unwrap(),
        |stepper| stepper.hold_at(7),
        |stepper| stepper.freeze(ms(110), secs(1)),
    ];
    for stop in stops {
        let mut stepper = started(fixed(60));
        frame(&mut stepper, ms(105));
        stop(&mut stepper);
        frame(&mut stepper, ms(100));
        assert_eq!([0, 200, 900].map(|at| stepper.game_time_at(ms(at))), [stepper.game_time(); 3]);
    }
}

#[test]
fn the_frames_beginning_is_game_time_to_the_nanosecond() {
    let mut stepper = started(fixed(60));
    stepper.set_time_scale(0.3).unwrap();
    let delta = ns(7_000_001);
    for count in 1..200 {
        frame(&mut stepper, delta);
        assert_eq!(stepper.game_time_at(delta * count), stepper.game_time());
    }
}

#[test]
fn a_game_time_half_a_nanosecond_before_a_pause_happened_before_it() {
    let mut stepper = started(fixed(60));
    stepper.set_time_scale(0.5).unwrap();
    frame(&mut stepper, ms(10) + ns(1));
    stepper.pause();
    frame(&mut stepper, ms(100));
    stepper.resume();
    frame(&mut stepper, ms(10));
    assert_eq!(stepper.real_time_at(ms(5)), Some(ms(10)));
}
