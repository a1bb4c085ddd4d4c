//! Cutting one tick into steps.

use core::time::Duration;

use super::{Movement, TickBounds};
use crate::error::Error;
use crate::time::Uncompared;
use crate::time::exact::duration;

/// A remainder shorter than this joins the step before it.
const SLIVER_SECS: f64 = 1e-9;
/// The most steps in a tick: 2²⁴, so that even an `f32` sum feels each one.
pub(crate) const MOST_STEPS: u32 = 1 << 24;
/// A part of a tick that is only the rounding of its steps.
const DUST: f64 = 1e-14;

/// A stepper's step settings, with times in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StepRules {
    pub(crate) movement: Movement,
    pub(crate) min_step: f64,
    pub(crate) max_step: f64,
    pub(crate) even: bool,
    pub(crate) min_steps: u32,
}

/// What is left of one tick, handed out a step at a time. From [`Tick::steps`](crate::Tick::steps).
///
/// It is not an `Iterator`, because each step's length depends on what the one before did to the
/// bodies. It borrows nothing, so the loop is free to change them.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{Motion, Stepper};
///
/// let tick = Stepper::variable().preview(Duration::from_secs(1)).next_tick().unwrap();
/// let ball = Motion::new(2.0 * 2.0, 1.0); // two radii a second
///
/// let mut steps = tick.steps();
/// let mut count = 0;
/// while let Some(step) = steps.next_for([ball])? {
///     assert_eq!(step.dt(), 0.125); // a quarter of a radius
///     count += 1;
/// }
/// assert_eq!(count, 8);
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "call `next_for` or `next_within` until it gives `None`"]
pub struct Steps {
    rules: StepRules,
    bounds: TickBounds,
    /// Where the steps end: short of the whole bounds in a partial tick.
    length: f64,
    /// What is left of the whole bounds.
    left: f64,
    /// What rounding has taken from `left`. Unchecked, it would grow into an extra step.
    rounding: f64,
    /// How many of the `min_steps` equal shares are left. It is 0 once a body has needed less.
    shares_left: u32,
}

impl Steps {
    #[inline]
    pub(crate) fn new(length: f64, bounds: TickBounds, rules: StepRules) -> Self {
        let (left, shares_left) = (bounds.whole_secs, rules.min_steps);
        Self { rules, bounds, length, left, rounding: 0.0, shares_left }
    }

    /// The next step, short enough that none of `bodies` moves more than
    /// [`max_movement`](crate::Builder::max_movement) plus its [clearance](crate::Body::clearance).
    /// Gives `None`, without reading them, once the tick is used up. Needs the `std` or the `libm` feature.
    ///
    /// # Errors
    ///
    /// Those of [`Movement::limit`], and [`Error::NoProgress`] as for
    /// [`next_within`](Self::next_within). An error takes no time: mend the body and ask again.
    #[cfg(any(feature = "std", feature = "libm"))]
    #[inline]
    pub fn next_for(
        &mut self,
        bodies: impl IntoIterator<Item: super::Body>,
    ) -> Result<Option<Step>, Error> {
        self.next(|movement| movement.limit(bodies))
    }

    /// [`next_for`](Self::next_for) for bodies kept in columns: see [`Movement::limit_columns`].
    ///
    /// # Errors
    ///
    /// Those of [`Movement::limit_columns`], and [`Error::NoProgress`]. An error takes no time.
    #[cfg(any(feature = "std", feature = "libm"))]
    #[inline]
    pub fn next_for_columns<T: super::columns::Float, const AXES: usize>(
        &mut self,
        velocities: [&[T]; AXES],
        radii: &[T],
    ) -> Result<Option<Step>, Error> {
        self.next(|movement| movement.limit_columns(velocities, radii))
    }

    /// The next step, at most `max_secs` long, for a game that works out its own limit. Gives
    /// `None` once the tick is used up.
    ///
    /// The limit is first kept within [`min_step`](crate::Builder::min_step) and
    /// [`max_step`](crate::Builder::max_step). A remainder under 1 ns joins the step before it.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let tick = steadystep::Stepper::variable().preview(Duration::from_secs(1)).next_tick().unwrap();
    /// let mut steps = tick.steps(); // of a 1 s tick
    /// let mut lengths = Vec::new();
    /// while let Some(step) = steps.next_within(0.375)? {
    ///     lengths.push(step.dt());
    /// }
    /// assert_eq!(lengths, [0.375, 0.375, 0.25]);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::StepLimit`] if `max_secs` is NaN or negative. [`Error::NoProgress`] if the limit
    /// is under 2⁻²⁴ of the tick, which keeps a tick to about 17 million steps.
    #[inline]
    pub fn next_within(&mut self, max_secs: f64) -> Result<Option<Step>, Error> {
        self.next(|_| {
            if max_secs >= 0.0 { Ok(max_secs) } else { Err(Error::StepLimit { value: max_secs }) }
        })
    }

    #[inline]
    fn next(
        &mut self,
        safe_secs: impl FnOnce(Movement) -> Result<f64, Error>,
    ) -> Result<Option<Step>, Error> {
        if self.left <= 0.0 {
            return Ok(None);
        }
        let safe = safe_secs(self.rules.movement)?;
        let limit = safe.max(self.rules.min_step).min(self.rules.max_step);
        let tick = self.bounds.whole_secs;
        if limit < tick / f64::from(MOST_STEPS) {
            return Err(Error::NoProgress { limit, tick });
        }
        let until_end = self.length - (tick - self.left);
        let mut dt =
            if self.rules.min_steps > 1 { self.take_share(limit) } else { self.take(limit) };
        if self.length < tick && until_end <= dt + DUST * tick {
            (dt, self.left) = (dt.min(until_end), 0.0);
        }
        let end_nanos = if self.left > 0.0 {
            self.bounds.nanos_after(tick - self.left)
        } else {
            self.bounds.end_nanos
        };
        let too_coarse = safe < limit && safe < dt;
        Ok(Some(Step { dt, too_coarse, end_nanos: Uncompared(end_nanos) }))
    }

    /// Each share is the same bits, which dividing what is left would not give.
    fn take_share(&mut self, limit: f64) -> f64 {
        let share = self.bounds.whole_secs / f64::from(self.rules.min_steps);
        if self.shares_left == 0 || share > limit + SLIVER_SECS {
            self.shares_left = 0;
            return self.take(limit.min(share));
        }
        self.shares_left -= 1;
        self.left = share * f64::from(self.shares_left);
        share
    }

    #[inline]
    fn take(&mut self, limit: f64) -> f64 {
        let to_cover = self.left - SLIVER_SECS;
        if to_cover <= limit {
            return core::mem::take(&mut self.left);
        }
        let dt = if self.rules.even { self.left / round_up(to_cover / limit) } else { limit };
        // Kahan's summation.
        let taken = dt - self.rounding;
        let rest = self.left - taken;
        self.rounding = (self.left - rest) - taken;
        self.left = rest;
        dt
    }
}

/// `f64::ceil` needs `std`. The no-progress guard keeps a count of steps within a `u32`.
#[inline]
fn round_up(steps: f64) -> f64 {
    let whole = f64::from(steps as u32);
    if whole < steps { whole + 1.0 } else { whole }
}

/// One slice of a tick: advance the simulation by its [`dt`](Self::dt).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    dt: f64,
    too_coarse: bool,
    end_nanos: Uncompared<u128>,
}

impl Step {
    /// The step's length in seconds, always above 0.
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

    /// The game time at which the step ends, to the nearest nanosecond. A tick's last step ends at
    /// [`Tick::end`](crate::Tick::end). `==` doesn't compare it.
    #[inline]
    #[must_use]
    pub fn end(self) -> Duration {
        duration(self.end_nanos.0)
    }

    /// Whether [`min_step`](crate::Builder::min_step) made this step longer than is safe, so that
    /// a body may move too far in it.
    #[inline]
    #[must_use]
    pub const fn too_coarse(self) -> bool {
        self.too_coarse
    }
}
