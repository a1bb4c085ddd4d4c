//! Steps that all bodies take together.

use core::time::Duration;

use super::{Cutter, Movement, Remainder, StepRules, TickBounds};
use crate::error::Error;
use crate::time::Uncompared;
use crate::time::exact::duration;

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
    cutter: Cutter,
    remainder: Remainder,
}

impl Steps {
    #[inline]
    pub(crate) fn new(length: f64, bounds: TickBounds, rules: StepRules) -> Self {
        let cutter = Cutter::new(length, bounds, rules);
        Self { cutter, remainder: cutter.whole_tick() }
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
        find_safe_secs: impl FnOnce(Movement) -> Result<f64, Error>,
    ) -> Result<Option<Step>, Error> {
        if self.remainder.is_empty() {
            return Ok(None);
        }
        let safe_secs = find_safe_secs(self.cutter.movement())?;
        self.cutter.check_progress(safe_secs, None)?;
        let dt = self.cutter.cut(&mut self.remainder, safe_secs);
        Ok(Some(Step {
            dt,
            too_coarse: self.cutter.is_too_coarse(safe_secs, dt),
            end_nanos: Uncompared(self.cutter.start_nanos(self.remainder)),
        }))
    }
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
