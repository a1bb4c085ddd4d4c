//! Changing between the ways of beginning a frame.

use proptest::prelude::*;
use steadystep::Clock;

use crate::common::*;

#[test]
fn timestamps_with_another_origin_than_the_clock_bring_no_hitch() {
    for origin in [ms(240), secs(1), secs(1_000_000)] {
        let mut stepper = started(fixed(100));
        let ticks = [10, 20].map(|millis| {
            stepper.begin_frame_at(origin + ms(millis));
            drain(&mut stepper)
        });
        assert_eq!(ticks, [0, 1]);
        assert_eq!([ms(30), ms(10)].map(|delta| frame(&mut stepper, delta)), [0, 1]);
        assert_eq!(stepper.dropped(), ns(0));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn time_is_counted_once_in_any_mix_of_ways(
        frames in prop::collection::vec((0..4, 0..200_u64), 1..50),
    ) {
        let mut stepper = started(fixed(60));
        for (way, millis) in frames {
            stepper.clock_mut().advance(ms(millis));
            let now = stepper.clock_mut().now();
            match way {
                0 => stepper.begin_frame(),
                1 => stepper.begin_frame_at(now),
                2 => stepper.begin_frame_with(ms(millis)),
                _ => stepper.begin_frame_with_secs(millis as f64 / 1e3).unwrap(),
            };
            drain(&mut stepper);
            prop_assert!(stepper.game_time().abs_diff(now) <= ns(2));
        }
    }
}
