//! Smoothing as a stepper uses it: a smoother, then a tick lock, with a switch.

mod beat;
mod guesses;
mod jitter;
mod smoother;
mod tick_lock;

use core::time::Duration;

pub use smoother::Smoother;
use tick_lock::TickLock;

use crate::time::exact::offset;

#[derive(Clone, Debug, Default)]
pub(crate) struct Smoothing {
    filters: Option<(Smoother, TickLock)>,
    /// What was held when the filters were switched off. The next frames settle it.
    leftover_nanos: i64,
}

impl Smoothing {
    pub(crate) fn new(on: bool) -> Self {
        Self { filters: on.then(Default::default), leftover_nanos: 0 }
    }

    pub(crate) fn switch(&mut self, on: bool) {
        if on != self.filters.is_some() {
            *self = Self { leftover_nanos: self.held_nanos(), ..Self::new(on) };
        }
    }

    pub(crate) fn is_on(&self) -> bool {
        self.filters.is_some()
    }

    /// Whether deltas pass through unchanged.
    pub(crate) fn is_idle(&self) -> bool {
        self.filters.is_none() && self.leftover_nanos == 0
    }

    /// `tick_nanos` is a tick's length in real time: infinite if there is no such thing.
    pub(crate) fn apply(&mut self, delta: Duration, tick_nanos: f64) -> Duration {
        if delta.is_zero() {
            return delta;
        }
        let filtered = self
            .filters
            .as_mut()
            .map_or(delta, |(smoother, lock)| lock.lock(smoother.smooth(delta), tick_nanos));
        let (settled, added) = offset(filtered, self.leftover_nanos);
        self.leftover_nanos -= added;
        settled
    }

    pub(crate) fn held_nanos(&self) -> i64 {
        let held = self
            .filters
            .as_ref()
            .map_or(0, |(smoother, lock)| smoother.held_nanos().saturating_add(lock.held_nanos()));
        held.saturating_add(self.leftover_nanos)
    }
}
