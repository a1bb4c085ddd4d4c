//! The arithmetic that turns a stepper's step settings into step lengths.
//!
//! Throughout, `safe_secs` is the longest step in which no body moves too far.

use crate::error::Error;
use crate::ticks::{MOST_STEPS, StepRules, Tick, TickBounds};

/// The shortest step that a body may need when there is no `min_step`. It is just under 100 ns, so
/// that a rounding error can't refuse a body that needs exactly 100 ns.
#[cfg(any(feature = "std", feature = "libm"))]
const SHORTEST_NEED_SECS: f64 = 0.999_999e-7;
/// If a step would leave less of the tick than this, the step takes that part too.
const SHORTEST_REMAINDER_SECS: f64 = 1e-9;
/// A step that stops short of a partial tick's end by this fraction of a whole tick, or less, has
/// missed the end only through rounding.
const ROUNDING_FRACTION: f64 = 1e-14;

/// Cuts steps from one tick. The caller keeps the [`Remainder`], so that a contact can cut a
/// step again.
///
/// A partial tick is cut as if it were whole, and stops early. Its steps are therefore the same as
/// those that the whole tick will take, except for the last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cutter {
    rules: StepRules,
    bounds: TickBounds,
    /// What the steps add up to, in seconds. In a partial tick it is less than `bounds.whole_secs`.
    length: f64,
    /// The length of each of the `min_steps` equal steps. Dividing the remainder instead of the whole
    /// tick would give each step different bits.
    equal_secs: f64,
}

/// The part of a tick that steps have not covered yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Remainder {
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
    const EMPTY: Self = Self { secs: 0.0, rounding: 0.0, equal_steps: 0 };

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.secs <= 0.0
    }

    #[inline]
    pub(super) fn secs(self) -> f64 {
        self.secs
    }
}

/// A step that has been worked out as the whole tick would take it. A contact can still shorten it,
/// and a partial tick may end before it does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) secs: f64,
    /// How far into the step a body moves too far or passes a contact. It is usually infinite.
    pub(super) coarse_after: f64,
}

impl Cutter {
    #[inline]
    pub(super) fn new(tick: Tick) -> Self {
        let (rules, bounds) = (tick.rules(), tick.bounds());
        let equal_secs = bounds.whole_secs / f64::from(rules.min_steps);
        Self { rules, bounds, length: tick.dt(), equal_secs }
    }

    #[cfg(any(feature = "std", feature = "libm"))]
    #[inline]
    pub(super) fn movement(&self) -> crate::ticks::Movement {
        self.rules.movement
    }

    #[inline]
    pub(super) fn whole_tick(&self) -> Remainder {
        Remainder { secs: self.bounds.whole_secs, rounding: 0.0, equal_steps: self.rules.min_steps }
    }

    /// Refuses a body that needs steps under 100 ns, unless the game has set a `min_step`.
    #[cfg(any(feature = "std", feature = "libm"))]
    #[inline]
    pub(super) fn check_need(&self, safe_secs: f64, index: usize) -> Result<(), Error> {
        if safe_secs < SHORTEST_NEED_SECS && self.rules.min_step == 0.0 {
            return Err(Error::TooFast { index, limit: safe_secs });
        }
        // If `max_step` is what makes the step too short, no body is to blame.
        self.check_progress(safe_secs, (safe_secs < self.rules.max_step).then_some(index))
    }

    /// Refuses a step so short that the tick would need over [`MOST_STEPS`] of them. `index` is the
    /// body that needs the step, if that is known.
    #[inline]
    pub(super) fn check_progress(&self, safe_secs: f64, index: Option<usize>) -> Result<(), Error> {
        let (limit, tick) = (self.limit(safe_secs), self.bounds.whole_secs);
        if limit < tick / f64::from(MOST_STEPS) {
            return Err(Error::NoProgress { limit, tick, index });
        }
        Ok(())
    }

    /// Works out the next step of `remainder`. `safe_secs` must have passed
    /// [`check_progress`](Self::check_progress).
    #[inline]
    pub(super) fn plan(&self, remainder: Remainder, safe_secs: f64) -> Plan {
        let limit = self.limit(safe_secs);
        let secs =
            if remainder.equal_steps > 0 && self.equal_secs <= limit + SHORTEST_REMAINDER_SECS {
                self.equal_secs
            } else {
                self.secs_within(
                    remainder,
                    if limit < self.equal_secs { limit } else { self.equal_secs },
                )
            };
        let coarse_after = if safe_secs < self.rules.min_step { safe_secs } else { f64::INFINITY };
        Plan { secs, coarse_after }
    }

    /// Takes a planned step from `remainder`, and returns the step's length in seconds.
    #[inline]
    pub(super) fn take(&self, remainder: &mut Remainder, Plan { secs: dt, .. }: Plan) -> f64 {
        let tick = self.bounds.whole_secs;
        let until_end = self.length - (tick - remainder.secs);
        let is_partial = self.length < tick;
        if is_partial && until_end <= dt + ROUNDING_FRACTION * tick {
            *remainder = Remainder::EMPTY;
            return dt.min(until_end);
        }
        if remainder.equal_steps > 0 && dt == self.equal_secs {
            remainder.equal_steps -= 1;
            remainder.secs = dt * f64::from(remainder.equal_steps);
        } else if dt >= remainder.secs {
            *remainder = Remainder::EMPTY;
        } else {
            // Kahan's summation.
            let taken = dt - remainder.rounding;
            let secs = remainder.secs - taken;
            *remainder =
                Remainder { secs, rounding: (remainder.secs - secs) - taken, equal_steps: 0 };
        }
        dt
    }

    /// The game time at which `remainder` starts, which is where the step before it ended.
    #[inline]
    pub(super) fn start_nanos(&self, remainder: Remainder) -> u128 {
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

    #[inline]
    fn secs_within(&self, remainder: Remainder, limit: f64) -> f64 {
        let to_cover = remainder.secs - SHORTEST_REMAINDER_SECS;
        if to_cover <= limit {
            remainder.secs
        } else if self.rules.even {
            remainder.secs / round_up(to_cover / limit)
        } else {
            limit
        }
    }
}

/// Stands in for `f64::ceil`, which needs `std`. [`MOST_STEPS`] keeps `steps` within a `u32`.
#[inline]
fn round_up(steps: f64) -> f64 {
    let whole = f64::from(steps as u32);
    if whole < steps { whole + 1.0 } else { whole }
}
