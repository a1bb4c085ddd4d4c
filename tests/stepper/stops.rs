//! Hit-stop and lockstep.

use std::time::Duration;

use crate::common::*;
use proptest::prelude::*;
use steadystep::{ManualClock, Stepper};

type Subject = Stepper<ManualClock>;

/// Runs a frame, in which the tick that reaches each hit freezes on it. Gives the picture's time.
fn play(stepper: &mut Subject, delta: Duration, hits: &[(Duration, Duration)]) -> Duration {
    stepper.begin_frame_with(delta);
    while let Some(tick) = stepper.next_tick() {
        for &(at, real) in hits.iter().filter(|(at, _)| tick.start() < *at && *at <= tick.end()) {
            stepper.freeze(at, real);
        }
    }
    stepper.drawn_time()
}

/// The picture's milliseconds after each frame of 10 ms.
fn pictures<const N: usize>(stepper: &mut Subject, hits: &[(Duration, Duration)]) -> [u128; N] {
    [(); N].map(|()| play(stepper, ms(10), hits).as_millis())
}

#[test]
fn the_picture_stands_on_the_impact_for_the_real_length_at_any_frame_rate_and_scale() {
    for fps in [25, 30, 60, 75, 144, 240] {
        for (scale, at) in [0.1, 0.5, 1.0, 3.0, 20.0].into_iter().flat_map(|scale| {
            [ms(105), ms(100), ns(116_666_666), ns(116_666_667), ns(133_333_333)]
                .map(|at| (scale, at))
        }) {
            let mut stepper = started(fixed(60));
            stepper.set_time_scale(scale).unwrap();
            for index in 1..=2 * fps {
                let now = secs(index.into()) / fps;
                let drawn =
                    play(&mut stepper, now - secs((index - 1).into()) / fps, &[(at, ms(40))]);
                let unfrozen = |real: Duration| (real.as_secs_f64() * scale - 1.0 / 60.0).max(0.0);
                let expected =
                    at.as_secs_f64().clamp(unfrozen(now.saturating_sub(ms(40))), unfrozen(now));
                assert!(drawn == at || expected != at.as_secs_f64());
                assert!(
                    (drawn.as_secs_f64() - expected).abs() < 1.5e-9 * scale.max(1.0),
                    "{fps} fps at {scale}: {drawn:?}"
                );
            }
            assert_eq!((stepper.dropped(), stepper.time_scale()), (ns(0), scale));
        }
    }
}

#[test]
fn no_tick_after_the_hit_runs_until_the_freeze_is_over() {
    let mut stepper = started(fixed(100));
    play(&mut stepper, ms(65), &[(ms(10), ms(50))]);
    assert_eq!(
        (stepper.ticks(), stepper.alpha(), stepper.until_next_tick()),
        (1, 1.0, Some(ms(5)))
    );
    assert_eq!(stepper.partial_tick().unwrap().end(), ms(20));
    assert_eq!(stepper.begin_frame_with(ms(7)).game_delta(), ms(2));
    assert_eq!((drain(&mut stepper), stepper.drawn_time()), (1, ms(12)));
}

#[test]
fn a_moment_already_passed_means_at_once() {
    for passed in [ms(0), ms(12), ms(14)] {
        let mut stepper = started(fixed(100));
        assert_eq!(play(&mut stepper, ms(24), &[]), ms(14));
        stepper.freeze(passed, ms(25));
        assert_eq!(pictures(&mut stepper, &[]), [14, 14, 19, 29]);
    }
    let mut stepper = started(fixed(100));
    stepper.begin_frame_with(ms(24));
    _ = (stepper.next_tick(), stepper.next_tick(), stepper.freeze(ms(9), ms(25)));
    assert_eq!(pictures(&mut stepper, &[]), [14, 14, 19, 29]);
}

#[test]
fn freezes_that_overlap_end_with_the_latest_at_any_frame_rate() {
    let orders = [
        [(ms(12), ms(30)), (ms(15), ms(40))],
        [(ms(15), ms(40)), (ms(12), ms(30))],
        [(ms(12), ms(43)), (ms(12), ms(5))],
    ];
    for (hits, delta) in
        orders.into_iter().flat_map(|hits| [1, 10, 50, 100].map(|delta| (hits, delta)))
    {
        let mut stepper = started(fixed(100));
        let drawn = (0..100 / delta).map(|_| play(&mut stepper, ms(delta), &hits)).last();
        assert_eq!(drawn, Some(ms(100 - 10 - 43)));
    }
}

#[test]
fn a_freeze_during_a_freeze_is_timed_from_then() {
    for (second, expected) in [(ms(5), [4, 8, 18]), (ms(25), [4, 4, 9])] {
        let mut stepper = started(fixed(100));
        assert_eq!(pictures(&mut stepper, &[(ms(4), ms(32))]), [0, 4, 4]);
        stepper.freeze(ms(4), second);
        assert_eq!(pictures(&mut stepper, &[]), expected);
    }
}

#[test]
fn freezes_apart_each_have_their_turn_and_none_is_lost() {
    let mut stepper = started(fixed(100));
    [60, 20].into_iter().for_each(|at| stepper.freeze(ms(at), ms(20)));
    assert_eq!(pictures(&mut stepper, &[]), [0, 10, 20, 20, 20, 30, 40, 50, 60, 60, 60, 70]);

    (1..=9).for_each(|tenth| stepper.freeze(ms(100) * tenth, ms(20)));
    assert_eq!(pictures::<200>(&mut stepper, &[])[199], 70 + 2_000 - 9 * 20);
}

#[test]
fn a_pause_suspends_a_freeze_but_a_scale_of_zero_does_not() {
    let mut stepper = started(fixed(100));
    assert_eq!(pictures(&mut stepper, &[(ms(4), ms(50))]), [0, 4]);
    stepper.pause();
    play(&mut stepper, secs(1), &[]);
    stepper.resume();
    stepper.set_time_scale(0.0).unwrap();
    play(&mut stepper, ms(30), &[]);
    stepper.set_time_scale(1.0).unwrap();
    assert_eq!(pictures(&mut stepper, &[]), [4, 10, 20]);
}

#[test]
fn slow_motion_set_by_the_hit_does_not_change_what_counted_towards_its_freeze() {
    let mut stepper = started(fixed(100));
    stepper.begin_frame_with(ms(34));
    stepper.next_tick();
    stepper.set_time_scale(0.1).unwrap();
    stepper.freeze(ms(4), ms(40));
    assert_eq!(pictures(&mut stepper, &[]), [4, 4, 5]);
}

#[test]
fn a_long_frame_in_a_freeze_counts_in_full_and_drops_nothing() {
    let mut stepper = started(fixed(100));
    play(&mut stepper, ms(14), &[(ms(4), secs(4))]);
    assert_eq!(
        [ms(900), secs(3), ms(110)].map(|delta| play(&mut stepper, delta, &[])),
        [ms(4), ms(4), ms(14)]
    );
    assert_eq!(stepper.dropped(), ns(0));
}

#[test]
fn a_change_of_rate_leaves_a_frozen_picture_where_it_is() {
    for (at, rate) in [(ms(4), 25), (ms(4), 500), (ms(10), 25), (ms(10), 500)] {
        let mut stepper = started(fixed(100));
        play(&mut stepper, ms(20), &[(at, ms(100))]);
        stepper.set_rate(hz(rate));
        assert_eq!([(); 5].map(|()| play(&mut stepper, ms(10), &[])), [at; 5]);
        assert!(play(&mut stepper, ms(100), &[]) > at);
    }
}

#[test]
fn a_variable_stepper_ticks_up_to_a_freeze_and_stands_there() {
    let mut stepper = started(variable());
    stepper.freeze(ms(14), ms(25));
    assert_eq!(pictures(&mut stepper, &[(ms(20), ms(15))]), [10, 14, 14, 15, 25, 25, 30]);
}

#[test]
fn a_hold_stops_ticks_and_letting_go_brings_no_burst() {
    for builder in [fixed(60), variable()] {
        let mut stepper = started(builder);
        stepper.hold_at(5);
        assert_eq!(frames(&mut stepper, 100, FRAME) + frame(&mut stepper, secs(9)), 5);
        assert_eq!((stepper.until_next_tick(), stepper.dropped()), (None, ns(0)));
        stepper.clock_mut().advance(FRAME);
        assert_eq!(stepper.begin_frame().game_delta(), ns(0));
        assert!(stepper.simulated() - stepper.drawn_time() < us(2));
        stepper.hold_at(None);
        assert_eq!(drain(&mut stepper), 0);
        assert_eq!([(); 600].map(|()| frame(&mut stepper, FRAME)), [1; 600]);
    }
}

#[test]
fn a_hold_that_moves_on_in_time_costs_no_time() {
    let mut stepper = started(fixed(60));
    for _ in 0..1_000 {
        stepper.hold_at(stepper.ticks() + 1);
        frame(&mut stepper, ms(7));
    }
    assert_eq!(accounted(&stepper), secs(7));
}

#[test]
fn a_hold_takes_back_a_backlog_and_holds_single_ticks_too() {
    let mut stepper = started(fixed(100));
    frame(&mut stepper, ms(20));
    stepper.begin_frame_with(ms(200));
    stepper.pause();
    drain(&mut stepper);
    stepper.hold_at(1);
    assert!(
        stepper.owed() < ms(10) && stepper.dropped().is_zero() && stepper.drawn_time() == ms(20)
    );
    stepper.tick_once();
    assert_eq!((drain(&mut stepper), stepper.until_next_tick()), (0, None));
    stepper.hold_at(3);
    assert_eq!(drain(&mut stepper), 1);
}

#[test]
fn a_freeze_beyond_a_hold_waits_for_it() {
    let mut stepper = started(fixed(100));
    stepper.hold_at(1);
    stepper.freeze(ms(15), ms(20));
    play(&mut stepper, ms(200), &[]);
    stepper.hold_at(None);
    assert_eq!(pictures(&mut stepper, &[]), [15, 15, 19]);
}

#[test]
fn a_hit_before_a_hold_or_a_later_freeze_is_timed_the_same_at_any_frame_rate() {
    for delta in [1, 2, 11, 22] {
        let mut stepper = started(fixed(100));
        stepper.hold_at(1);
        (0..22 / delta).for_each(|_| _ = play(&mut stepper, ms(delta), &[(ms(4), ms(40))]));
        // The picture is a tick behind, so it reached the hit after 14 ms.
        assert_eq!((stepper.drawn_time(), stepper.frozen_for()), (ms(4), ms(32)));
    }
    for delta in [1, 20, 50, 100] {
        let mut stepper = started(fixed(100));
        stepper.freeze(ms(60), ms(20));
        (0..100 / delta).for_each(|_| _ = play(&mut stepper, ms(delta), &[(ms(4), ms(40))]));
        assert_eq!((stepper.drawn_time(), stepper.frozen_for()), (ms(50), ms(20)));
    }
}

#[test]
fn two_hits_before_a_hold_freeze_one_after_the_other_at_any_frame_rate() {
    let hits = [(ms(4), ms(40)), (ms(14), ms(40))];
    for delta in [1, 20, 50, 100] {
        let mut stepper = started(fixed(100));
        stepper.hold_at(3);
        (0..100 / delta).for_each(|_| _ = play(&mut stepper, ms(delta), &hits));
        // The picture reached the first hit after 14 ms, and the second after 64.
        assert_eq!((stepper.drawn_time(), stepper.frozen_for()), (ms(14), ms(4)), "{delta} ms");
    }
}

#[test]
fn frozen_for_counts_down_every_freeze_that_is_set() {
    let mut stepper = started(fixed(100));
    assert_eq!(stepper.frozen_for(), ns(0));
    [(10, 15), (40, 5)].into_iter().for_each(|(at, real)| stepper.freeze(ms(at), ms(real)));
    let left =
        [(); 8].map(|()| (play(&mut stepper, ms(10), &[]), stepper.frozen_for().as_millis()).1);
    assert_eq!(left, [20, 20, 10, 5, 5, 5, 0, 0]);
}

#[test]
fn a_freeze_at_once_runs_out_at_a_scale_of_zero() {
    for nanos in 0..3 {
        let mut stepper = started(fixed(60));
        frame(&mut stepper, ms(20) + FRAME * nanos);
        stepper.set_time_scale(0.0).unwrap();
        stepper.freeze(ms(0), ms(15));
        frame(&mut stepper, ms(4));
        assert_eq!(stepper.frozen_for(), ms(11));
    }
}

#[test]
fn a_loop_that_sleeps_through_a_freeze_wakes_once() {
    for (rate, first) in [(60, ms(20)), (60, ms(40)), (100, ms(10)), (144, ms(30))] {
        for (length, oversleep) in
            [(ms(40), ns(0)), (secs(3), ns(0)), (secs(3), ms(2)), (secs(9), ms(1))]
        {
            let mut stepper = started(fixed(rate));
            frame(&mut stepper, first);
            stepper.freeze(stepper.simulated(), length);
            let wait = stepper.until_next_tick().unwrap();
            assert!((length..=length + hz(rate).period() + ns(1)).contains(&wait));
            assert_eq!(frame(&mut stepper, wait + oversleep), 1);
            assert_eq!((stepper.frozen_for(), stepper.dropped()), (ns(0), ns(0)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn time_is_conserved_through_freezes_and_the_ticks_are_the_same(
        deltas in proptest::collection::vec(1..60_000_u64, 60),
        hits in proptest::collection::vec((1..100_000_u64, 0..50_000_u64), 3),
    ) {
        let hits: Vec<_> = (0..).zip(hits).map(|(index, (at, real))| (ms(200) * index + us(at), us(real))).collect();
        let (mut stepper, mut drawn) = (started(fixed(60)), ns(0));
        let deltas: Vec<_> = deltas.into_iter().map(us).chain([ms(100); 7]).collect();
        for &delta in &deltas {
            let before = std::mem::replace(&mut drawn, play(&mut stepper, delta, &hits));
            prop_assert!(drawn >= before);
        }
        let frozen: Duration = hits.iter().map(|hit| hit.1).sum();
        prop_assert!((accounted(&stepper) + frozen).abs_diff(deltas.iter().sum()) <= ns(2));
        prop_assert_eq!(stepper.simulated(), started(fixed(60)).tick_at(stepper.ticks()).unwrap().start());
    }
}

#[test]
fn a_hold_that_is_still_far_off_does_not_hide_the_time_that_a_hitch_drops() {
    let mut stepper = started(fixed(100));
    stepper.hold_at(1_000);
    assert_eq!((frame(&mut stepper, secs(1)), stepper.dropped()), (25, ms(750)));
}
