//! Steps that all bodies take together.

use core::time::Duration;

use super::{Cutter, Remainder};
use crate::error::Error;
use crate::step_rules::Movement;
use crate::ticks::Tick;
use crate::time::exact::duration;

/// Cuts a tick into steps that all bodies take together. [`Tick::steps`](crate::Tick::steps) makes
/// one. Each step is as short as the fastest body needs, so for a few fast bodies among many slow
/// ones, use [`BodySteps`](crate::BodySteps) instead.
///
/// `Steps` is not an `Iterator`, because each step's length depends on what the step before did to
/// the bodies. It borrows nothing, so your loop is free to change the bodies.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{Motion, Stepper};
///
/// let tick = Stepper::variable().preview(Duration::from_secs(1)).next_tick().unwrap();
/// let ball = Motion::from_speed_squared(2.0 * 2.0, 1.0); // two radii a second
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

impl Tick {
    /// Starts cutting the tick into steps that all bodies share. Each call starts afresh. To give
    /// each body its own steps, use [`BodySteps`](crate::BodySteps).
    #[inline]
    pub fn steps(self) -> Steps {
        let cutter = Cutter::new(self);
        Steps { cutter, remainder: cutter.whole_tick() }
    }
}

impl Steps {
    /// The next step, short enough that none of `bodies` moves more than
    /// [`max_movement`](crate::Builder::max_movement) plus its [clearance](crate::Body::clearance).
    /// Once the tick is used up, it returns `None` without reading the bodies. Needs the `std` or the
    /// `libm` feature.
    ///
    /// # Errors
    ///
    /// A broken body gives one of the errors of [`Movement::limit`], and too short a step gives
    /// [`Error::NoProgress`], as in [`next_within`](Self::next_within). An error takes no time, so
    /// you can mend the body and call again.
    #[cfg(any(feature = "std", feature = "libm"))]
    #[inline]
    pub fn next_for(
        &mut self,
        bodies: impl IntoIterator<Item: super::Body>,
    ) -> Result<Option<Step>, Error> {
        self.next(|movement| movement.limit(bodies))
    }

    /// Like [`next_for`](Self::next_for), for bodies whose velocities and radii are kept in separate
    /// slices. [`Movement::limit_columns`] describes the slices.
    ///
    /// # Errors
    ///
    /// It gives the errors of [`Movement::limit_columns`], and [`Error::NoProgress`]. An error takes
    /// no time.
    #[cfg(any(feature = "std", feature = "libm"))]
    #[inline]
    pub fn next_for_columns<T: super::columns::Float, const AXES: usize>(
        &mut self,
        velocities: [&[T]; AXES],
        radii: &[T],
    ) -> Result<Option<Step>, Error> {
        self.next(|movement| movement.limit_columns(velocities, radii))
    }

    /// The next step, at most `max_secs` long, for a game that works out its own limit. It returns
    /// `None` once the tick is used up.
    ///
    /// The limit is first raised to [`min_step`](crate::Builder::min_step) or lowered to
    /// [`max_step`](crate::Builder::max_step), if it is outside them. A step that would leave under
    /// 1 ns of the tick takes that part too.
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
            end_nanos: self.cutter.start_nanos(self.remainder),
        }))
    }
}

/// One step that all bodies take together. Move them by its [`dt`](Self::dt), and then test them
/// for overlaps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    dt: f64,
    too_coarse: bool,
    end_nanos: u128,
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
    /// [`Tick::end`](crate::Tick::end).
    #[inline]
    #[must_use]
    pub fn end(self) -> Duration {
        duration(self.end_nanos)
    }

    /// Whether [`min_step`](crate::Builder::min_step) made this step longer than is safe, so that
    /// a body may move too far in it.
    #[inline]
    #[must_use]
    pub const fn too_coarse(self) -> bool {
        self.too_coarse
    }
}
