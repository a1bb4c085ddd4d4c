//! CI also runs this in release, without `std`, with `simd`, as WebAssembly, and for Windows and Arm.

#[path = "common/recorded.rs"]
mod recorded;
#[cfg(feature = "alloc")]
#[path = "common/recorded_body_steps.rs"]
mod recorded_body_steps;
#[path = "common/recorded_local_time.rs"]
mod recorded_local_time;

#[test]
fn the_break_has_its_recorded_hash() {
    assert_eq!(recorded::hash_of_the_break(), Ok(recorded::RECORDED_HASH));
}

#[test]
fn game_time_has_its_recorded_hash() {
    assert_eq!(recorded::hash_of_game_time(), Ok(recorded::RECORDED_GAME_TIME_HASH));
}

#[test]
#[cfg(feature = "alloc")]
fn steps_for_each_body_have_their_recorded_hash() {
    use recorded_body_steps::{RECORDED_BODY_STEPS_HASH, hash_of_body_steps};
    assert_eq!(hash_of_body_steps(), Ok(RECORDED_BODY_STEPS_HASH));
}

#[test]
fn local_time_has_its_recorded_hash() {
    use recorded_local_time::{RECORDED_LOCAL_TIME_HASH, hash_of_local_time};
    assert_eq!(hash_of_local_time(), Ok(RECORDED_LOCAL_TIME_HASH));
}
