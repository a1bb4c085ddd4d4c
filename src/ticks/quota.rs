//! How many of the ticks that are due one frame may run.

use core::time::Duration;

/// A limit on the clock time for one frame's ticks. It holds the function that reads the clock, so
/// that a stepper without a budget needs no `Clock`.
#[derive(Clone, Debug)]
pub(crate) struct Budget<C> {
    pub(crate) length: Duration,
    pub(crate) read: fn(&mut C) -> Duration,
}

#[derive(Clone, Debug)]
pub(crate) struct TickQuota<C> {
    per_frame: u64,
    /// How many ticks this frame may run, and how many it has run.
    allowed: u64,
    taken: u64,
    budget: Option<Budget<C>>,
    frame_began: Duration,
    is_budget_spent: bool,
}

impl<C> TickQuota<C> {
    pub(crate) fn new(max_ticks: Option<u32>, budget: Option<Budget<C>>) -> Self {
        let per_frame = max_ticks.map_or(u64::MAX, u64::from);
        let (frame_began, is_budget_spent) = (Duration::ZERO, false);
        Self { per_frame, allowed: per_frame, taken: 0, budget, frame_began, is_budget_spent }
    }

    pub(crate) fn has_budget(&self) -> bool {
        self.budget.is_some()
    }

    /// Starts timing a frame. `reading` is the clock's, if it has just been read.
    pub(crate) fn start_budget(&mut self, clock: &mut C, reading: Option<Duration>) {
        if let Some(budget) = &self.budget {
            self.frame_began = reading.unwrap_or_else(|| (budget.read)(clock));
            self.is_budget_spent = false;
        }
    }

    /// Allows no more ticks if the frame's budget is spent. The first tick is always allowed.
    pub(crate) fn check_budget(&mut self, clock: &mut C) {
        let is_spent = |budget: &Budget<C>| {
            (budget.read)(clock).saturating_sub(self.frame_began) >= budget.length
        };
        if (1..self.allowed).contains(&self.taken) && self.budget.as_ref().is_some_and(is_spent) {
            (self.allowed, self.is_budget_spent) = (self.taken, true);
        }
    }

    #[inline]
    pub(crate) fn renew(&mut self) {
        (self.allowed, self.taken) = (self.per_frame, 0);
    }

    /// Lets the rest of this frame run no more than `ticks`.
    pub(crate) fn allow_at_most(&mut self, ticks: u64) {
        self.allowed = self.per_frame.min(self.taken.saturating_add(ticks));
    }

    /// Whether the frame has reached its cap or its budget, and not just [`Self::allow_at_most`].
    pub(crate) fn is_spent(&self) -> bool {
        self.taken >= self.per_frame || self.is_budget_spent
    }

    pub(crate) fn taken(&self) -> u64 {
        self.taken
    }

    /// Whether one more tick may run. Once it says no, it does so for the rest of the frame.
    #[inline]
    pub(crate) fn take_tick(&mut self) -> bool {
        let may_run = self.taken < self.allowed;
        self.taken += u64::from(may_run);
        may_run
    }
}
