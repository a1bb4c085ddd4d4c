//! Traps unless the break has its recorded hash. It is run with no imports at all.

#[path = "../../common/recorded.rs"]
mod recorded;

fn main() {
    assert_eq!(recorded::hash_of_the_break(), Ok(recorded::RECORDED_HASH));

    #[cfg(feature = "reads-the-clock")]
    steadystep::Stepper::variable().begin_frame();
}
