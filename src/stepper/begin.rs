//! Beginning a frame: real time goes through each stage, and what is left becomes owed.

use core::time::Duration;

use super::Stepper;
use crate::clock::{Clock, FrameTimer};
use crate::error::Error;
use crate::flow::Frame;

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

        let delta = if self.smoothing.is_idle() || self.scale.is_paused() {
            real_delta
        } else {
            self.smoothing.apply(real_delta, self.accumulator.real_tick_nanos())
        };
        let (game_units, skipped) = if self.is_in_the_clear(delta) {
            (self.accumulator.add_short_frame(delta.subsec_nanos()), false)
        } else {
            self.admit(delta)
        };
        self.steering.unsteered = game_units;

        let units_per_nano = self.accumulator.units().per_nano();
        Frame { real_delta, game_units, units_per_nano, skipped, tally_before }
    }

    #[cold]
    fn adopt_scale(&mut self) {
        self.keep_ticked_until();
        self.accumulator.set_scale(self.scale.millionths());
    }

    /// Whether no limit, pause or stop can touch a frame, so that `admit` would only add it. It is
    /// asked afresh on every frame, so no setting has anything to invalidate.
    #[inline(always)]
    fn is_in_the_clear(&self, delta: Duration) -> bool {
        self.catch_up.ignores(delta)
            && !self.accumulator.is_tick_due()
            && !self.scale.is_paused()
            && self.stops.is_empty()
    }

    /// Makes a frame's time owed, within the limits and as far as any stop. Returns how much that
    /// was, and whether the frame was skipped.
    #[cold]
    fn admit(&mut self, delta: Duration) -> (u128, bool) {
        let Self { accumulator, catch_up, stops, .. } = self;
        let (speed, before, backlog) =
            (accumulator.speed(), accumulator.balance(), accumulator.backlog());
        let limited = catch_up.limit(delta, speed, backlog);
        if self.scale.is_paused() {
            return (0, limited.skipped);
        }
        accumulator.add(limited.admitted);
        let refused = stops.stand(delta, before, limited.refused, accumulator);
        let added = accumulator.balance().max(before).abs_diff(before);
        accumulator.give_up(refused);
        if backlog > 0 {
            accumulator.give_up_backlog_over(catch_up.most_owed(speed));
        }
        (added, limited.skipped)
    }
}
