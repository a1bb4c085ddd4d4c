use std::fmt::Debug;

use crate::common::*;
use steadystep::{
    CounterClock, Error, LocalClock, Motion, Movement, Rate, Step, Stepper, Steps, Tick,
};

fn message<T: Debug>(result: Result<T, Error>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn a_rate_is_above_zero_and_at_most_a_megahertz() {
    assert_eq!(
        message(Rate::hz(0)),
        "rate is 0 ticks in 1 s; it must be above 0 and at most 1 MHz"
    );
    assert!(
        Rate::hz(1_000_001).is_err() && Rate::ratio(1, 0).is_err() && Rate::ratio(0, 0).is_err()
    );
    assert_eq!(Rate::ratio(3_000_000, 3), Rate::from_period(us(1)));
    assert!(Rate::hz(1_000_000).is_ok() && Rate::from_period(secs(3_600)).is_ok());
    for period in [ns(0), ns(999), secs(u32::MAX.into()) + ns(1)] {
        assert!(
            message(Rate::from_period(period)).starts_with(&format!("tick period is {period:?};"))
        );
    }
}

#[test]
fn a_bad_scale_or_delta_is_refused_and_changes_nothing() {
    let mut stepper = started(fixed(60));
    stepper.set_time_scale(2.0).unwrap();
    stepper.resync();
    let before = format!("{stepper:?}");
    for scale in [f64::NAN, -1.0, f64::INFINITY, 1e300, 1_000_000.01] {
        let expected = format!("time scale is {scale:?}; it must be from 0 to 1,000,000");
        assert_eq!(message(stepper.set_time_scale(scale)), expected);
    }
    for delta in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let expected = format!("frame delta is {delta:?} s; it must be finite");
        assert_eq!(message(stepper.begin_frame_with_secs(delta)), expected);
    }
    assert_eq!(format!("{stepper:?}"), before);
}

#[test]
fn a_bad_speed_is_refused_and_leaves_a_local_clock_as_it_was() {
    let (mut clock, tick) = (LocalClock::new(), tick_of(variable(), FRAME));
    clock.advance(tick, 10_000.0).unwrap();
    let before = clock;
    for speed in [f64::NAN, -1.0, -5e-324, f64::INFINITY, 1e300, 10_000.01] {
        let expected = format!("clock speed is {speed:?}; it must be from 0 to 10,000");
        assert_eq!((message(clock.advance(tick, speed)), clock), (expected, before));
    }
}

#[test]
fn a_zero_limit_is_refused_by_name() {
    let builders = [
        ("skip_frames_over", fixed(60).skip_frames_over(ns(0))),
        ("max_lag", variable().max_lag(ns(0))),
        ("max_ticks_per_frame", fixed(60).max_ticks_per_frame(0)),
        ("budget", fixed(60).budget(ns(0))),
        ("min_step", fixed(60).min_step(ns(0))),
        ("max_step", fixed(60).max_step(ns(0))),
    ];
    for (name, builder) in builders {
        assert_eq!(
            message(builder.build()),
            format!("{name} is 0; it must be above 0, or None for no limit")
        );
    }
}

#[test]
fn a_movement_is_finite_and_positive() {
    for value in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        for movement in [Movement::Radii(value), Movement::Distance(value)] {
            let expected = format!("max_movement is {value:?}; it must be finite and above 0");
            assert_eq!(message(variable().max_movement(movement).build()), expected);
            assert_eq!(message(movement.limit([Motion::from_speed_squared(1.0, 1.0)])), expected);
        }
    }
}

#[test]
fn min_step_is_at_most_max_step() {
    let expected = "min_step is 2s; it must be at most max_step, which is 1s";
    assert_eq!(message(variable().min_step(secs(2)).build()), expected);
    assert!(variable().min_step(secs(1)).build().is_ok());
}

#[test]
fn a_counter_has_a_frequency_and_a_width() {
    for (frequency, bits) in [(0, 32), (1_000, 0), (1_000, 65)] {
        let expected = format!("counter is {bits} bits at {frequency} Hz;");
        assert!(message(CounterClock::new(frequency, bits, || 0)).starts_with(&expected));
    }
}

// The traits that programs may count on, checked by the compiler.
const _: () = {
    const fn shareable<T: Clone + Debug + Send + Sync + 'static>() {}
    const fn plain<T: Copy + Debug + Send + Sync + 'static>() {}
    const fn error<T: Copy + std::error::Error>() {}
    shareable::<(Stepper, Steps)>();
    plain::<(Tick, Step, Rate, LocalClock, steadystep::Frame)>();
    error::<Error>();
};
