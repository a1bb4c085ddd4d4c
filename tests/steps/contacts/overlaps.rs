//! Shapes that overlap when a step starts.

use super::*;

#[test]
fn an_overlap_ends_the_step_before_it_deepens() {
    assert_ends_at(0.0, false, |dt| -0.25 - dt);
    assert_ends_at(0.0, false, |dt| -2e-17 - dt);
    assert_no_contact(|_| -0.25);
    assert_no_contact(|dt| dt - 0.25);

    let gap = |dt: f64| -0.25 - (dt - 0.3).max(0.0);
    let (dt, is_hit) = first_cut(one_second(), gap);
    assert!((dt - 0.3).abs() < NANOSECOND && gap(dt) == -0.25 && !is_hit);
}

#[test]
fn shapes_that_part_and_meet_again_have_a_new_hit() {
    assert_ends_at(0.5, true, |dt| 0.2 - (dt - 0.3).abs());
}

#[test]
fn a_held_key_does_not_walk_through_a_wall() {
    for (round, wall) in PRECISIONS.into_iter().flat_map(|r| [0.0, 1.0, 900.0].map(|x| (r, x))) {
        for (key_speed, is_beside_a_resting_body) in [(5.0, false), (0.2, true), (300.0, true)] {
            let (mut x, mut first_depth) = (wall - 0.125, None);
            for tick in ticks(60).take(3_600) {
                let (mut steps, mut speed) = (tick.steps(), key_speed);
                while let Some(mut step) = steps.next_within(f64::INFINITY).unwrap() {
                    if is_beside_a_resting_body {
                        steps.end_at_contact(&mut step, |dt| -5.0 * dt * dt);
                    }
                    steps.end_at_contact(&mut step, |dt| wall - round(x + speed * dt));
                    x = round(x + speed * step.dt());
                    if x > wall {
                        speed = 0.0;
                        first_depth.get_or_insert(x - wall);
                    }
                }
            }
            let crept = x - wall - first_depth.unwrap();
            assert!(crept < 1e-6 * key_speed, "{crept} in a minute at {key_speed}, at {wall}");
        }
    }
}

#[test]
fn a_trigger_that_is_not_left_out_after_it_fires_costs_a_few_dozen_steps() {
    let steps: Vec<_> = cuts(ticks(60).next().unwrap(), |start, dt| 0.001 - start - dt).collect();
    assert!(steps.len() < 60 && steps.iter().all(|cut| !cut.too_coarse));
    assert_eq!(steps.iter().filter(|cut| cut.is_hit).count(), 1);
}
