//! Handing out what is owed as ticks, and saying where that leaves the game.

use core::time::Duration;

use super::Stepper;
use crate::ticks::Tick;
use crate::time::exact::{duration, offset};

const JUST_BELOW_ONE_F32: f32 = 1.0 - f32::EPSILON / 2.0;

/// # Taking ticks and drawing
impl<C> Stepper<C> {
    /// The next tick that is due, or `None` when the frame has had them all.
    ///
    /// A fixed tick is due once less than 1 ns of it is missing. Ticks that you don't take stay
    /// owed, up to [`max_lag`](crate::Builder::max_lag).
    #[inline]
    pub fn next_tick(&mut self) -> Option<Tick> {
        let (number, dt) = self.take_tick_if_allowed()?;
        Some(Tick::new(number, dt, self.rules))
    }

    #[inline]
    fn take_tick_if_allowed(&mut self) -> Option<(u64, f64)> {
        if self.scale.is_paused() {
            return self.scale.take_single_tick().then(|| self.accumulator.take_extra_tick());
        }
        let wants_fixed_tick = self.accumulator.rate().is_some() && self.accumulator.is_tick_due();
        if !wants_fixed_tick || self.quota.take_tick(&mut self.clock) {
            return self.accumulator.take_due_tick();
        }
        if !self.keep_backlog {
            self.accumulator.give_up_backlog();
        }
        None
    }

    /// How far to draw from the previous tick's state towards the current one: the fraction of a
    /// tick that is owed.
    ///
    /// It is below 1 once the ticks are taken, 1 while a whole tick is owed, and always 1 when
    /// variable.
    #[inline]
    #[must_use]
    pub fn alpha(&self) -> f64 {
        self.accumulator.alpha()
    }

    /// [`alpha`](Self::alpha) as an `f32`. It never rounds up to 1.
    #[inline]
    #[must_use]
    pub fn alpha_f32(&self) -> f32 {
        let alpha = self.alpha();
        if alpha < 1.0 { (alpha as f32).min(JUST_BELOW_ONE_F32) } else { 1.0 }
    }

    /// The real time from the beginning of this frame until the next tick is due, for an event
    /// loop or async server to sleep until. It reads no clock, so add it to that moment.
    ///
    /// It is zero when a tick is due already or the stepper is variable, and `None` while no tick
    /// will come: in a pause, or at scale 0.
    ///
    /// ```
    /// # use std::time::{Duration, Instant};
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::hz(20)?);
    /// let began = Instant::now();
    /// stepper.begin_frame_with(Duration::from_millis(70)); // at 20 Hz
    /// while stepper.next_tick().is_some() {}
    /// let deadline = stepper.until_next_tick().map(|wait| began + wait);
    /// assert_eq!(deadline, Some(began + Duration::from_millis(30)));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    #[must_use]
    pub fn until_next_tick(&self) -> Option<Duration> {
        if self.scale.is_paused() {
            return (self.scale.single_ticks() > 0).then_some(Duration::ZERO);
        }
        match self.speed().per_real_nano {
            0 => self.accumulator.is_tick_due().then_some(Duration::ZERO),
            per_real_nano => Some(duration(self.accumulator.missing().div_ceil(per_real_nano))),
        }
    }

    /// The real moment at which the last tick handed out ends: input up to it belongs to that
    /// tick. Give it to [`EventQueue::pop_until`](crate::EventQueue::pop_until).
    ///
    /// It is on the frames' own timeline: the clock's readings, the timestamps, or the sum of the
    /// deltas. While game time stands still, it is the beginning of the frame.
    #[must_use]
    pub fn ticked_until(&self) -> Duration {
        let began = self.frame_timer.timestamp();
        match self.accumulator.owed_units().checked_div(self.speed().per_real_nano) {
            Some(owed_nanos) if !self.scale.is_paused() => {
                let held_nanos = self.smoothing.held_nanos();
                offset(began, held_nanos.saturating_neg()).0.saturating_sub(duration(owed_nanos))
            }
            _ => began,
        }
    }
}
