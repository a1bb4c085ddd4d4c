//! Drawing a bounce from a short history.

use super::Real;
use crate::common::displays::Random;
use crate::common::{fixed, ms, us};
use crate::recipes::allowed;

include!("printed/bounce.rs");

#[test]
fn every_frame_draws_the_puck_on_its_true_path() {
    let mut random = Random(1);
    for hz in [10, 60, 144] {
        for _ in 0..20 {
            let (start, speed) = (random.between(0.1, 4.0), random.between(20.0, 80.0));
            let mut stepper = fixed(hz).build().unwrap();
            let mut puck =
                Puck { x: start as Real, velocity: -speed as Real, past: History::new() };
            puck.past.insert(stepper.simulated(), puck.x);
            for frame in 0..100 {
                stepper.begin_frame_with(if frame == 30 { ms(120) } else { us(2_777) });
                while let Some(tick) = stepper.next_tick() {
                    slide(&mut puck, tick).unwrap();
                }
                let drawn = f64::from(puck.past.at(stepper.drawn_time()).unwrap());
                let truly = (start - speed * stepper.drawn_time().as_secs_f64()).abs();
                assert!(
                    (drawn - truly).abs() < allowed::<Real>(1e-4, 1e-6),
                    "{drawn}, not {truly}"
                );
            }
        }
    }
}
