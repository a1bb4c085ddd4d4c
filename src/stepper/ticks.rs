//! Handing out what is owed as ticks, and saying when they come in real time.

use core::time::Duration;

use super::Stepper;
use super::changes::Phase;
use super::stages::{BacklogCut, Stages};
use crate::ticks::Tick;
use crate::ticks::TickBounds;
use crate::time::exact::duration;

/// # Taking ticks
impl<C> Stepper<C> {
    /// The next tick that is due, or `None` when the frame has had them all. Call it until it gives
    /// `None`, and then draw.
    ///
    /// If you `break` out early, the other ticks stay owed, and the stepper takes you to be still
    /// inside the last tick. A call that you then make after drawing, such as a
    /// [`freeze`](Self::freeze), could take the picture back. Make it before you draw, or after the
    /// next frame has begun.
    ///
    /// A fixed tick is due once less than 1 ns of it is missing, because timestamps are rounded
    /// too. In fast-forward that is a real nanosecond.
    #[inline(always)] // so that a game pays nothing for the parts of a tick that it doesn't read
    pub fn next_tick(&mut self) -> Option<Tick> {
        let number = self.ticks();
        let is_fast = self.fast_under_nanos > 0;
        if is_fast && !self.stages.accumulator.is_tick_due() {
            self.phase = Phase::AfterTicks;
            return None;
        }
        let bounds = if is_fast && self.is_within_quota() {
            self.stages.accumulator.take_tick()
        } else {
            self.take_tick_through_stages()?
        };
        self.phase = Phase::InTick;
        Some(Tick::new(number, bounds, self.rules))
    }

    #[inline]
    fn is_within_quota(&mut self) -> bool {
        self.rate().is_none() || self.quota.take_tick()
    }

    #[cold]
    fn take_tick_through_stages(&mut self) -> Option<TickBounds> {
        self.prepare_for_change();
        let tick = if self.is_paused() { self.take_single_tick() } else { self.take_due_tick() };
        if tick.is_none() {
            self.end_ticks();
        }
        tick
    }

    fn take_single_tick(&mut self) -> Option<TickBounds> {
        let Stages { scale, stops, accumulator, .. } = &mut self.stages;
        // A single tick goes through a freeze, and the rest of the freeze is spent after that tick.
        stops.time_from_now();
        (!stops.is_next_tick_held(accumulator) && scale.take_single_tick())
            .then(|| accumulator.take_single_tick())
    }

    fn take_due_tick(&mut self) -> Option<TickBounds> {
        self.stages.cut_backlog(BacklogCut::BeforeNextTick);
        let Stages { stops, accumulator, .. } = &mut self.stages;
        if !accumulator.is_tick_due() {
            return None;
        }
        stops.freezes.forget_finished(accumulator.simulated_nanos());
        if stops.withhold_next_tick(accumulator) {
            return None;
        }
        self.quota.check_budget(&mut self.clock);
        if self.is_within_quota() {
            return Some(self.stages.accumulator.take_tick());
        }
        if !self.keep_backlog {
            self.stages.accumulator.give_up_backlog();
        }
        None
    }

    /// Notes that the game is about to draw.
    fn end_ticks(&mut self) {
        // A backlog that a cap or budget has left is still to be taken, in the next frames.
        let has_backlog =
            self.stages.accumulator.is_tick_due() && !self.stages.is_due_tick_withheld();
        self.phase = if has_backlog { Phase::BeforeTicks } else { Phase::AfterTicks };
        let accumulator = &mut self.stages.accumulator;
        accumulator.record_picture();
        if accumulator.is_drawn_to_end() {
            accumulator.keep_picture_at_end();
        }
    }

    /// How long an event loop or an async server can sleep before the next tick is due. It is real
    /// time, counted from the beginning of this frame, and includes the rest of a freeze.
    ///
    /// ```
    /// # use std::time::{Duration, Instant};
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::hz(20)?);
    /// stepper.begin_frame_with(Duration::from_millis(70)); // at 20 Hz
    /// let began = Instant::now();
    /// while stepper.next_tick().is_some() {}
    /// let deadline = stepper.until_next_tick().map(|wait| began + wait);
    /// assert_eq!(deadline, Some(began + Duration::from_millis(30)));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// It is zero when a tick is already due, or the stepper is variable. It is `None` while no
    /// tick will come: in a pause, at a hold, or at scale 0.
    #[must_use]
    pub fn until_next_tick(&self) -> Option<Duration> {
        let Stages { scale, stops, accumulator, .. } = &self.stages;
        if stops.is_next_tick_held(accumulator) {
            return None;
        }
        if scale.is_paused() {
            return (scale.single_ticks() > 0).then_some(Duration::ZERO);
        }
        // A tick is due a rounding before it is all owed, so a freeze at its start can lie further on.
        let missing = accumulator.missing(scale.millionths());
        let missing = stops.distances_to_freezes(accumulator).fold(missing, u128::max);
        let flowing = match accumulator.speed_at(scale.millionths()).per_real_nano() {
            0 => (accumulator.is_tick_due() && missing == 0).then_some(0)?,
            per_real_nano => missing.div_ceil(per_real_nano),
        };
        Some(duration(flowing).saturating_add(stops.frozen_before_next_tick(accumulator)))
    }
}
