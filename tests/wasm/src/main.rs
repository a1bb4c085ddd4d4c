//! Traps unless every game has its recorded hash. It is run with no imports at all.

#[path = "../../common/recorded.rs"]
mod recorded;
#[path = "../../common/recorded_body_steps.rs"]
mod recorded_body_steps;
#[path = "../../common/recorded_local_time.rs"]
mod recorded_local_time;

use recorded_body_steps::{RECORDED_BODY_STEPS_HASH, hash_of_body_steps};
use recorded_local_time::{RECORDED_LOCAL_TIME_HASH, hash_of_local_time};

fn main() {
    assert_eq!(recorded::hash_of_the_break(), Ok(recorded::RECORDED_HASH));
    assert_eq!(recorded::hash_of_game_time(), Ok(recorded::RECORDED_GAME_TIME_HASH));
    assert_eq!(hash_of_body_steps(), Ok(RECORDED_BODY_STEPS_HASH));
    assert_eq!(hash_of_local_time(), Ok(RECORDED_LOCAL_TIME_HASH));

    #[cfg(feature = "reads-the-clock")]
    steadystep::Stepper::variable().begin_frame();
}
