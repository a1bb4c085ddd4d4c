//! How long a loop can wait for its next tick.

use core::time::Duration;

use super::Stepper;
use super::stages::Stages;
use crate::clock::Clock;
use crate::time::exact::duration;

/// # Waiting for a tick
impl<C> Stepper<C> {
    /// How long a server, a terminal game or a simulation thread can sleep. It is the real time
    /// until the next tick is due, and never more than one tick's length.
    ///
    /// ```
    /// use steadystep::{Rate, Stepper};
    ///
    /// let mut stepper = Stepper::fixed(Rate::HZ_60);
    /// while stepper.ticks() < 3 {
    ///     stepper.begin_frame();
    ///     // Read commands here, such as one to pause or resume.
    ///     while let Some(_tick) = stepper.next_tick() { /* simulate */ }
    ///     std::thread::sleep(stepper.time_to_sleep());
    /// }
    /// ```
    ///
    /// While no tick is coming, the result is one tick's length. So a loop that is paused, held or
    /// slowed still wakes to read its commands. A variable stepper sleeps only while game time stands
    /// still, and for at most 1/60 s.
    ///
    /// After [`begin_frame`](Self::begin_frame), it reads the clock, and allows for the time that
    /// the frame has taken. After a timestamp or a delta, it counts from the frame's beginning.
    #[must_use]
    pub fn time_to_sleep(&mut self) -> Duration
    where
        C: Clock,
    {
        let units = self.stages.accumulator.units();
        let tick = units.duration(units.per_tick);
        let Some(wait) = self.until_next_tick() else { return tick };
        let began = self.frame_timer.clock_reading();
        let taken = began.map_or(Duration::ZERO, |began| self.clock.now().saturating_sub(began));
        wait.saturating_sub(taken).min(tick)
    }

    /// The real time from the beginning of this frame until the next tick is due, including the
    /// rest of a freeze. To wait for that tick, use [`time_to_sleep`](Self::time_to_sleep).
    ///
    /// It is zero when a tick is already due, or the stepper is variable. It is `None` while no
    /// tick will come: in a pause, at a hold, or at scale 0.
    #[must_use]
    pub fn until_next_tick(&self) -> Option<Duration> {
        let Stages { catch_up, scale, stops, accumulator, .. } = &self.stages;
        if stops.is_next_tick_held(accumulator) {
            return None;
        }
        if scale.is_paused() {
            return (scale.single_ticks() > 0).then_some(Duration::ZERO);
        }
        if accumulator.is_tick_due() && !self.stages.is_due_tick_withheld() {
            return Some(Duration::ZERO);
        }
        let speed = accumulator.speed_at(scale.millionths());
        let missing = accumulator.missing(speed.millionths);
        // A tick becomes due up to 1 ns early. A freeze at its start may need that nanosecond too.
        let missing = stops.distances_to_freezes(accumulator).fold(missing, u128::max);
        let real_time_for = |game_time: u128| match speed.per_real_nano() {
            0 => (accumulator.is_tick_due() && game_time == 0).then_some(Duration::ZERO),
            per_real_nano => Some(duration(game_time.div_ceil(per_real_nano))),
        };
        let until_due =
            real_time_for(missing)?.saturating_add(stops.frozen_before_next_tick(accumulator));
        Some(until_due.max(real_time_for(catch_up.rest_before_tick(speed))?))
    }
}
