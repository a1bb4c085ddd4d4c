//! Going to a tick by its number, and being steered towards a moment.

use crate::common::displays::{Fault, measure, vsync};
use crate::common::*;
use steadystep::{Followed, ManualClock, Stats, Stepper};

#[test]
fn a_client_joins_at_the_servers_tick_with_its_alpha() {
    let mut stepper = started(fixed(60));
    frame(&mut stepper, ms(25));
    for number in [1_000_000, 3, u64::MAX, 0] {
        let expected = stepper.tick_at(number).unwrap();
        stepper.seek(number).unwrap();
        assert_eq!((stepper.ticks(), stepper.alpha(), stepper.dropped()), (number, 0.5, ns(0)));
        assert!(expected.start().abs_diff(secs(number) / 60) <= ns(1));
        let tick = stepper.preview(secs(1)).next_tick().unwrap();
        assert_eq!((tick, tick.start(), tick.end()), (expected, expected.start(), expected.end()));
    }
}

#[test]
fn a_seek_counts_from_the_present_tick_at_the_present_rate() {
    let mut stepper = started(fixed(100));
    frame(&mut stepper, ms(200));
    stepper.set_rate(hz(20));
    let starts = [22, 19, 16, 3].map(|number| stepper.tick_at(number).unwrap().start());
    assert_eq!(starts, [ms(300), ms(150), ms(0), ms(0)]);
    stepper.seek(22).unwrap();
    assert_eq!(stepper.drawn_time(), ms(250));
}

#[test]
fn a_variable_stepper_cannot_seek() {
    let mut stepper = started(variable());
    let message = stepper.seek(9).unwrap_err().to_string();
    assert_eq!(message, "tick 9 can't be sought, as the stepper is variable; it must have a rate");
    assert_eq!((stepper.tick_at(0), stepper.ticks()), (None, 0));
}

#[test]
fn a_seek_or_a_jump_ends_a_freeze_and_is_no_work_for_the_statistics() {
    let moves: [fn(&mut Stepper<ManualClock>); 2] =
        [|stepper| stepper.seek(9_000).unwrap(), |stepper| _ = stepper.follow(secs(90))];
    for go in moves {
        let (mut stepper, mut stats) = (started(fixed(100)), Stats::new());
        stepper.freeze(ms(0), secs(9));
        let first = stepper.begin_frame_with(ms(10));
        stats.record(first, &stepper);
        go(&mut stepper);
        let second = stepper.begin_frame_with(ms(40));
        let ticks = drain(&mut stepper);
        stats.record(second, &stepper);
        assert!(ticks >= 4 && stats.ticks_per_second() == ticks as f64 * 20.0);
    }
}

#[test]
fn following_closes_a_gap_at_a_tenth_of_the_scaled_speed_and_then_stays_on_the_target() {
    for builder in [fixed(60), variable()] {
        for (scale, offset, steered) in
            [(1, 1_100, us(11_000)), (1, 900, us(9_000)), (2, 1_250, us(22_000))]
        {
            let mut stepper = started(builder.clone());
            frames(&mut stepper, 100, ms(10));
            stepper.set_time_scale(scale.into()).unwrap();
            let mut target = ms(offset);
            for index in 0..200 {
                let before = stepper.game_time();
                target += stepper.begin_frame_with(ms(10)).game_delta();
                assert_eq!(stepper.follow(target), Followed::Steered);
                drain(&mut stepper);
                assert!(index >= 100 || (stepper.game_time() - before).abs_diff(steered) <= ns(2));
            }
            assert!(stepper.game_time().abs_diff(target) <= ns(1));
            assert_eq!((stepper.time_scale(), stepper.dropped()), (scale.into(), ns(0)));
        }
    }
}

#[test]
fn a_frame_is_steered_once_and_the_next_is_not() {
    let mut stepper = started(variable());
    stepper.clock_mut().advance(ms(100));
    stepper.begin_frame();
    [ms(1), ms(2)].into_iter().for_each(|target| _ = stepper.follow(target));
    drain(&mut stepper);
    frames(&mut stepper, 2, ms(100));
    assert_eq!(stepper.simulated(), ms(290));
}

#[test]
fn from_over_a_quarter_of_a_second_away_it_jumps_with_no_ticks_on_the_way() {
    for (builder, ticks) in [(fixed(100), [125, 74]), (variable(), [10, 10])] {
        for (target, ticks) in [ms(1_250) + ns(1), ms(750) - ns(1)].into_iter().zip(ticks) {
            let mut stepper = started(builder.clone());
            frames(&mut stepper, 10, ms(100));
            assert_eq!(
                [ms(750), ms(1_250)].map(|near| stepper.clone().follow(near)),
                [Followed::Steered; 2]
            );
            assert_eq!(stepper.follow(target), Followed::Jumped);
            assert_eq!(
                (drain(&mut stepper), stepper.ticks(), stepper.game_time()),
                (0, ticks, target)
            );
        }
    }
}

#[test]
fn a_paused_stepper_does_not_follow() {
    let mut stepper = started(fixed(60));
    stepper.begin_frame_with(ms(10));
    stepper.pause();
    assert_eq!([ms(20), secs(9)].map(|target| stepper.follow(target)), [Followed::Steered; 2]);
    assert_eq!(stepper.game_time(), ms(10));
}

#[test]
fn the_game_stands_when_its_target_has_stopped() {
    let mut stepper = started(fixed(100));
    let positions = [(); 99].map(|()| {
        stepper.begin_frame_with(ms(10));
        assert_eq!(stepper.follow(ms(5)), Followed::Steered);
        (drain(&mut stepper), stepper.game_time().as_millis()).1
    });
    assert_eq!(positions, [9; 99]);

    // It waits until the target has caught up, and is steered by a tenth from then on.
    let resumed = [6, 8, 19, 20].map(|target| {
        stepper.begin_frame_with(ms(10));
        stepper.follow(ms(target));
        stepper.game_time().as_millis()
    });
    assert_eq!(resumed, [9, 9, 19, 28]);
}

#[test]
fn following_stops_at_a_hold() {
    let mut stepper = started(fixed(100));
    stepper.hold_at(0);
    stepper.begin_frame_with(us(9_500));
    stepper.follow(ms(100));
    stepper.hold_at(None);
    assert_eq!(drain(&mut stepper), 0);
}

#[test]
fn a_hold_does_not_add_to_steering_that_stays_within_a_rounding_of_it() {
    let mut stepper = started(fixed(100));
    stepper.set_time_scale(1_000.0).unwrap();
    stepper.set_owed(ms(10) - ns(1_500));
    stepper.begin_frame_with(ns(1));
    stepper.hold_at(0);
    stepper.follow(ms(5));
    assert_eq!(stepper.owed(), ms(10) - ns(600));
}

#[test]
fn following_brings_no_timer_noise_back_whether_or_not_the_target_shares_it() {
    for shares_noise in [true, false] {
        let (mut stepper, mut measured) = (started(fixed(60).smoothing(true)), ns(0));
        for (index, (delta, _)) in (1..).zip(measure(vsync(60.0, 2_000), Fault::Noise(2.0), 1)) {
            measured += delta;
            let (before, target) = (
                stepper.game_time(),
                ms(108) + if shares_noise { measured } else { secs(index) / 60 },
            );
            stepper.begin_frame_with(delta);
            stepper.follow(target);
            let ticks = drain(&mut stepper);
            let is_even = ticks == 1 && (stepper.game_time() - before).abs_diff(FRAME) < us(300);
            assert!(index < 600 || is_even && stepper.game_time().abs_diff(target) < ms(5));
        }
    }
}
