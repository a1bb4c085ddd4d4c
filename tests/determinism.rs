//! CI also runs this in release, without `std`, with `simd`, and as WebAssembly.

#[path = "common/recorded.rs"]
mod recorded;

#[test]
fn the_break_has_its_recorded_hash() {
    assert_eq!(recorded::hash_of_the_break(), Ok(recorded::RECORDED_HASH));
}

#[test]
fn game_time_has_its_recorded_hash() {
    assert_eq!(recorded::hash_of_game_time(), Ok(recorded::RECORDED_GAME_TIME_HASH));
}
