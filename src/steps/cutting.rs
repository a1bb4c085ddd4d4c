//! The arithmetic that turns a stepper's step settings into step lengths.
//!
//! Shared steps and steps for each body both use it, so they follow the same rules. In both,
//! `safe_secs` is the longest step in which no body moves too far.

use crate::error::Error;
use crate::step_rules::{MOST_STEPS, Movement, StepRules};
use crate::ticks::{Tick, TickBounds};

/// If a step would leave less of the tick than this, the step takes that part too.
const SHORTEST_REMAINDER_SECS: f64 = 1e-9;
/// A step that stops short of a partial tick's end by this fraction of a whole tick, or less, has
/// missed the end only through rounding.
const ROUNDING_FRACTION: f64 = 1e-14;

/// Cuts steps from one tick. The caller keeps the [`Remainder`], so that each body can have its own.
///
/// A partial tick is cut as if it were whole, and stops early. Its steps are therefore the same as
/// those that the whole tick will take, except for the last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cutter {
    rules: StepRules,
    bounds: TickBounds,
    /// What the steps add up to, in seconds. In a partial tick it is less than `bounds.whole_secs`.
    length: f64,
}

/// The part of a tick that steps have not covered yet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Remainder {
    /// The seconds to the end of the whole tick, or 0 once the last step has been cut.
    secs: f64,
    /// The error that subtracting steps has left in `secs`. The next subtraction corrects for it,
    /// as it could otherwise grow into an extra step.
    rounding: f64,
    /// How many of the `min_steps` equal steps are still to come. It is 0 once a step has had
    /// another length.
    equal_steps: u32,
}

impl Remainder {
    pub(crate) const EMPTY: Self = Self { secs: 0.0, rounding: 0.0, equal_steps: 0 };

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.secs <= 0.0
    }
}

impl Cutter {
    #[inline]
    pub(crate) fn new(tick: Tick) -> Self {
        Self { rules: tick.rules(), bounds: tick.bounds(), length: tick.dt() }
    }

    #[inline]
    pub(crate) fn movement(&self) -> Movement {
        self.rules.movement
    }

    #[inline]
    pub(crate) fn whole_tick(&self) -> Remainder {
        Remainder { secs: self.bounds.whole_secs, rounding: 0.0, equal_steps: self.rules.min_steps }
    }

    /// Refuses a step so short that the tick would need over [`MOST_STEPS`] of them. `index` is the
    /// body that needs the step, if that is known.
    #[inline]
    pub(crate) fn check_progress(&self, safe_secs: f64, index: Option<usize>) -> Result<(), Error> {
        let (limit, tick) = (self.limit(safe_secs), self.bounds.whole_secs);
        if limit < tick / f64::from(MOST_STEPS) {
            return Err(Error::NoProgress { limit, tick, index });
        }
        Ok(())
    }

    /// Takes one step from `remainder`, and returns the step's length in seconds. `safe_secs` must
    /// have passed [`check_progress`](Self::check_progress).
    #[inline]
    pub(crate) fn cut(&self, remainder: &mut Remainder, safe_secs: f64) -> f64 {
        let (limit, tick) = (self.limit(safe_secs), self.bounds.whole_secs);
        let until_end = self.length - (tick - remainder.secs);
        let dt = if self.rules.min_steps > 1 {
            self.cut_equal_step(remainder, limit)
        } else {
            self.cut_within(remainder, limit)
        };
        let is_partial = self.length < tick;
        if is_partial && until_end <= dt + ROUNDING_FRACTION * tick {
            *remainder = Remainder::EMPTY;
            return dt.min(until_end);
        }
        dt
    }

    /// Whether `min_step` is what let a body move for `dt` seconds, when that is longer than is safe.
    #[inline]
    pub(crate) fn is_too_coarse(&self, safe_secs: f64, dt: f64) -> bool {
        safe_secs < self.rules.min_step && safe_secs < dt
    }

    /// The game time at which `remainder` starts, which is where the step before it ended.
    #[inline]
    pub(crate) fn start_nanos(&self, remainder: Remainder) -> u128 {
        if remainder.is_empty() {
            self.bounds.end_nanos
        } else {
            self.bounds.nanos_after(self.bounds.whole_secs - remainder.secs)
        }
    }

    /// Keeps `safe_secs` within `min_step` and `max_step`. It is never NaN, so plain comparisons do,
    /// and they are quicker than `f64::max` and `f64::min`.
    #[inline]
    fn limit(&self, safe_secs: f64) -> f64 {
        let StepRules { min_step, max_step, .. } = self.rules;
        let at_least_min = if safe_secs > min_step { safe_secs } else { min_step };
        if at_least_min < max_step { at_least_min } else { max_step }
    }

    /// Divides the whole tick, as dividing the remainder would give each step different bits.
    fn cut_equal_step(&self, remainder: &mut Remainder, limit: f64) -> f64 {
        let dt = self.bounds.whole_secs / f64::from(self.rules.min_steps);
        if remainder.equal_steps == 0 || dt > limit + SHORTEST_REMAINDER_SECS {
            remainder.equal_steps = 0;
            return self.cut_within(remainder, limit.min(dt));
        }
        remainder.equal_steps -= 1;
        remainder.secs = dt * f64::from(remainder.equal_steps);
        dt
    }

    #[inline]
    fn cut_within(&self, remainder: &mut Remainder, limit: f64) -> f64 {
        let to_cover = remainder.secs - SHORTEST_REMAINDER_SECS;
        if to_cover <= limit {
            return core::mem::take(&mut remainder.secs);
        }
        let dt = if self.rules.even { remainder.secs / round_up(to_cover / limit) } else { limit };
        // Kahan's summation.
        let taken = dt - remainder.rounding;
        let rest = remainder.secs - taken;
        remainder.rounding = (remainder.secs - rest) - taken;
        remainder.secs = rest;
        dt
    }
}

/// What only steps for each body need: bodies that are at different points of the tick.
#[cfg(all(feature = "alloc", any(feature = "std", feature = "libm")))]
impl Cutter {
    #[inline]
    pub(crate) fn bounds(&self) -> TickBounds {
        self.bounds
    }

    /// The seconds from the tick's start to the start of `remainder`.
    #[inline]
    pub(crate) fn secs_before(&self, remainder: Remainder) -> f64 {
        if remainder.is_empty() { self.length } else { self.bounds.whole_secs - remainder.secs }
    }

    /// The part of the tick after the game time `nanos`, which must not be before the tick's start.
    pub(crate) fn remainder_after(&self, nanos: u128) -> Remainder {
        if nanos >= self.bounds.end_nanos {
            return Remainder::EMPTY;
        }
        let before = crate::time::exact::duration(nanos - self.bounds.start_nanos).as_secs_f64();
        Remainder { secs: self.bounds.whole_secs - before.min(self.length), ..Remainder::EMPTY }
    }
}

/// Stands in for `f64::ceil`, which needs `std`. [`MOST_STEPS`] keeps `steps` within a `u32`.
#[inline]
fn round_up(steps: f64) -> f64 {
    let whole = f64::from(steps as u32);
    if whole < steps { whole + 1.0 } else { whole }
}
