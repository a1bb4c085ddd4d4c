//! The ends of every range, into every public function. CI runs this in debug and in release.

use std::f64::consts::PI;
use std::time::Duration;

use crate::common::extremes::{NUMBERS, TIMES, pairs, rates};
use crate::common::*;
use approx::assert_relative_eq;
use steadystep::*;

fn steppers() -> Vec<Stepper<ManualClock>> {
    let with_limits = |builder: Builder<ManualClock>, limit: Option<Duration>| {
        builder.skip_frames_over(limit).max_lag(limit).budget(limit).min_step(limit).max_step(limit)
    };
    let mut all = Vec::new();
    for builder in rates().map(|rate| variable().rate(rate)).into_iter().chain([variable()]) {
        let limited = [None, Some(ns(1)), Some(Duration::MAX)]
            .map(|limit| with_limits(builder.clone(), limit));
        for builder in limited.into_iter().chain([builder]) {
            all.extend([false, true].map(|smooth| started(builder.clone().smoothing(smooth))));
        }
    }
    all
}

/// Reads everything that a game can, and checks that it makes sense.
fn use_frame(frame: Frame, stepper: &mut Stepper<ManualClock>, stats: &mut Stats) {
    let (owed, due) = (stepper.owed(), stepper.until_next_tick() == Some(ns(0)));
    if let Some(tick) = stepper.next_tick() {
        assert!(due && tick.dt_f32() > 0.0 && tick.dt_f32().is_finite() && stepper.owed() <= owed);
    }
    stats.record(frame, stepper);
    assert!((0.0..=1.0).contains(&stepper.alpha_f32()) && stepper.held_back().is_finite());
    assert!(!frame.skipped() || frame.game_delta().is_zero());
    assert!(stepper.ticks() == 0 || stepper.simulated() > ns(0) || stepper.time_scale() < 1.0);
    assert!(stepper.real_time_at(stepper.game_time()).is_some());
}

#[test]
fn a_stepper_takes_any_time_at_any_scale_and_its_totals_never_go_back() {
    for (start, scale) in
        steppers().iter().flat_map(|start| [0.0, 1e-6, 1.0, 1e4].map(|scale| (start, scale)))
    {
        let (mut stepper, mut stats) = (start.clone(), Stats::new());
        stepper.set_time_scale(scale).unwrap();
        for (index, (first, second)) in pairs(&TIMES).enumerate() {
            let before = (stepper.simulated(), stepper.dropped());
            stepper.clock_mut().set(first);
            use_frame(stepper.begin_frame(), &mut stepper, &mut stats);
            use_frame(stepper.begin_frame_at(second), &mut stepper, &mut stats);
            use_frame(stepper.begin_frame_with(second), &mut stepper, &mut stats);
            let number = NUMBERS[index % NUMBERS.len()];
            match stepper.begin_frame_with_secs(number) {
                Ok(frame) => use_frame(frame, &mut stepper, &mut stats),
                Err(_) => assert!(!number.is_finite()),
            }
            if index > 20 {
                stepper.set_rate(rates()[index % 5]);
            }
            assert!(stepper.simulated() >= before.0 && stepper.dropped() >= before.1);
        }
        assert!(!stats.to_string().contains("NaN") && !stats.to_string().contains("inf"));
    }
}

#[test]
fn the_longest_frame_is_counted_in_full_and_then_totals_saturate() {
    let mut stepper = Stepper::fixed(Rate::HZ_60);
    assert!(stepper.begin_frame_with(Duration::MAX - ns(1)).skipped());
    assert_eq!(stepper.dropped(), Duration::MAX - ns(1));
    assert_eq!(stepper.begin_frame_with_secs(f64::MAX).unwrap().game_delta(), ms(250));
    assert_eq!((drain(&mut stepper), stepper.dropped()), (15, Duration::MAX));
    assert_eq!(stepper.preview(Duration::MAX).owed(), Duration::MAX);
}

#[test]
fn any_scale_period_or_percentile_is_taken_or_refused() {
    for number in NUMBERS {
        assert_eq!(
            Stepper::variable().set_time_scale(number).is_ok(),
            (0.0..=1.0).contains(&number)
        );
        assert_eq!(
            Stats::new().frame_time_percentile(number).is_ok(),
            (0.0..=1.0).contains(&number)
        );
        assert_eq!(MouseSum::new().add(number, 0.0).is_ok(), number.is_finite());
    }
    assert_eq!(
        TIMES.map(|time| Rate::from_period(time).is_ok_and(|rate| rate.period() == time)),
        [false, false, true, true, false, false]
    );
}

#[test]
fn any_limit_on_any_tick_gives_a_step_within_it_or_an_error() {
    for stepper in steppers() {
        for tick in TIMES.into_iter().filter_map(|span| stepper.preview(span).next_tick()) {
            for limit in NUMBERS {
                match tick.steps().next_within(limit) {
                    Ok(step) => assert!(
                        step.is_some_and(|step| step.dt_f32() > 0.0 && step.dt() <= tick.dt())
                    ),
                    Err(Error::NoProgress { .. }) => assert!(limit >= 0.0),
                    Err(_) => assert!(limit < 0.0 || limit.is_nan()),
                }
            }
        }
    }
}

#[test]
fn any_body_gives_a_limit_or_an_error() {
    let is_size = |value: f64| value >= 0.0 && value.is_finite();
    for ((speed, radius), (push, allowed)) in
        pairs(&NUMBERS).flat_map(|a| pairs(&NUMBERS).map(move |b| (a, b)))
    {
        let body = Motion::from_speed_squared(speed, radius).with_acceleration(push);
        let sound = is_size(speed) && is_size(push) && is_size(allowed) && allowed > 0.0;
        for (movement, sound) in [
            (Movement::Radii(allowed), sound && radius > 0.0),
            (Movement::Distance(allowed), sound),
        ] {
            let limit = movement.limit([Motion::from_speed_squared(1.0, 1.0), body]);
            assert_eq!(limit.is_ok(), sound);
            assert!(
                limit.is_err() || (0.0..=allowed).contains(&limit.unwrap()),
                "{movement:?} {body:?} {limit:?}"
            );
            let (columns, bodies) = (
                movement.limit_columns([&[speed]], &[radius]),
                movement.limit([Motion::from_speed_squared(speed * speed, radius)]),
            );
            assert_eq!(format!("{columns:?}"), format!("{bodies:?}"));
        }
    }
}

#[test]
fn extreme_bodies_have_the_right_limit() {
    let cases = [
        (0.25, Motion::from_speed_squared(0.0, 5e-324), f64::INFINITY),
        (0.25, Motion::from_speed_squared(1.0, f64::INFINITY), f64::INFINITY),
        (0.25, Motion::from_speed_squared(1e-300, 1e-200), 2.5e-51),
        (0.25, Motion::from_speed_squared(1e300, 1e200), 2.5e49),
        (0.25, Motion::from_speed_squared(f64::MAX, 1e-9), 0.0),
        (1e300, Motion::from_speed_squared(0.0, 1.0).with_acceleration(1e100), 1e100),
        (1e-300, Motion::from_speed_squared(0.0, 1.0).with_acceleration(1e-100), 1e-100),
    ];
    for (allowed, body, expected) in cases {
        assert_relative_eq!(
            Movement::Radii(allowed).limit([body]).unwrap(),
            expected,
            epsilon = 0.0,
            max_relative = 1e-12
        );
    }
    // Where the formula overflows, the limit may be shorter than it need be, but by little.
    let limit = Movement::Radii(1e154)
        .limit([Motion::from_speed_squared(1e308, 1.0).with_acceleration(1e154)])
        .unwrap();
    assert!((0.8 * 0.618..0.619).contains(&limit));
}

#[test]
fn interpolation_between_finite_ends_stays_between_them() {
    for ((from, to), alpha) in pairs(&NUMBERS).flat_map(|ends| NUMBERS.map(|alpha| (ends, alpha))) {
        let mut value = Interpolated::new((from, Angle::from_radians(from)));
        value.push((to, Angle::from_radians(to)));
        let ((drawn, angle), _) = (value.at(alpha), value.extrapolate(alpha));
        if from.is_finite() && to.is_finite() && (0.0..=1.0).contains(&alpha) {
            assert!((from.min(to)..=from.max(to)).contains(&drawn));
            assert!(angle.radians().abs() <= PI.max(from.abs()).max(to.abs()));
        }
    }
}

#[test]
fn a_counter_of_any_shape_never_goes_back() {
    for (frequency, bits) in [(1, 1), (1, 64), (u64::MAX, 1), (u64::MAX, 64)] {
        let mut counts = pairs(&[0, 1, 1 << 63, u64::MAX]).flat_map(<[u64; 2]>::from);
        let mut clock = CounterClock::new(frequency, bits, || counts.next().unwrap()).unwrap();
        assert!([(); 32].map(|()| clock.now()).is_sorted());
    }
}

#[test]
fn a_smoother_conserves_any_deltas_and_recovers() {
    for (first, second) in pairs(&TIMES) {
        let mut smoother = Smoother::new();
        let mut held = 0;
        let hostile = [first, second, second, first].repeat(20);
        for delta in hostile.into_iter().chain([FRAME; 3_000]) {
            held += delta.as_nanos() as i128 - smoother.smooth(delta).as_nanos() as i128;
            assert_eq!(smoother.held_back(), held as f64 / 1e9);
        }
        assert!(
            smoother.smooth(FRAME).abs_diff(FRAME) < us(1) && held.abs() < 16_666_667,
            "{first:?} {second:?}"
        );
    }
}

/// A clock that `read` moves at each reading, whatever it is asked to sleep.
struct Hostile {
    read: fn(u64) -> Duration,
    readings: u64,
    slept: Duration,
}

impl Clock for Hostile {
    fn now(&mut self) -> Duration {
        self.readings += 1;
        assert!(self.readings < 5_000_000, "the wait would never end");
        (self.read)(self.readings)
    }
}

impl Sleep for Hostile {
    fn sleep(&mut self, duration: Duration) {
        self.slept += duration;
    }
}

#[test]
fn a_pacer_on_a_hostile_clock_returns_within_two_frames() {
    let clocks: [fn(u64) -> Duration; 6] = [
        |_| secs(5),
        |_| Duration::MAX,
        |readings| secs(1 << 40) - secs(readings),
        |readings| TIMES[(readings * readings / 3 % 6) as usize],
        |readings| secs(9) + ns(readings % 2),
        |readings| secs(readings << 33),
    ];
    for (read, rate) in clocks.into_iter().flat_map(|read| rates().map(|rate| (read, rate))) {
        let pacer = || Pacer::new(rate).with_clock(Hostile { read, readings: 0, slept: ns(0) });
        for mut pacer in [pacer(), pacer().without_spinning()] {
            for _ in 0..30 {
                *pacer.clock_mut() = Hostile { slept: ns(0), ..*pacer.clock() };
                let before = pacer.clock().readings;
                pacer.wait();
                pacer.poll();
                let Hostile { slept, readings, .. } = *pacer.clock();
                assert!(slept <= (rate.period() + ns(1)) * 2, "{slept:?} at {rate:?}");
                assert!(readings - before < 1_100);
            }
        }
    }
}

#[test]
fn a_pacer_gives_up_spinning_on_a_clock_that_crawls() {
    let mut pacer = Pacer::new(hz(1)).with_clock(Hostile {
        read: |readings| ns(readings / 9),
        readings: 0,
        slept: ns(0),
    });
    pacer.wait();
    pacer.wait();
    assert!(pacer.clock().slept <= secs(1));
}
