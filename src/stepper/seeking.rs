//! Going to a tick by its number.

use super::Stepper;
use crate::error::Error;
use crate::stops::Freezes;
use crate::ticks::Tick;

/// # Seeking
impl<C> Stepper<C> {
    /// The tick with this number, as play gives it, or `None` when variable. It changes nothing, so
    /// it suits a replay or a rollback.
    ///
    /// Its place is counted from the present tick at the present rate, in constant time. One that
    /// would start before zero, which takes a change of rate, starts at zero.
    #[must_use]
    pub fn tick_at(&self, number: u64) -> Option<Tick> {
        self.rate().map(|_| Tick::new(number, self.stages.accumulator.tick_at(number), self.rules))
    }

    /// Makes the next tick the one that [`tick_at`](Self::tick_at) gives, forwards or back, with no
    /// tick run on the way. What is owed, and so alpha, is kept. Any freeze ends.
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
    /// [`Error::Seek`] when variable.
    pub fn seek(&mut self, number: u64) -> Result<(), Error> {
        self.rate().ok_or(Error::Seek { number })?;
        self.change(|Self { stages, steering, .. }| {
            stages.accumulator.seek(number);
            stages.stops.freezes = Freezes::default();
            steering.forget_target();
            stages.accumulator.owed()
        });
        Ok(())
    }
}
