//! CI also runs this in release, without `std`, with `simd`, as WebAssembly, and for Windows and Arm.

#[test]
fn every_game_has_its_recorded_hash() {
    scenes::recorded::assert_every_hash_holds();
}
