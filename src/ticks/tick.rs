//! One tick of game time.

use crate::steps::{StepRules, Steps};

/// One update's worth of game time, from [`Stepper::next_tick`](crate::Stepper::next_tick).
///
/// Advance the game by its [`dt`](Self::dt), or cut it into [`steps`](Self::steps).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    number: u64,
    dt: f64,
    rules: StepRules,
}

impl Tick {
    #[inline]
    pub(crate) fn new(number: u64, dt: f64, rules: StepRules) -> Self {
        Self { number, dt, rules }
    }

    /// The tick's length in seconds, always above 0. When fixed, it is the same at any time scale.
    #[inline]
    #[must_use]
    pub const fn dt(self) -> f64 {
        self.dt
    }

    /// [`dt`](Self::dt) as an `f32`.
    #[inline]
    #[must_use]
    pub const fn dt_f32(self) -> f32 {
        self.dt as f32
    }

    /// How many ticks came before this one.
    #[inline]
    #[must_use]
    pub const fn number(self) -> u64 {
        self.number
    }

    /// Starts cutting the whole tick into steps. Each call is an independent cut, so bullets can
    /// take a thousand steps while the crowd takes one.
    #[inline]
    pub fn steps(self) -> Steps {
        Steps::new(self.dt, self.rules)
    }
}
