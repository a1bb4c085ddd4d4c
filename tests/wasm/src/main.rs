//! Traps unless both games have their recorded hashes. It is run with no imports at all.

#[path = "../../common/recorded.rs"]
mod recorded;

fn main() {
    assert_eq!(recorded::hash_of_the_break(), Ok(recorded::RECORDED_HASH));
    assert_eq!(recorded::hash_of_game_time(), Ok(recorded::RECORDED_GAME_TIME_HASH));

    #[cfg(feature = "reads-the-clock")]
    steadystep::Stepper::variable().begin_frame();
}
