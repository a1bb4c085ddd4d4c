//! The real moments of the game times at which a pause begins.

use crate::common::*;

#[test]
fn the_game_time_of_a_pause_is_heard_after_it_and_the_nanosecond_before_is_not() {
    // In slow motion, the pause begins between two nanoseconds of game time.
    for scale in [0.25, 0.5, 0.75, 1.0] {
        let mut stepper = fixed(60).build().unwrap();
        stepper.set_time_scale(scale).unwrap();
        stepper.begin_frame_with(ms(10) + ns(1));
        let paused_at = stepper.game_time();
        stepper.pause();
        stepper.begin_frame_with(ms(100));
        stepper.resume();
        stepper.begin_frame_with(ms(10));

        assert!(stepper.real_time_at(paused_at).unwrap() >= ms(110), "{scale}");
        assert!(stepper.real_time_at(paused_at - ns(1)).unwrap() <= ms(10), "{scale}");
    }
}
