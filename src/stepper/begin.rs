//! Beginning a frame. The frame's real time goes through each stage, and the game time that comes
//! out is added to what is owed.

use core::time::Duration;

use super::Stepper;
use super::changes::Phase;
use super::stages::RealFrame;
use crate::clock::{Clock, FrameTimer, Source};
use crate::error::Error;
use crate::flow::Frame;

/// # Beginning a frame
///
/// Call one of these four methods once in each frame. You can change from one method to another
/// during play. Your timestamps may count from a different origin than the clock does. A frame that
/// changes between timestamps and the clock then counts for no time, or for under 250 ms if the two
/// origins are that close.
impl<C> Stepper<C> {
    /// Begins a frame by reading the clock.
    ///
    /// The first frame counts for no time. So does a frame whose reading went backwards, and play
    /// goes on from that reading.
    #[inline(always)]
    pub fn begin_frame(&mut self) -> Frame
    where
        C: Clock,
    {
        let reading = self.clock.now();
        self.begin(|timer| timer.delta_to(reading, Source::Clock), Some(reading))
    }

    /// Begins a frame at `timestamp`, such as one from `requestAnimationFrame` or vsync. The
    /// timestamp is treated as a clock reading, so it may count from any fixed origin.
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
        self.begin(|timer| timer.delta_to(timestamp, Source::Timestamps), None)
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
        if self.fast_under_nanos == 0 {
            self.prepare_stages(reading);
        }
        let last_timestamp = self.frame_timer.timestamp();
        let real_delta = measure(&mut self.frame_timer);
        let tally_before = self.stages.accumulator.tally();
        self.quota.renew();
        self.phase = Phase::BeforeTicks;

        let delta = if self.smoothing.is_idle() || self.stages.scale.is_paused() {
            real_delta
        } else {
            self.smoothing.apply(real_delta, self.stages.accumulator.real_tick_nanos())
        };
        // A frame of zero length takes the slow path, because its timestamp may have jumped.
        let is_short =
            delta.as_secs() == 0 && (1..self.fast_under_nanos).contains(&delta.subsec_nanos());
        let (game_units, skipped) = if is_short && !self.stages.accumulator.is_tick_due() {
            (self.stages.accumulator.add_short_frame(delta.subsec_nanos()), false)
        } else {
            self.add_slow_frame(last_timestamp, real_delta, delta)
        };
        self.steering.begin_frame(game_units);

        let units_per_nano = self.stages.accumulator.units().per_nano();
        Frame { real_delta, game_units, units_per_nano, skipped, tally_before }
    }

    /// Starts timing the frame's budget, and puts a new time scale into effect.
    #[cold]
    fn prepare_stages(&mut self, reading: Option<Duration>) {
        self.quota.start_budget(&mut self.clock, reading);
        self.prepare_for_change();
        self.stages.accumulator.set_scale(self.stages.scale.millionths());
    }

    #[cold]
    fn add_slow_frame(
        &mut self,
        last_timestamp: Duration,
        real_delta: Duration,
        delta: Duration,
    ) -> (u128, bool) {
        self.stages.catch_up.rest.add_frame(real_delta, self.stages.scale.millionths());
        let to = self.smoothed_timestamp();
        let from = self.smoothed(last_timestamp.saturating_add(real_delta)).saturating_sub(delta);
        let (game_units, skipped) = self.stages.add_frame(RealFrame { from, to, length: delta });
        let has_work = self.quota.has_budget() || self.is_paused() || !self.stages.stops.is_empty();
        self.fast_under_nanos =
            if has_work { 0 } else { self.stages.catch_up.ignores_under_nanos() };
        (game_units, skipped)
    }
}
