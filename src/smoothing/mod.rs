//! The stepper's smoothing stage: a smoother that knows the tick's length, and can be switched off.
//!
//! The *debt* is the real time that has passed but hasn't been given to the game yet. It is negative
//! when the game has been given more than has passed. The public API calls it `held_back`.

mod predictor;
mod smoother;
mod tick_lock;

use core::time::Duration;

pub use smoother::Smoother;

use crate::time::exact::offset;

#[derive(Clone, Debug)]
pub(crate) enum Smoothing {
    Off,
    /// Switched off, with a debt of this many nanoseconds, which the next frames repay.
    Settling(i64),
    On(Smoother),
}

impl Smoothing {
    pub(crate) fn new(on: bool) -> Self {
        Self::with_debt(0, on)
    }

    fn with_debt(nanos: i64, on: bool) -> Self {
        match (on, nanos) {
            (true, _) => Self::On(Smoother::with_debt(nanos)),
            (false, 0) => Self::Off,
            (false, _) => Self::Settling(nanos),
        }
    }

    pub(crate) fn switch(&mut self, on: bool) {
        if on != self.is_on() {
            *self = Self::with_debt(self.debt_nanos(), on);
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

    /// `tick_nanos` is a tick's length in real time, or infinite if ticks have no fixed length.
    #[inline]
    pub(crate) fn apply(&mut self, delta: Duration, tick_nanos: f64) -> Duration {
        match self {
            Self::On(smoother) => smoother.smooth_for_ticks(delta, tick_nanos),
            Self::Settling(nanos) if !delta.is_zero() => {
                let (settled, added) = offset(delta, *nanos);
                *self = Self::with_debt(*nanos - added, false);
                settled
            }
            _ => delta,
        }
    }

    /// The debt.
    pub(crate) fn debt_nanos(&self) -> i64 {
        match self {
            Self::Off => 0,
            Self::Settling(nanos) => *nanos,
            Self::On(smoother) => smoother.debt_nanos,
        }
    }
}
