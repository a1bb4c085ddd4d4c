//! Beginning a frame: real time goes through each stage, and what is left becomes owed.

use core::time::Duration;

use super::Stepper;
use crate::clock::{Clock, FrameTimer};
use crate::error::Error;
use crate::flow::{Frame, LimitedFrame};

/// # Beginning a frame
///
/// Call one of these four once a frame. To change from one to another, [`resync`](Self::resync).
impl<C> Stepper<C> {
    /// Begins a frame by reading the clock.
    ///
    /// The first reading gives a zero delta. So does one that goes backwards, and play goes on
    /// from there.
    #[inline(always)]
    pub fn begin_frame(&mut self) -> Frame
    where
        C: Clock,
    {
        let reading = self.clock.now();
        self.begin(|timer| timer.delta_to(reading), Some(reading))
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
    #[inline(always)]
    pub fn begin_frame_at(&mut self, timestamp: Duration) -> Frame {
        self.begin(|timer| timer.delta_to(timestamp), None)
    }

    /// Begins a frame that came `delta` after the last, as measured by an engine.
    #[inline(always)]
    pub fn begin_frame_with(&mut self, delta: Duration) -> Frame {
        self.begin(|timer| timer.delta_of(delta), None)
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
    #[inline(always)]
    pub fn begin_frame_with_secs(&mut self, delta: f64) -> Result<Frame, Error> {
        let delta = self.frame_timer.round_secs(delta)?;
        Ok(self.begin_frame_with(delta))
    }

    /// Every frame's one path. Each stage is a comparison or two unless it has work to do.
    #[inline(always)] // so that a game pays nothing for a report that it ignores
    fn begin(
        &mut self,
        measure: impl FnOnce(&mut FrameTimer) -> Duration,
        reading: Option<Duration>,
    ) -> Frame {
        if self.scale.millionths() != self.accumulator.speed().millionths {
            self.adopt_scale();
        }
        let real_delta = measure(&mut self.frame_timer);
        let tally_before = self.accumulator.tally();
        self.quota.renew(&mut self.clock, reading);
        self.in_tick = false;

        let paused = self.scale.is_paused();
        let delta = if paused || self.smoothing.is_idle() {
            real_delta
        } else {
            self.smoothing.apply(real_delta, self.accumulator.real_tick_nanos())
        };
        let limited =
            self.catch_up.limit(delta, self.accumulator.speed(), self.accumulator.backlog());
        let game_units = if paused { 0 } else { self.admit(delta, limited) };
        self.steering.unsteered = game_units;

        let units_per_nano = self.accumulator.units().per_nano();
        Frame { real_delta, game_units, units_per_nano, skipped: limited.skipped, tally_before }
    }

    #[cold]
    fn adopt_scale(&mut self) {
        self.keep_ticked_until();
        self.accumulator.set_scale(self.scale.millionths());
    }

    /// Makes a frame's time owed, as far as any stop. Returns how much that was.
    #[inline(always)]
    fn admit(&mut self, delta: Duration, limited: LimitedFrame) -> u128 {
        let LimitedFrame { mut admitted, mut refused, .. } = limited;
        let (before, had_backlog) = (self.accumulator.balance(), self.accumulator.is_tick_due());
        self.accumulator.add(admitted);
        if !self.stops.is_empty() {
            refused = self.stops.stand(delta, before, refused, &mut self.accumulator);
            admitted = self.accumulator.balance().max(before).abs_diff(before);
        }
        self.accumulator.give_up(refused);
        if had_backlog {
            let most = self.catch_up.most_owed(self.accumulator.speed());
            self.accumulator.give_up_backlog_over(most);
        }
        admitted
    }
}
