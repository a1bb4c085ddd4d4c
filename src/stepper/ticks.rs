//! Handing out what is owed as ticks, and saying when they come in real time.

use core::time::Duration;

use super::Stepper;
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
        let (number, start) = (self.ticks(), self.accumulator.simulated());
        let secs = if self.scale.is_paused() {
            self.take_single_tick()?
        } else if !self.accumulator.is_tick_due() {
            self.in_tick = false;
            return None;
        } else if !self.stops.is_empty() && !self.stops.let_tick_pass(&self.accumulator) {
            return self.end_frame_early();
        } else if self.rate().is_none() {
            self.accumulator.take_variable_tick()
        } else if self.quota.take_tick(&mut self.clock) {
            self.accumulator.take_fixed_tick()
        } else {
            if !self.keep_backlog {
                self.accumulator.give_up_backlog();
            }
            return self.end_frame_early();
        };
        self.in_tick = true;
        Some(Tick::new(number, self.accumulator.span_since(start, secs), self.rules))
    }

    /// A single tick goes through a freeze, which carries on from wherever that leaves the picture.
    #[cold]
    fn take_single_tick(&mut self) -> Option<f64> {
        self.stops = self.stops.timed_from_now();
        if self.stops.is_held(&self.accumulator) || !self.scale.take_single_tick() {
            return self.end_frame_early();
        }
        Some(self.accumulator.take_extra_tick())
    }

    #[inline]
    fn end_frame_early<T>(&mut self) -> Option<T> {
        self.in_tick = false;
        self.accumulator.note_frame_drawn();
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
        if self.stops.is_held(&self.accumulator) {
            return None;
        }
        if self.scale.is_paused() {
            return (self.scale.single_ticks() > 0).then_some(Duration::ZERO);
        }
        let scale = self.scale.millionths();
        let flowing = match self.accumulator.speed_at(scale).per_real_nano() {
            0 => self.accumulator.is_tick_due().then_some(0)?,
            per_real_nano => self.accumulator.missing(scale).div_ceil(per_real_nano),
        };
        let frozen = self.stops.frozen_femtos(&self.accumulator).div_ceil(MILLION.into());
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
        let per_real_nano = self.accumulator.speed().per_real_nano();
        let moment = match self.accumulator.owed_units().checked_div(per_real_nano) {
            Some(owed_nanos) if !self.scale.is_paused() => {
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
