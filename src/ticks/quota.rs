//! How many of the ticks that are due one frame may run.

use core::time::Duration;

/// A budget carries its own way to read the clock, so that a stepper without one needs no clock.
#[derive(Clone, Debug)]
pub(crate) struct Budget<C> {
    pub(crate) length: Duration,
    pub(crate) read: fn(&mut C) -> Duration,
}

#[derive(Clone, Debug)]
pub(crate) struct TickQuota<C> {
    max_ticks: Option<u32>,
    budget: Option<Budget<C>>,
    ticks_run: u64,
    began: Duration,
    spent: bool,
}

impl<C> TickQuota<C> {
    /// `None` when neither limit is set.
    pub(crate) fn new(max_ticks: Option<u32>, budget: Option<Budget<C>>) -> Option<Self> {
        let limited = max_ticks.is_some() || budget.is_some();
        limited.then_some(Self {
            max_ticks,
            budget,
            ticks_run: 0,
            began: Duration::ZERO,
            spent: false,
        })
    }

    /// Starts a frame. `reading` is the clock's, if it has just been read.
    pub(crate) fn renew(&mut self, clock: &mut C, reading: Option<Duration>) {
        self.ticks_run = 0;
        self.spent = false;
        if let Some(budget) = &self.budget {
            self.began = reading.unwrap_or_else(|| (budget.read)(clock));
        }
    }

    /// Whether one more tick may run. The first always may, and a refusal holds for the frame.
    pub(crate) fn take_tick(&mut self, clock: &mut C) -> bool {
        self.spent = self.spent || (self.ticks_run > 0 && self.is_reached(clock));
        self.ticks_run = self.ticks_run.saturating_add(1);
        !self.spent
    }

    fn is_reached(&self, clock: &mut C) -> bool {
        self.max_ticks.is_some_and(|max| self.ticks_run >= max.into())
            || self.budget.as_ref().is_some_and(|budget| {
                (budget.read)(clock).saturating_sub(self.began) >= budget.length
            })
    }
}
