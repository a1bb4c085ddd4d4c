//! One tick of game time.

use core::time::Duration;

use super::TickBounds;
use crate::step_rules::StepRules;
use crate::time::exact::duration;

/// One update's worth of game time, from [`Stepper::next_tick`](crate::Stepper::next_tick).
///
/// Advance the game by its [`dt`](Self::dt), or cut it into [`steps`](Self::steps). Two ticks are
/// equal if their numbers, places in time and step settings are.
#[derive(Clone, Copy, Debug)]
pub struct Tick {
    number: u64,
    dt: f64,
    rules: StepRules,
    bounds: TickBounds,
}

impl Tick {
    #[inline]
    pub(crate) fn new(number: u64, bounds: TickBounds, rules: StepRules) -> Self {
        Self { number, dt: bounds.whole_secs, rules, bounds }
    }

    pub(crate) fn cut_short(self, dt: f64) -> Self {
        Self { dt, ..self }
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

    /// The game time at which the tick starts, which is where the one before ended. It is worked
    /// out exactly and then rounded to the nearest nanosecond, so it never drifts.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// let mut ahead = stepper.preview(Duration::from_secs(1));
    /// let last = std::iter::from_fn(|| ahead.next_tick()).last().unwrap();
    /// assert_eq!(last.start(), Duration::from_nanos(983_333_333));
    /// assert_eq!(last.end(), Duration::from_secs(1));
    /// ```
    #[inline]
    #[must_use]
    pub fn start(self) -> Duration {
        duration(self.bounds.start_nanos)
    }

    /// The game time at which the tick ends. The last tick's is
    /// [`simulated`](crate::Stepper::simulated).
    #[inline]
    #[must_use]
    pub fn end(self) -> Duration {
        duration(self.bounds.end_nanos)
    }

    #[inline]
    pub(crate) fn bounds(self) -> TickBounds {
        self.bounds
    }

    #[inline]
    pub(crate) fn rules(self) -> StepRules {
        self.rules
    }
}

impl PartialEq for Tick {
    fn eq(&self, other: &Self) -> bool {
        let seen = |tick: &Self| (tick.number, tick.dt, tick.start(), tick.end(), tick.rules);
        seen(self) == seen(other)
    }
}
