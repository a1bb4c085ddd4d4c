//! Beginning a frame: real time goes through each stage, and what is left becomes owed.

use core::time::Duration;

use super::Stepper;
use crate::clock::Clock;
use crate::error::Error;
use crate::flow::Frame;
use crate::flow::GameSpeed;
use crate::time::exact::MILLION;

/// # Beginning a frame
///
/// Call one of these four once a frame. To change from one to another, [`resync`](Self::resync).
impl<C> Stepper<C> {
    /// Begins a frame by reading the clock.
    ///
    /// The first reading gives a zero delta. So does one that goes backwards, and play goes on
    /// from there.
    #[inline]
    pub fn begin_frame(&mut self) -> Frame
    where
        C: Clock,
    {
        let reading = self.clock.now();
        let delta = self.frame_timer.delta_to(reading);
        self.begin(delta, Some(reading))
    }

    /// Begins a frame at `timestamp`, from `requestAnimationFrame` or vsync, say. It is treated
    /// as a clock reading, so any fixed origin will do.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let mut stepper = steadystep::Stepper::variable();
    /// let deltas = [1_000, 995, 1_011]
    ///     .map(|ms| stepper.begin_frame_at(Duration::from_millis(ms)).real_delta().as_millis());
    /// assert_eq!(deltas, [0, 0, 16]);
    /// ```
    #[inline]
    pub fn begin_frame_at(&mut self, timestamp: Duration) -> Frame {
        let delta = self.frame_timer.delta_to(timestamp);
        self.begin(delta, None)
    }

    /// Begins a frame that came `delta` after the last, as measured by an engine.
    #[inline]
    pub fn begin_frame_with(&mut self, delta: Duration) -> Frame {
        let delta = self.frame_timer.delta_of(delta);
        self.begin(delta, None)
    }

    /// Begins a frame that came `delta` seconds after the last. A negative delta counts as zero.
    /// The error of rounding to nanoseconds is carried to the next frame, so it never adds up.
    ///
    /// ```
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// for _ in 0..144 {
    ///     stepper.begin_frame_with_secs(1.0 / 144.0)?;
    ///     while stepper.next_tick().is_some() {}
    /// }
    /// assert_eq!(stepper.ticks(), 60);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Delta`] if `delta` is NaN or infinite. No frame begins.
    #[inline]
    pub fn begin_frame_with_secs(&mut self, delta: f64) -> Result<Frame, Error> {
        let delta = self.frame_timer.round_secs(delta)?;
        Ok(self.begin_frame_with(delta))
    }

    #[inline]
    fn begin(&mut self, real_delta: Duration, reading: Option<Duration>) -> Frame {
        let totals_before = (self.ticks(), self.dropped());
        self.quota.renew(&mut self.clock, reading);
        let (speed, paused) = (self.speed(), self.scale.is_paused());
        let delta = if paused || self.smoothing.is_idle() {
            real_delta
        } else {
            self.smoothing.apply(real_delta, speed.real_tick_nanos())
        };
        let limited = self.catch_up.admit(delta, speed, self.accumulator.backlog());
        let game_units = if paused { 0 } else { limited.admitted };
        if !paused {
            self.accumulator.add(limited.admitted);
            self.accumulator.give_up(limited.refused);
        }
        let units_per_nano = self.accumulator.per_real_nano(MILLION);
        Frame { real_delta, game_units, units_per_nano, skipped: limited.skipped, totals_before }
    }

    pub(super) fn speed(&self) -> GameSpeed {
        GameSpeed {
            per_real_nano: self.accumulator.per_real_nano(self.scale.millionths()),
            tick: self.accumulator.fixed_tick(),
        }
    }
}
