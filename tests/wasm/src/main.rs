//! Traps unless every game has its recorded hash. It is run with no imports at all.

fn main() {
    scenes::recorded::assert_every_hash_holds();

    #[cfg(feature = "reads-the-clock")]
    steadystep::Stepper::variable().begin_frame();
}
