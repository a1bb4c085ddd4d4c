use std::time::Duration;

use crate::common::*;
use proptest::collection::vec;
use proptest::prelude::*;
use steadystep::{Motion, Movement, Rate};

fn rates() -> impl Strategy<Value = Rate> {
    prop_oneof![
        (1..500_u32).prop_map(hz),
        (1..100_000_u32, 200..2_000_u32)
            .prop_map(|(ticks, seconds)| Rate::ratio(ticks, seconds).unwrap()),
        (1_000_000..3_000_000_000_u64).prop_map(|nanos| Rate::from_period(ns(nanos)).unwrap()),
    ]
}

fn deltas() -> impl Strategy<Value = Duration> {
    prop_oneof![8 => 0..40_000_000_u64, 1 => 0..3_u64, 1 => 0..5_000_000_000_u64].prop_map(ns)
}

fn any_duration() -> impl Strategy<Value = Duration> {
    prop_oneof![deltas(), any::<u64>().prop_map(ns), any::<Duration>(), Just(Duration::MAX)]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_split_into_frames_never_changes_the_ticks(
        rate in rates(), scale in 0.0..4.0, deltas in vec(deltas(), 0..60),
    ) {
        let mut split = started(unlimited(variable().rate(rate)));
        split.set_time_scale(scale).unwrap();
        let mut whole = split.clone();
        let ticks: u64 = deltas.iter().map(|&delta| frame(&mut split, delta)).sum();
        prop_assert_eq!(frame(&mut whole, deltas.iter().sum()), ticks);
        prop_assert_eq!((whole.alpha(), whole.owed()), (split.alpha(), split.owed()));
    }

    #[test]
    fn time_is_conserved(
        rate in proptest::option::of(rates()),
        cap in proptest::option::of(1..5_u32),
        keep_backlog in any::<bool>(),
        frames in vec((deltas(), 0..20_usize, proptest::bool::weighted(0.1)), 0..60),
    ) {
        let builder = variable().max_ticks_per_frame(cap).keep_backlog(keep_backlog);
        let mut stepper = started(rate.into_iter().fold(builder, |builder, rate| builder.rate(rate)));
        let mut fed = Duration::ZERO;
        for (delta, ticks_taken, paused) in frames {
            if paused { stepper.pause() } else { stepper.resume(); fed += delta }
            stepper.begin_frame_with(delta);
            std::iter::from_fn(|| stepper.next_tick()).take(ticks_taken).for_each(drop);
            prop_assert!(accounted(&stepper).abs_diff(fed) <= ns(2));
        }
    }

    #[test]
    fn steps_sum_to_their_tick_and_keep_the_movement_bound(
        length in 1..200_000_000_u64,
        fraction in 0.05..2.0,
        even in any::<bool>(),
        mut bodies in vec((0.0..50.0_f64, 0.01..2.0_f64, prop_oneof![Just(0.0), 0.0..900.0]), 0..8),
    ) {
        let builder = variable().max_movement(Movement::Radii(fraction)).even_steps(even);
        let tick = tick_of(builder.min_step(us(200)), ns(length));
        let (mut steps, mut sum) = (tick.steps(), 0.0);
        let motion = |&(speed, radius, push): &(f64, f64, f64)| {
            Motion::from_speed_squared(speed * speed, radius).with_acceleration(push)
        };
        while let Some(step) = steps.next_for(bodies.iter().map(motion)).unwrap() {
            prop_assert!(step.dt() > 0.0 && (!step.too_coarse() || step.dt() <= 200.001e-6));
            sum += step.dt();
            for (speed, radius, push) in &mut bodies {
                *speed += *push * step.dt();
                prop_assert!(step.too_coarse() || *speed * (step.dt() - 2e-9) <= fraction * *radius);
            }
        }
        prop_assert!(approx::relative_eq!(sum, tick.dt(), max_relative = 1e-12));
    }

    #[test]
    fn no_input_panics_or_gives_a_nan(
        limits in proptest::array::uniform4(proptest::option::of(any_duration())),
        calls in vec((0..10_u8, any_duration(), proptest::num::f64::ANY, any::<(u32, u32)>()), 0..40),
    ) {
        let [skip, lag, budget, step] = limits.map(|limit| limit.filter(|limit| !limit.is_zero()));
        let builder = variable().skip_frames_over(skip).max_lag(lag).budget(budget);
        let mut stepper = started(builder.min_step(None).max_step(step));
        for (call, time, number, (ticks, seconds)) in calls {
            match call {
                0 => { stepper.clock_mut().advance(time); stepper.begin_frame(); }
                1 => _ = stepper.begin_frame_at(time).game_delta(),
                2 => _ = stepper.begin_frame_with(time).game_delta(),
                3 => _ = stepper.begin_frame_with_secs(number),
                4 => _ = stepper.set_time_scale(number.abs() % 20_000.0),
                5 => _ = Rate::ratio(ticks, seconds).map(|rate| stepper.set_rate(rate)),
                6 => { stepper.pause(); stepper.tick_once(); }
                7 => stepper.resume(),
                8 => stepper.resync(),
                _ => stepper = stepper.preview(time),
            }
            if let Some(tick) = stepper.next_tick() {
                prop_assert!(tick.dt() > 0.0 && tick.dt().is_finite());
                let body = Motion::from_speed_squared(number, number.sqrt()).with_acceleration(number);
                for step in [tick.steps().next_for([body]), tick.steps().next_within(number)] {
                    prop_assert!(step.is_err() || step.unwrap().unwrap().dt() > 0.0);
                }
            }
            prop_assert!((0.0..=1.0).contains(&stepper.alpha()));
            _ = (stepper.simulated(), stepper.owed(), stepper.dropped());
        }
    }
}
