//! Each rule of `end_at_contact`, at its edge.

use approx::assert_abs_diff_eq;

use super::*;
use crate::common::displays::Random;
use crate::common::*;

#[test]
fn a_step_ends_at_the_contact_and_the_rest_of_the_tick_follows() {
    let gap = |start: f64, dt: f64| if start == 0.0 { 0.3 - dt } else { 1.0 };
    let steps: Vec<_> = cuts(one_second(), gap).collect();
    let [first, second] = steps[..] else { panic!("{steps:?}") };
    assert_eq!((first.end, first.is_hit, first.too_coarse), (ms(300), true, false));
    assert_eq!((second.end, second.is_hit, first.dt + second.dt), (secs(1), false, 1.0));
}

#[test]
fn a_contact_is_found_at_the_very_start_or_end_of_a_step() {
    for moment in [0.0, 1e-12, 3e-9, 0.5, 1.0 - 1.0 / 300.0, 1.0 - 3e-9, 1.0 - 1e-12] {
        assert_ends_at(moment, true, |dt| moment - dt);
    }
}

#[test]
fn a_contact_at_the_very_end_of_a_tick_leaves_no_sliver_of_a_step() {
    let tick = ticks(60).next().unwrap();
    let gap = |start, dt| tick.dt() - 1e-12 - start - dt;
    assert_eq!(cuts(tick, gap).count(), 1);
}

#[test]
fn shapes_that_only_touch_have_no_contact() {
    assert_no_contact(|_| 0.0);
    assert_no_contact(|dt| 1.0 - dt);
    assert_no_contact(|dt| (1.0 - dt) * (1.0 - dt));
    assert_no_contact(|dt| (dt - 0.25).abs());
    assert_no_contact(|dt| (dt - 0.5).abs());
}

#[test]
fn a_graze_of_a_few_nanoseconds_is_found_anywhere_in_the_step() {
    for middle in [1e-8, 0.1, 0.25, 0.49, 0.5, 0.51, 0.75, 0.9, 1.0 - 1e-8] {
        assert_ends_at(middle - 2e-9, true, |dt| (dt - middle).abs() - 2e-9);
        assert_no_contact(|dt| (dt - middle).abs() + 2e-9);
    }
}

#[test]
fn a_gap_that_jumps_below_zero_is_a_contact() {
    for moment in [0.0, 0.02, 0.3, 0.9] {
        assert_ends_at(moment, true, |dt| if dt > moment { -2.0 } else { 1.0 });
    }
    assert_ends_at(0.001, true, |dt| if dt > 0.001 { -0.001 } else { 1.0 });
    assert_ends_at(0.001, true, |dt| if dt > 0.001 { -2.0 } else { 0.001 - dt });
}

/// Many libraries give a distance of 0 for any overlap, so a game has to take it below zero itself.
#[test]
fn a_distance_that_stops_at_zero_will_do() {
    for moment in (1..300).map(|place| 0.97_f64.powi(place)) {
        let distance = |dt: f64| (moment - dt).max(dt - 1.5 * moment).max(0.0);
        assert_ends_at(moment, true, |dt| distance(dt) - 1e-15);
        assert_ends_at(moment, true, |dt| if distance(dt) > 0.0 { distance(dt) } else { -1.0 });
        let rounded = |dt| f64::from((1.0 + distance(dt) as f32) - 1.0) - 4e-7;
        assert!(first_cut(one_second(), rounded).1);
    }
}

#[test]
fn the_earliest_contact_wins_in_any_order_and_a_tie_is_found_twice() {
    let orders = [
        ([0.7, 0.2, 0.4], [true, true, false]),
        ([0.2, 0.7, 0.2], [true, false, true]),
        ([2.0, 0.4, 0.2], [false, true, true]),
    ];
    for (moments, expected) in orders {
        let mut steps = one_second().steps();
        let mut step = steps.next_within(1.0).unwrap().unwrap();
        let found = moments.map(|moment| steps.end_at_contact(&mut step, |dt| moment - dt));
        assert_eq!((found, step.end()), (expected, ms(200)));
        assert_eq!(steps.next_within(1.0).unwrap().unwrap().dt(), 1.0 - step.dt());
    }
}

#[test]
fn a_nan_gap_is_no_contact() {
    assert_no_contact(|_| f64::NAN);
    assert_no_contact(|dt| if dt > 0.3 { f64::NAN } else { 0.31 - dt });
}

#[test]
fn a_far_or_still_pair_costs_four_calls_and_a_hit_about_20() {
    let calls = |gap: &dyn Fn(f64) -> f64| {
        let mut calls = 0;
        first_cut(ticks(60).next().unwrap(), |dt| {
            calls += 1;
            gap(dt)
        });
        calls
    };
    assert_eq!([calls(&|_| 9.0), calls(&|dt| 1.0 - dt), calls(&|dt| 1.0 + dt)], [4; 3]);
    assert_eq!(calls(&|_| 0.0), 4, "as in a rack at rest");

    // A ball at 8 m/s, whose centre passes another's at a distance in this range.
    let mean_calls = |round: fn(f64) -> f64, [nearest, farthest]: [f64; 2]| {
        let mut random = Random(1);
        let shot = |_| {
            let (ahead, beside) = (random.between(0.06, 0.13), random.between(nearest, farthest));
            calls(&|dt| round(round(ahead - 8.0 * dt).hypot(beside) - 0.06))
        };
        f64::from((0..1_000).map(shot).sum::<u32>()) / 1_000.0
    };
    let [hit, hit_in_f32] = PRECISIONS.map(|round| mean_calls(round, [0.0, 0.06]));
    let near_miss = mean_calls(PRECISIONS[0], [0.06, 0.12]);
    println!("a hit takes {hit} calls, or {hit_in_f32} in f32, and a near miss takes {near_miss}");
    assert!(hit < 23.0 && hit_in_f32 < 27.0 && near_miss < 15.0);
}

#[test]
fn only_the_latest_step_can_be_shortened() {
    let mut steps = one_second().steps();
    let mut first = steps.next_within(0.5).unwrap().unwrap();
    assert!(!one_second().steps().end_at_contact(&mut first, |dt| 1e-9 - dt));
    assert!(!one_second().steps().end_at_contact(&mut first, |dt| -dt - 1.0));
    let mut second = steps.next_within(0.5).unwrap().unwrap();
    assert!(!steps.end_at_contact(&mut first, |dt| 0.1 - dt));
    assert_eq!(steps.next_within(0.5), Ok(None));
    assert!(!steps.end_at_contact(&mut second, |dt| 0.1 - dt));
    assert_eq!((first.dt(), second.dt(), steps.next_within(0.5)), (0.5, 0.5, Ok(None)));
}

#[test]
fn min_step_does_not_apply_and_a_step_cut_to_a_safe_length_is_not_too_coarse() {
    for (moment, too_coarse) in [(0.05, false), (0.2, true)] {
        let mut steps = tick_of(variable().min_step(ms(500)), secs(1)).steps();
        let mut step = steps.next_within(0.1).unwrap().unwrap();
        assert!(step.too_coarse() && steps.end_at_contact(&mut step, |dt| moment - dt));
        assert_abs_diff_eq!(step.dt(), moment, epsilon = NANOSECOND);
        assert_eq!(step.too_coarse(), too_coarse);
    }
}

#[test]
fn a_partial_tick_has_no_contact_after_its_end() {
    let mut stepper = started(fixed(1));
    (0..2).for_each(|_| _ = frame(&mut stepper, ms(200)));
    let partial = stepper.partial_tick().unwrap();
    assert_eq!(first_cut(partial, |dt| 0.41 - dt), (0.4, false));
    assert!(first_cut(partial, |dt| 0.39 - dt).1);
}

#[test]
fn a_part_of_a_tick_has_its_contacts_at_the_same_game_time() {
    let part = one_second().part(ms(250)..ms(750)).unwrap();
    let ends: Vec<_> = cuts(part, |start, dt| if start == 0.0 { 0.05 - dt } else { 1.0 })
        .map(|cut| cut.end)
        .collect();
    assert_eq!(ends, [ms(300), ms(750)]);
}

#[test]
fn a_lap_time_is_right_within_2_ns_at_any_rate() {
    let (speed, length) = (71.3, 523.77);
    for rate in [1, 7, 30, 60, 144, 1_000] {
        let mut steps = ticks(rate).flat_map(|tick| {
            let driven = speed * tick.number() as f64 * tick.dt();
            cuts(tick, move |start, dt| length - (driven + speed * (start + dt)))
        });
        let lap = steps.find(|cut| cut.is_hit).unwrap().end;
        assert_abs_diff_eq!(lap.as_secs_f64(), length / speed, epsilon = 2.0 * NANOSECOND);
    }
}
