//! Bodies that only just fit a tick into one step, or only just don't.

use steadystep::{Error, Motion};

use super::{begun, rest_of};
use crate::common::*;

#[test]
fn a_body_takes_one_step_only_if_it_stays_within_max_movement() {
    for length in [ms(10), ms(700), secs(5)] {
        let (tick, time) = (tick_of(variable().max_step(None), length), length.as_secs_f64());
        for radius in [0.01, 4.0, 900.0] {
            for (of_allowed, is_one_step) in [(0.95, true), (1.05, false)] {
                // The documented bound on a step's movement is `(speed + acceleration * t) * t`.
                let distance = of_allowed * 0.25 * radius;
                let bodies = [0.0, 0.5, 1.0].map(|by_speed| {
                    Motion::from_speed(by_speed * distance / time, radius)
                        .with_acceleration((1.0 - by_speed) * distance / (time * time))
                });
                for body in bodies {
                    let steps = rest_of(&mut begun(tick, 1), &[body]).len();
                    assert_eq!(steps == 1, is_one_step, "{body:?} in {length:?}");
                }
            }
        }
    }
}

#[test]
fn a_body_that_is_too_fast_is_refused_even_in_a_tick_that_it_would_fit() {
    let needing_80_ns = Motion::from_speed(1.0 / 80e-9, 4.0);
    for length in [ns(10), ns(60)] {
        let step = begun(tick_of(variable(), length), 1).next_for(|_| needing_80_ns);
        assert!(matches!(step, Err(Error::TooFast { index: 0, .. })), "{step:?}");
    }
}
