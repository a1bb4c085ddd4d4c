//! Handing out what is owed as ticks, and saying when they come in real time.

use core::time::Duration;

use super::Stepper;
use super::stages::Stages;
use crate::ticks::Tick;
use crate::time::exact::{MILLION, duration, offset};

/// # Taking ticks
impl<C> Stepper<C> {
    /// The next tick that is due, or `None` when the frame has had them all.
    ///
    /// A fixed tick is due once less than 1 ns of it is missing: a real nanosecond, in
    /// fast-forward. Ticks that you don't take stay owed, up to
    /// [`max_lag`](crate::Builder::max_lag).
    #[inline(always)] // so that a game pays nothing for the parts of a tick that it doesn't read
    pub fn next_tick(&mut self) -> Option<Tick> {
        let (number, start) = (self.ticks(), self.stages.accumulator.simulated());
        let are_clear = self.stages.are_clear();
        if are_clear && !self.stages.accumulator.is_tick_due() {
            self.in_tick = false;
            return None;
        }
        let secs = if are_clear && self.is_within_quota() {
            self.stages.take_clear_tick()
        } else {
            self.take_tick_through_stages()?
        };
        self.in_tick = true;
        Some(Tick::new(number, self.stages.accumulator.bounds_since(start, secs), self.rules))
    }

    #[inline]
    fn is_within_quota(&mut self) -> bool {
        self.rate().is_none() || self.quota.take_tick()
    }

    /// Returns the tick's seconds.
    #[cold]
    fn take_tick_through_stages(&mut self) -> Option<f64> {
        let Stages { scale, stops, accumulator, .. } = &mut *self.stages;
        if scale.is_paused() {
            // A single tick goes through a freeze, which carries on from where that leaves the picture.
            *stops = stops.timed_from_now();
            if !stops.is_held(accumulator) && scale.take_single_tick() {
                return Some(accumulator.take_extra_tick());
            }
        } else if accumulator.is_tick_due() && stops.let_tick_pass(accumulator) {
            self.quota.check_budget(&mut self.clock);
            if self.is_within_quota() {
                return Some(self.stages.accumulator.take_tick());
            } else if !self.keep_backlog {
                self.stages.accumulator.give_up_backlog();
            }
        }
        self.in_tick = false;
        self.stages.accumulator.note_frame_drawn();
        None
    }

    /// The real time from the beginning of this frame until the next tick is due, for an event
    /// loop or async server to sleep until. It reads no clock, so add it to that moment.
    ///
    /// It is zero when a tick is due already or the stepper is variable, and `None` while no tick
    /// will come: in a pause, while held, or at scale 0. It includes the rest of a freeze.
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
    #[must_use]
    pub fn until_next_tick(&self) -> Option<Duration> {
        if self.stages.stops.is_held(&self.stages.accumulator) {
            return None;
        }
        if self.stages.scale.is_paused() {
            return (self.stages.scale.single_ticks() > 0).then_some(Duration::ZERO);
        }
        let scale = self.stages.scale.millionths();
        let flowing = match self.stages.accumulator.speed_at(scale).per_real_nano() {
            0 => self.stages.accumulator.is_tick_due().then_some(0)?,
            per_real_nano => self.stages.accumulator.missing(scale).div_ceil(per_real_nano),
        };
        let frozen =
            self.stages.stops.frozen_femtos(&self.stages.accumulator).div_ceil(MILLION.into());
        Some(duration(flowing + frozen))
    }

    /// The real moment at which the last tick handed out ends: input up to it belongs to that
    /// tick. Give it to [`EventQueue::pop_until`](crate::EventQueue::pop_until).
    ///
    /// It is on the frames' own timeline: the clock's readings, the timestamps, or the sum of the
    /// deltas. While game time stands still, it is the beginning of the frame. It never goes back,
    /// unless the timeline does.
    #[must_use]
    pub fn ticked_until(&self) -> Duration {
        let began = self.frame_timer.timestamp();
        let per_real_nano = self.stages.accumulator.speed().per_real_nano();
        let moment = match self.stages.accumulator.owed_units().checked_div(per_real_nano) {
            Some(owed_nanos) if !self.stages.scale.is_paused() => {
                let held_nanos = self.smoothing.held_nanos();
                offset(began, held_nanos.saturating_neg()).0.saturating_sub(duration(owed_nanos))
            }
            _ => began,
        };
        moment.max(self.frame_timer.ticked_until())
    }

    /// Comes before whatever changes how much real time the owed time stands for.
    pub(super) fn keep_ticked_until(&mut self) {
        self.frame_timer.set_ticked_until(self.ticked_until());
    }
}
