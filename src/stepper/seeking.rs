//! Going to a tick by its number.

use super::Stepper;
use crate::error::Error;
use crate::stops::Freezes;
use crate::ticks::Tick;

/// # Seeking
impl<C> Stepper<C> {
    /// The tick with this number, exactly as play gives it, for a replay or a rollback. It is
    /// `None` for a variable stepper. Asking changes nothing, and takes constant time.
    ///
    /// The tick's start is counted from the present tick, at the present rate. After a change of
    /// rate that can give a start before zero, which becomes zero.
    #[must_use]
    pub fn tick_at(&self, number: u64) -> Option<Tick> {
        self.rate().map(|_| Tick::new(number, self.stages.accumulator.tick_at(number), self.rules))
    }

    /// Jumps forwards or back, so that the next tick is the one with this number. No tick is run on
    /// the way. Alpha and the time that is owed are kept, and any freeze ends.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// stepper.seek(1_200_000)?; // the server's tick
    /// assert_eq!(stepper.simulated(), Duration::from_secs(20_000));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Seek`] for a variable stepper.
    pub fn seek(&mut self, number: u64) -> Result<(), Error> {
        self.rate().ok_or(Error::Seek { number })?;
        self.change(|Self { stages, steering, .. }| {
            stages.accumulator.seek(number);
            stages.stops.freezes = Freezes::default();
            stages.timeline.clear();
            steering.forget_target();
            stages.accumulator.owed()
        });
        Ok(())
    }
}
