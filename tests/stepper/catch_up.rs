use std::time::Duration;

use crate::common::*;
use steadystep::{Clock, ManualClock, Rate, Stepper};

/// Runs a frame in which each tick takes `cost` of the clock.
fn costly_frame(stepper: &mut Stepper<ManualClock>, cost: Duration) -> u32 {
    stepper.begin_frame();
    let mut ticks = 0;
    while stepper.next_tick().is_some() {
        stepper.clock_mut().advance(cost);
        ticks += 1;
    }
    ticks
}

#[test]
fn the_spiral_of_death_levels_off_and_the_loss_is_counted() {
    let mut stepper = started(fixed(100));
    stepper.clock_mut().advance(ms(10));
    assert_eq!([(); 7].map(|()| costly_frame(&mut stepper, ms(20))), [1, 2, 4, 8, 16, 25, 25]);
    assert_eq!(stepper.dropped(), ms(70 + 250));
}

#[test]
fn a_budget_ends_each_frame_within_one_tick_of_it() {
    for (cost, most_ticks) in [(20, 1), (11, 2), (4, 3)] {
        let mut stepper = started(fixed(100).budget(ms(12)));
        for _ in 0..20 {
            stepper.clock_mut().advance(ms(100));
            assert_eq!(costly_frame(&mut stepper, ms(cost)), most_ticks);
            assert!(stepper.owed() < ms(10));
        }
    }
}

#[test]
fn a_budget_never_stops_the_first_tick_and_works_with_any_kind_of_frame() {
    let mut stepper = fixed(100).budget(ms(5)).keep_backlog(true).build().unwrap();
    stepper.clock_mut().set(secs(9));
    stepper.begin_frame_with(ms(50));
    stepper.clock_mut().advance(secs(1));
    assert_eq!(drain(&mut stepper), 1);

    stepper.clock_mut().set(secs(9));
    assert_eq!(drain(&mut stepper), 0, "an ended frame stays ended");
    stepper.begin_frame_with(ms(0));
    assert_eq!(drain(&mut stepper), 4);
}

#[test]
fn a_hidden_tab_is_skipped() {
    let deltas = [FRAME, secs(120), FRAME];
    let mut skipping = started(fixed(60));
    assert_eq!(deltas.map(|delta| frame(&mut skipping, delta)), [1, 0, 1]);
    assert_eq!(skipping.dropped(), secs(120));

    let mut clamping = started(fixed(60).skip_frames_over(None));
    assert_eq!(deltas.map(|delta| frame(&mut clamping, delta)), [1, 15, 1]);
    assert_eq!(clamping.dropped(), ms(119_750));
}

#[test]
fn a_frame_says_what_became_of_its_time() {
    let mut stepper = Stepper::variable();
    let seen = [ms(16), secs(2), secs(2) + ns(1), secs(3), ms(16), secs(3)].map(|delta| {
        let frame = stepper.begin_frame_with(delta);
        drain(&mut stepper);
        assert_eq!(frame.real_delta(), delta);
        (frame.game_delta().as_millis(), frame.skipped())
    });
    assert_eq!(seen, [(16, false), (250, false), (0, true), (250, false), (16, false), (0, true)]);
}

#[test]
fn frames_compare_and_print_by_what_they_report() {
    let frame = Stepper::fixed(hz(144)).begin_frame_with(secs(1));
    assert_eq!(frame, Stepper::variable().begin_frame_with(secs(1)));
    assert_ne!(frame, Stepper::variable().begin_frame_with(secs(2)));
    assert_eq!(format!("{frame:?}"), "Frame { real_delta: 1s, game_delta: 250ms, skipped: false }");
}

#[test]
fn a_machine_slower_than_the_skip_limit_still_moves() {
    let mut stepper = started(fixed(60));
    assert_eq!([(); 4].map(|()| frame(&mut stepper, ms(2_001))), [0, 15, 15, 15]);

    let mut stepper = started(fixed(60).max_lag(None));
    assert_eq!([(); 3].map(|()| frame(&mut stepper, secs(9))), [0, 540, 540]);
}

#[test]
fn the_limits_are_at_least_two_ticks() {
    let mut server = started(variable().rate(Rate::ratio(1, 5).unwrap()));
    assert_eq!([5, 10, 5].map(|seconds| frame(&mut server, secs(seconds))), [1, 2, 1]);
    assert_eq!(server.dropped(), ns(0));
    assert_eq!([(); 2].map(|()| frame(&mut server, secs(10) + ns(1))), [0, 2]);

    let mut slow_motion = started(fixed(10));
    slow_motion.set_time_scale(0.01).unwrap();
    assert_eq!((frame(&mut slow_motion, secs(20)), slow_motion.dropped()), (2, ns(0)));
}

#[test]
fn the_limits_act_before_the_scale() {
    let mut stepper = started(fixed(60));
    stepper.set_time_scale(100.0).unwrap();
    assert_eq!(
        [ms(100), secs(1), secs(3)].map(|delta| frame(&mut stepper, delta)),
        [600, 1_500, 0]
    );
    assert_eq!(stepper.dropped(), secs(75 + 300));
}

#[test]
fn untaken_ticks_stay_owed_but_never_pile_up() {
    for (builder, owed) in [(fixed(100), ms(252)), (variable(), ms(250))] {
        let mut stepper = started(builder);
        stepper.begin_frame_with(ms(2));
        for _ in 0..100 {
            stepper.begin_frame_with(ms(30));
        }
        assert_eq!((stepper.owed(), accounted(&stepper)), (owed, ms(3_002)));
    }
}

#[test]
fn a_cap_drops_whole_ticks_and_keeps_the_fraction() {
    let mut stepper = started(fixed(100).max_ticks_per_frame(3));
    assert_eq!(frame(&mut stepper, ms(74)), 3);
    assert_eq!((stepper.dropped(), stepper.owed(), stepper.alpha()), (ms(40), ms(4), 0.4));
    assert_eq!(frame(&mut stepper, ms(6)), 1);
}

#[test]
fn a_kept_backlog_is_made_up_in_later_frames() {
    let mut stepper = started(fixed(100).max_ticks_per_frame(3).keep_backlog(true));
    assert_eq!((frame(&mut stepper, ms(74)), stepper.alpha()), (3, 1.0));
    assert_eq!([(); 3].map(|()| frame(&mut stepper, ms(0))), [3, 1, 0]);
    assert_eq!(stepper.dropped(), ns(0));
}

#[test]
fn a_cap_does_not_end_a_variable_frame() {
    let mut stepper = started(variable().max_ticks_per_frame(1));
    assert_eq!(frame(&mut stepper, ms(5)), 1);
    stepper.pause();
    stepper.tick_once();
    stepper.resume();
    assert_eq!((drain(&mut stepper), stepper.dropped()), (1, ns(0)));
}

#[test]
fn a_backlog_does_not_outlive_the_scale_or_the_limit_that_allowed_it() {
    type Change = fn(&mut Stepper<ManualClock>);
    let changes: [(Change, _); 3] = [
        (|stepper| stepper.set_time_scale(1.0).unwrap(), ms(250)),
        (|stepper| stepper.set_time_scale(0.0).unwrap(), ms(250)),
        (|stepper| stepper.set_max_lag(ms(10)).unwrap(), secs(1)),
    ];
    for (change, most) in changes {
        let mut stepper = started(fixed(60).max_ticks_per_frame(10).keep_backlog(true));
        stepper.set_time_scale(100.0).unwrap();
        frames(&mut stepper, 60, ms(16));
        change(&mut stepper);
        stepper.begin_frame_with(ms(0));
        assert!((most - FRAME..=most).contains(&stepper.owed()));
        assert!(accounted(&stepper).abs_diff(secs(96)) <= ns(2));
    }
}

#[test]
fn the_limits_can_be_changed_in_play() {
    let mut stepper = started(fixed(100));
    stepper.set_max_lag(ms(50)).unwrap();
    let refusals = [started(variable()).set_max_lag(ms(0)), stepper.set_skip_frames_over(ms(0))];
    let expected = ["max_lag", "skip_frames_over"]
        .map(|name| format!("{name} is 0; it must be above 0, or None for no limit"));
    assert_eq!(refusals.map(|refusal| refusal.unwrap_err().to_string()), expected);
    assert_eq!([ms(100), secs(3)].map(|delta| frame(&mut stepper, delta)), [5, 0]);
    stepper.set_max_lag(None).unwrap();
    assert_eq!(frame(&mut stepper, secs(3)), 300);
    assert_eq!([ms(10), secs(3)].map(|delta| frame(&mut stepper, delta)), [1, 0]);
    frame(&mut stepper, ms(10));
    stepper.set_skip_frames_over(None).unwrap();
    assert_eq!(frame(&mut stepper, secs(3)), 300);
}

#[test]
fn what_is_owed_can_be_set_and_a_loss_is_counted() {
    let mut stepper = started(fixed(100));
    stepper.set_owed(ms(25));
    assert_eq!((drain(&mut stepper), stepper.alpha()), (2, 0.5));
    stepper.set_owed(ms(1));
    assert_eq!((stepper.alpha(), stepper.dropped()), (0.1, ms(4)));
}

#[test]
fn a_budget_keeps_fast_forward_responsive() {
    let mut stepper = started(fixed(60).budget(ms(12)));
    stepper.set_time_scale(1_000.0).unwrap();
    stepper.clock_mut().advance(FRAME);
    assert_eq!([(); 9].map(|()| costly_frame(&mut stepper, us(50))), [240; 9]);
}

#[test]
fn a_lower_scale_keeps_the_ticks_that_were_owed() {
    for scale in [0.0, 0.01, 0.5] {
        let mut capped = started(fixed(60).max_ticks_per_frame(2).keep_backlog(true));
        let first = frame(&mut capped, ms(200));
        capped.set_time_scale(scale).unwrap();
        assert_eq!((first + frames(&mut capped, 10, ms(0)), capped.dropped()), (12, ns(0)));
    }

    let mut stepper = started(variable());
    stepper.begin_frame_with(ms(16));
    stepper.pause();
    stepper.set_time_scale(0.0).unwrap();
    stepper.resume();
    assert_eq!((frame(&mut stepper, ms(16)), stepper.simulated()), (1, ms(16)));
}

#[test]
fn a_frame_cuts_what_is_owed_to_max_lag_however_it_came_to_be_owed() {
    type Owe = fn(&mut Stepper<ManualClock>);
    let ways_to_owe_half_a_second: [Owe; 3] = [
        |stepper| stepper.set_owed(ms(500)),
        |stepper| {
            stepper.pause();
            (0..50).for_each(|_| stepper.tick_once());
            stepper.resume();
        },
        |stepper| {
            stepper.set_rate(hz(2));
            stepper.set_owed(ms(500));
            stepper.set_rate(hz(100));
        },
    ];
    for owe in ways_to_owe_half_a_second {
        for (scale, ticks) in [(0.0, 25), (0.5, 25), (1.0, 25), (1.6, 40), (2.0, 50)] {
            let mut stepper = started(fixed(100));
            stepper.set_time_scale(scale).unwrap();
            owe(&mut stepper);
            assert_eq!(frame(&mut stepper, ms(0)), ticks);
            assert_eq!(stepper.dropped(), ms(500 - 10 * ticks));
        }
    }
}

#[test]
fn slow_motion_makes_up_as_much_game_time_as_full_speed_does() {
    let mut stepper = started(fixed(100));
    stepper.set_time_scale(0.25).unwrap();
    assert_eq!([ms(800), ms(1_600)].map(|delta| frame(&mut stepper, delta)), [20, 25]);
}

#[test]
fn with_no_max_lag_a_cap_or_a_budget_loses_no_tick() {
    for builder in [fixed(20).budget(ms(50)), fixed(20).max_ticks_per_frame(1)] {
        let mut server = started(unlimited(builder));
        while server.clock_mut().now() <= secs(60) {
            server.begin_frame();
            while let Some(tick) = server.next_tick() {
                server.clock_mut().advance(if tick.number() == 100 { secs(5) } else { ms(1) });
            }
            let sleep = server.time_to_sleep();
            server.clock_mut().advance(sleep);
        }
        assert_eq!((server.ticks(), server.dropped()), (1_200, ns(0)));
    }
}

#[test]
fn fast_forwards_backlog_is_kept_if_it_fits_the_limit_by_the_next_frame() {
    let mut stepper = started(fixed(100).max_ticks_per_frame(2).keep_backlog(true));
    stepper.set_time_scale(4.0).unwrap();
    stepper.begin_frame_with(us(67_500));
    stepper.set_time_scale(0.0).unwrap();
    assert_eq!(drain(&mut stepper) + frames(&mut stepper, 20, ms(4)), 27);
}
