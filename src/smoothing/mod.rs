//! Smoothing as a stepper uses it: a smoother that knows the tick's length, with a switch.

mod bound;
mod pace;
mod smoother;
mod tick_lock;

use core::time::Duration;

pub use smoother::Smoother;

use crate::time::exact::offset;

#[derive(Clone, Debug)]
pub(crate) enum Smoothing {
    Off,
    /// Switched off, with these nanoseconds still held. The next frames settle them.
    Settling(i64),
    On(Smoother),
}

impl Smoothing {
    pub(crate) fn new(on: bool) -> Self {
        Self::holding(0, on)
    }

    fn holding(nanos: i64, on: bool) -> Self {
        match (on, nanos) {
            (true, _) => Self::On(Smoother::holding(nanos)),
            (false, 0) => Self::Off,
            (false, _) => Self::Settling(nanos),
        }
    }

    pub(crate) fn switch(&mut self, on: bool) {
        if on != self.is_on() {
            *self = Self::holding(self.held_nanos(), on);
        }
    }

    pub(crate) fn is_on(&self) -> bool {
        matches!(self, Self::On(_))
    }

    /// Whether deltas pass through unchanged.
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        matches!(self, Self::Off)
    }

    /// `tick_nanos` is a tick's length in real time: infinite if there is no such thing.
    #[inline]
    pub(crate) fn apply(&mut self, delta: Duration, tick_nanos: f64) -> Duration {
        match self {
            Self::On(smoother) => smoother.smooth_for_ticks(delta, tick_nanos),
            Self::Settling(nanos) if !delta.is_zero() => {
                let (settled, added) = offset(delta, *nanos);
                *self = Self::holding(*nanos - added, false);
                settled
            }
            _ => delta,
        }
    }

    pub(crate) fn held_nanos(&self) -> i64 {
        match self {
            Self::Off => 0,
            Self::Settling(nanos) => *nanos,
            Self::On(smoother) => smoother.held_nanos,
        }
    }
}
