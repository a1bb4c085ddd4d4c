//! A flipper that starts from rest and speeds up, under a ball that lies still.

use super::Real;
use crate::common::displays::Random;
use crate::recipes::{allowed, ticks};

include!("printed/flipper.rs");

const LENGTH: f64 = 0.08;
const HALF_WIDTH: f64 = 0.005;
/// From the flipper's centre line to the centre of a ball that touches it.
const TOUCHING: f64 = HALF_WIDTH + 0.0135;

/// When the flipper first overlaps a ball at `distance` from the pivot and `bearing` radians ahead.
fn time_of_hit(distance: f64, bearing: f64, spin_up: f64, whole_ticks: bool) -> Option<f64> {
    let gap = |secs: f64| {
        let (sin, cos) = ((bearing - spin_up * secs * secs / 2.0) as Real).sin_cos();
        let (along, across) = (distance as Real * cos, distance as Real * sin);
        f64::from(across.hypot(along - along.clamp(0.0, LENGTH as Real))) - TOUCHING
    };
    let mut now = 0.0;
    for tick in ticks(30).take(2) {
        let mut steps = tick.steps();
        let bodies =
            |now| (!whole_ticks).then(|| flipper(spin_up * now, spin_up, LENGTH, HALF_WIDTH));
        while let Some(mut step) = steps.next_for(bodies(now)).unwrap() {
            steps.end_at_contact(&mut step, |dt| gap(now + dt));
            now += step.dt();
            if gap(now) < 0.0 {
                return Some(now);
            }
        }
    }
    None
}

/// Of 500 flips, how many miss the ball or hit it at the wrong moment.
fn wrong_flips(whole_ticks: bool) -> usize {
    let mut random = Random(1);
    let is_wrong = |_: &u32| {
        let (distance, turn) = (random.between(0.03, LENGTH), random.between(0.05, 0.8));
        let (bearing, spin_up) = (turn + (TOUCHING / distance).asin(), random.between(1e3, 1e4));
        let truly = f64::sqrt(2.0 * turn / spin_up);
        time_of_hit(distance, bearing, spin_up, whole_ticks)
            .is_none_or(|secs| (secs - truly).abs() > allowed::<Real>(1e-7, 1e-9))
    };
    (0..500).filter(is_wrong).count()
}

#[test]
fn with_its_motion_reported_a_flipper_hits_at_the_exact_moment() {
    assert_eq!(wrong_flips(false), 0);
}

#[test]
fn on_whole_tick_steps_a_flipper_can_pass_through_the_ball() {
    assert!(wrong_flips(true) > 0);
}
