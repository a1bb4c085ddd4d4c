use crate::common::*;
use approx::assert_abs_diff_eq;
use steadystep::{Interpolated, Rate, Stepper};

#[test]
fn a_second_is_sixty_ticks_although_the_period_is_no_whole_number_of_nanoseconds() {
    let mut stepper = started(fixed(60));
    assert_eq!(frames(&mut stepper, 100, ms(10)), 60);
    assert_eq!((stepper.simulated(), stepper.owed(), stepper.dropped()), (secs(1), ns(0), ns(0)));
}

#[test]
fn a_broadcast_display_gains_six_ticks_in_six_thousand_and_draws_evenly() {
    let mut stepper = started(fixed(60));
    let mut x = Interpolated::new(0.0);
    let mut drawn = Vec::new();
    for _ in 0..6_000 {
        stepper.begin_frame_with_secs(1_001.0 / 60_000.0).unwrap();
        while let Some(tick) = stepper.next_tick() {
            x.push(x.current() + tick.dt());
        }
        drawn.push(x.at(stepper.alpha()));
    }
    assert_eq!(stepper.ticks(), 6_006);
    for pair in drawn.windows(2) {
        assert_abs_diff_eq!(pair[1] - pair[0], 1_001.0 / 60_000.0, epsilon = 2e-9);
    }
}

#[test]
fn a_tick_is_due_once_less_than_a_nanosecond_is_missing() {
    assert_eq!(frame(&mut started(fixed(60)), ns(16_666_665)), 0);
    assert_eq!(frame(&mut started(fixed(60)), ns(16_666_666)), 1);
    assert_eq!(frame(&mut started(fixed(100)), ms(10) - ns(1)), 0);
    assert_eq!(frame(&mut started(fixed(100)), ms(10)), 1);
}

#[test]
fn perfect_timestamps_give_one_tick_in_every_frame() {
    for rounding in [0, 30, 59] {
        let mut stepper = Stepper::fixed(Rate::HZ_60);
        stepper.begin_frame_at(ns(0));
        for index in 1..=10_000 {
            stepper.begin_frame_at(ns((index * 1_000_000_000 + rounding) / 60));
            assert_eq!(drain(&mut stepper), 1);
        }
    }
}

#[test]
fn float_deltas_carry_their_rounding_error() {
    for fps in [30, 60, 75, 144, 165, 240, 7_000] {
        let mut stepper = Stepper::fixed(Rate::HZ_60);
        for second in 1..=10 {
            for _ in 0..fps {
                stepper.begin_frame_with_secs(1.0 / f64::from(fps)).unwrap();
                drain(&mut stepper);
            }
            assert_eq!((stepper.ticks(), accounted(&stepper)), (60 * second, secs(second)));
        }
    }
}

#[test]
fn float_deltas_under_a_nanosecond_or_over_a_second_are_kept() {
    let mut stepper = started(unlimited(variable()));
    for _ in 0..100 {
        stepper.begin_frame_with_secs(0.2e-9).unwrap();
    }
    assert_eq!(stepper.owed(), ns(20));
    assert_eq!(stepper.begin_frame_with_secs(86_400.25).unwrap().real_delta(), ms(86_400_250));
}

#[test]
fn deltas_after_thirty_hours_are_as_exact_as_at_first() {
    let mut stepper = started(fixed(60));
    frame(&mut stepper, secs(30 * 3_600));
    for _ in 0..600 {
        stepper.clock_mut().advance(FRAME);
        assert_eq!(stepper.begin_frame().real_delta(), FRAME);
        assert_eq!(drain(&mut stepper), 1);
    }
}

#[test]
fn a_fixed_tick_is_the_nearest_float_to_its_period() {
    let rates = [
        (Rate::HZ_30, 1.0 / 30.0),
        (Rate::HZ_120, 1.0 / 120.0),
        (Rate::ratio(60_000, 1_001).unwrap(), 1_001.0 / 60_000.0),
        (Rate::from_period(ms(17)).unwrap(), 0.017),
    ];
    for (rate, dt) in rates {
        let tick = tick_of(variable().rate(rate), secs(1));
        assert_eq!((tick.dt(), tick.dt_f32()), (dt, dt as f32));
    }
}

#[test]
fn ticks_are_numbered_from_zero() {
    let mut stepper = Stepper::fixed(hz(100));
    stepper.begin_frame_with(ms(35));
    let numbers: Vec<_> =
        std::iter::from_fn(|| stepper.next_tick()).map(|tick| tick.number()).collect();
    assert_eq!((numbers, stepper.ticks(), stepper.owed()), (vec![0, 1, 2], 3, ms(5)));
}

#[test]
fn a_variable_tick_is_all_that_is_owed() {
    let mut stepper = Stepper::variable();
    assert_eq!((stepper.next_tick(), stepper.rate()), (None, None));
    stepper.begin_frame_with(ms(7));
    stepper.begin_frame_with(ms(9));
    assert_eq!(stepper.next_tick().unwrap().dt(), 0.016);
    assert_eq!((stepper.next_tick(), stepper.simulated(), stepper.owed()), (None, ms(16), ns(0)));
}

#[test]
fn equal_rates_are_equal_however_they_are_made() {
    assert_eq!(Rate::ratio(120, 2), Ok(Rate::HZ_60));
    assert_eq!(Rate::from_period(secs(5)), Rate::ratio(1, 5));
    assert_eq!(Rate::HZ_60.period(), FRAME);
    assert_eq!(Rate::HZ_30.period(), ns(33_333_333));
}

#[test]
fn perfect_timestamps_give_even_ticks_in_fast_forward() {
    for (scale, rounding) in
        [2, 3, 7, 100].into_iter().flat_map(|scale| [0, 30, 59].map(|rounding| (scale, rounding)))
    {
        let mut stepper = Stepper::fixed(Rate::HZ_60);
        stepper.set_time_scale(scale as f64).unwrap();
        stepper.begin_frame_at(ns(0));
        for index in 1..=300 {
            stepper.begin_frame_at(ns((index * 1_000_000_000 + rounding) / 60));
            assert_eq!(drain(&mut stepper), scale);
        }
    }
}

#[test]
fn no_tick_comes_from_no_time_however_fast_the_game() {
    let mut stepper = started(fixed(1_000_000));
    stepper.set_time_scale(10_000.0).unwrap();
    assert_eq!([ns(0), ns(1)].map(|delta| frame(&mut stepper, delta)), [0, 10]);
}
