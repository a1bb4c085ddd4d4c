//! The edges of the rules for contacts, and gaps that are hard to search.

use std::f64::consts::TAU;

use super::*;

/// Whether the second of two steps that have the same gap ends at a hit.
fn repeats_as_a_hit(gap: impl Fn(f64) -> f64) -> bool {
    let steps: Vec<_> = cuts(one_second(), |_, dt| gap(dt)).take(2).collect();
    assert!(steps[0].is_hit);
    steps[1].is_hit
}

#[test]
fn an_overlap_may_double_only_once_a_tick_has_had_16_contacts() {
    let steps: Vec<_> = cuts(one_second(), |_, dt| -0.01 - dt).take(17).collect();
    assert!(steps[..16].iter().all(|cut| cut.dt < NANOSECOND));
    assert!((steps[16].dt - 0.01).abs() < NANOSECOND);
}

#[test]
fn a_gentle_contact_counts_when_it_ties_with_a_firm_one() {
    let [gentle, firm]: [fn(f64) -> f64; 2] = [|dt| -dt * dt, |dt| -dt];
    for gaps in [[gentle, firm], [firm, gentle]] {
        let mut steps = one_second().steps();
        let mut step = steps.next_within(1.0).unwrap().unwrap();
        assert_eq!(gaps.map(|gap| steps.end_at_contact(&mut step, gap)), [true; 2]);
        let mut step = steps.next_within(1.0).unwrap().unwrap();
        assert!(!steps.end_at_contact(&mut step, gentle));
    }
}

#[test]
fn a_pressed_contact_limits_a_step_to_about_a_quarter_of_the_tick_at_any_rate() {
    for tick in [30, 60, 144].map(|rate| ticks(rate).next().unwrap()) {
        let pressed = cuts(tick, |_, dt| -dt * dt).nth(1).unwrap();
        assert!((0.2..0.3).contains(&(pressed.dt / tick.dt())));
    }
}

#[test]
fn a_resting_body_whose_first_rounding_comes_late_is_pressed_only_if_it_keeps_sinking() {
    let roundings = |dt: f64| (dt / 0.15).powi(2).floor();
    assert!(!repeats_as_a_hit(|dt| -1e-4 * roundings(dt)));
    assert!(repeats_as_a_hit(|dt| -1e-4 * roundings(dt).min(1.0)));
}

#[test]
fn a_hit_whose_speed_outweighs_the_force_on_it_is_not_pressed() {
    // A spring, or an axis of a box, can make the depth grow faster at first than it does later.
    let depth = |dt: f64| if dt < 1e-4 { 1e4 * dt * dt } else { dt };
    assert!(repeats_as_a_hit(|dt| -depth(dt)));
}

#[test]
fn the_first_of_many_dips_in_a_step_is_found() {
    for dips in (10..30).map(|dips| f64::from(dips) + 0.3) {
        assert_ends_at(1.0 / (3.0 * dips), true, |dt| (TAU * dips * dt).cos() + 0.5);
    }
}

#[test]
fn an_overlap_that_deepens_only_briefly_still_ends_the_step() {
    for turn in [1e-3, 0.1, 0.4] {
        let (dt, is_hit) = first_cut(one_second(), |dt| (dt - turn).abs() - 1.0);
        assert!(dt < NANOSECOND && !is_hit);
    }
}

#[test]
fn a_graze_straight_after_a_touch_is_found() {
    for turn in [1e-8, 1e-5, 1e-3] {
        assert_ends_at(0.0, true, |dt| (dt - turn).abs() - turn);
    }
}

#[test]
fn a_contact_is_exact_where_the_gap_jumps_or_flattens() {
    let gaps: [fn(f64) -> f64; 4] = [
        |left| if left < 0.0 { -1e-9 } else { 1.0 },
        |left| if left < 0.0 { -1.0 } else { 1e-9 },
        |left| if left < 0.0 { left } else { left.powi(9) },
        |left| if left < 0.0 { left.powi(9) } else { left },
    ];
    for moment in [0.11, 0.3, 0.77] {
        gaps.into_iter().for_each(|gap| assert_ends_at(moment, true, |dt| gap(moment - dt)));
    }
}

#[test]
fn a_far_pair_costs_four_calls_even_if_its_gap_becomes_infinite() {
    let mut calls = 0;
    first_cut(one_second(), |dt| {
        calls += 1;
        if dt < 0.4 { 9.0 } else { f64::INFINITY }
    });
    assert_eq!(calls, 4);
}

#[test]
fn shapes_that_overlap_briefly_and_then_only_touch_are_not_pressed() {
    assert!(repeats_as_a_hit(|dt| if (0.01..0.1).contains(&dt) { -1e-3 } else { 0.0 }));
}

#[test]
fn a_body_that_sinks_by_a_few_roundings_is_pressed_though_it_starts_just_above_the_floor() {
    let roundings = |dt: f64| (dt / 0.15).powi(2).floor().min(2.0);
    assert!(!repeats_as_a_hit(|dt| 1e-4 * (0.9 - roundings(dt)).max(-0.9)));
}

#[test]
fn a_graze_is_found_when_an_f32_gap_has_not_yet_moved_from_its_touch() {
    assert_ends_at(1e-6, true, |dt| if dt < 1e-6 { 0.0 } else { (dt - 1e-6) * (dt - 2e-3) });
}
