//! A `max_lag` of zero.

use std::time::Duration;

use proptest::prelude::*;
use steadystep::{Clock, ManualClock, Stepper};

use crate::common::displays::{Fault, measure, vsync};
use crate::common::*;

fn snake(rate: u32) -> Stepper<ManualClock> {
    started(fixed(rate).max_lag(Duration::ZERO))
}

#[test]
fn after_a_stall_a_snake_moves_one_cell_and_then_keeps_its_usual_pace() {
    for stall in [100, 130, 149, 500, 1_999] {
        let mut stepper = snake(20);
        assert_eq!(frame(&mut stepper, ms(20)) + frame(&mut stepper, ms(stall)), 1);
        assert_eq!(stepper.time_to_sleep(), ms(50));
        assert_eq!(accounted(&stepper), ms(20 + stall));
    }
}

#[test]
fn a_sleeping_loop_is_woken_when_a_late_tick_may_be_followed() {
    let mut stepper = snake(20);
    assert_eq!(frame(&mut stepper, ms(95)), 1);
    assert_eq!(stepper.time_to_sleep(), ms(25));
    assert_eq!((frame(&mut stepper, ms(24)), stepper.time_to_sleep()), (0, ms(1)));
    assert_eq!((frame(&mut stepper, ms(1)), stepper.dropped()), (1, ns(0)));
}

#[test]
fn noise_on_a_display_at_the_tick_rate_loses_a_tick_at_most() {
    for seed in 0..20 {
        let mut stepper = snake(60);
        for (delta, _) in measure(vsync(60.0, 2_000), Fault::Noise(2.0), seed) {
            frame(&mut stepper, delta);
        }
        assert!(stepper.ticks() >= 1_998 && stepper.dropped() < FRAME);
    }
}

#[test]
fn a_variable_game_that_is_restored_into_it_still_moves() {
    let mut stepper = snake(20);
    stepper.restore(&Stepper::variable().save());
    assert_eq!(frames(&mut stepper, 3, ms(10)), 2);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn ticks_are_at_least_half_of_their_length_apart(
        deltas in prop::collection::vec(prop_oneof![0..20_000_u64, 0..120_000_u64], 1..200),
        scale in prop::sample::select(vec![0.5, 1.0, 4.0]),
    ) {
        let (mut stepper, mut last_tick) = (snake(20), None);
        stepper.set_time_scale(scale).unwrap();
        for delta in deltas {
            let (ticks, now) = (frame(&mut stepper, us(delta)), stepper.clock_mut().now());
            prop_assert!(ticks <= 1 && stepper.owed() < ms(100));
            if ticks == 1 {
                let gap = last_tick.replace(now).map_or(Duration::MAX, |last| now - last);
                prop_assert!(gap >= ms(25).div_f64(scale), "{gap:?}");
            }
        }
    }

    #[test]
    fn the_rate_is_kept_when_frames_come_at_least_as_often(micros in 500..=50_000_u64) {
        let mut stepper = snake(20);
        prop_assert_eq!(frames(&mut stepper, 1_000, us(micros)), micros / 50);
    }
}
