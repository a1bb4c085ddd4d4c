//! Handing out what is owed as ticks.

use super::Stepper;
use super::changes::Phase;
use super::stages::Stages;
use crate::flow::Rest;
use crate::ticks::{Tick, TickBounds};

/// # Taking ticks
impl<C> Stepper<C> {
    /// The next tick that is due, or `None` when the frame has had them all. Call it until it gives
    /// `None`, and then draw.
    ///
    /// If you `break` out early, the other ticks stay owed, and the stepper assumes that you are
    /// still running the last tick. A call that you then make after drawing, such as
    /// [`freeze`](Self::freeze), could move the picture back. Make such a call before you draw, or
    /// after the next frame has begun.
    ///
    /// A fixed tick is due once less than 1 ns of it is missing, because timestamps are rounded to
    /// nanoseconds. In fast-forward, the allowance is 1 ns of real time.
    #[inline(always)] // so that a game pays nothing for the parts of a tick that it doesn't read
    pub fn next_tick(&mut self) -> Option<Tick> {
        let number = self.ticks();
        self.steering.end_frame();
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
        let fits_max_lag = self.quota.taken() < self.stages.most_ticks();
        let Stages { scale, stops, accumulator, .. } = &mut self.stages;
        // A single tick runs even during a freeze. The rest of the freeze comes after that tick.
        stops.time_from_now();
        if scale.single_ticks() == 0 || stops.is_next_tick_held(accumulator) || !fits_max_lag {
            return None;
        }
        self.quota.check_budget(&mut self.clock);
        self.quota.take_tick().then(|| {
            scale.take_single_tick();
            let bounds = accumulator.take_single_tick();
            accumulator.keep_picture_at_end();
            bounds
        })
    }

    fn take_due_tick(&mut self) -> Option<TickBounds> {
        let Stages { stops, accumulator, .. } = &mut self.stages;
        if !accumulator.is_tick_due() {
            return None;
        }
        stops.freezes.forget_finished(accumulator.simulated_nanos());
        if self.stages.is_due_tick_withheld() {
            return None;
        }
        self.quota.check_budget(&mut self.clock);
        if self.is_within_quota() {
            self.stages.catch_up.rest = Rest::BEGUN;
            return Some(self.stages.accumulator.take_tick());
        }
        if self.quota.is_spent() && !self.keep_backlog && self.stages.catch_up.max_lag.is_some() {
            let now = self.smoothed_timestamp();
            self.stages.move_game_time(now, |stages| stages.accumulator.give_up_backlog());
        }
        None
    }

    /// Notes that the game is about to draw.
    fn end_ticks(&mut self) {
        let has_backlog =
            self.stages.accumulator.is_tick_due() && !self.stages.is_due_tick_withheld();
        self.phase = if has_backlog { Phase::Backlog } else { Phase::AfterTicks };
        let accumulator = &mut self.stages.accumulator;
        accumulator.record_picture();
        if accumulator.is_drawn_to_end() {
            accumulator.keep_picture_at_end();
        }
    }
}
