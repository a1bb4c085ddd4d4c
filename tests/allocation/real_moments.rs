//! The record of how game time has run never allocates, however much it has to hold.

use std::hint::black_box;

use crate::common::*;
use steadystep::MouseSum;

#[test]
fn real_moments_and_mouse_movement_do_not_allocate_through_slow_motion_and_freezes() {
    let mut ticks = 0;
    let counts = allocation_counter::measure(|| {
        let (mut stepper, mut mouse) = (started(fixed(60).smoothing(true)), MouseSum::new());
        for frame in 1..=5_000 {
            stepper.set_time_scale(0.1 + f64::from(frame % 100) / 500.0).unwrap();
            mouse.add(1.0, 2.0).unwrap();
            stepper.begin_frame_at(ms(frame.try_into().unwrap()));
            mouse.spread(&stepper);
            while let Some(tick) = stepper.next_tick() {
                stepper.freeze(tick.end(), ms(3));
                let moment = stepper.real_time_at(tick.start()).unwrap();
                black_box((stepper.game_time_at(moment), mouse.take_for(tick)));
                black_box(stepper.real_time_at(tick.end() + secs(1)));
                ticks += 1;
            }
        }
    });
    assert_eq!(counts.count_total, 0);
    assert!(ticks > 40);
}
