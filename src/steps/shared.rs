//! Steps that all bodies take together.

use core::mem::take;
use core::time::Duration;

use super::plan::{Plan, ShortestStep};
use super::{Cutter, Remainder};
use crate::error::Error;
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
    /// The part of the tick that follows the latest step.
    remainder: Remainder,
    /// The latest step, and the remainder that it was taken from. A contact takes it again.
    latest: (Plan, Remainder),
    /// How many steps before the latest were shortened by a contact.
    contacts: u16,
    latest_was_shortened: bool,
}

impl Tick {
    /// Starts cutting the tick into steps that all bodies share. Each call starts afresh. To give
    /// each body its own steps, use [`BodySteps`](crate::BodySteps).
    #[inline]
    pub fn steps(self) -> Steps {
        let cutter = Cutter::new(self);
        let latest = (Plan::NONE, Remainder::EMPTY);
        Steps {
            cutter,
            remainder: cutter.whole_tick(),
            latest,
            contacts: 0,
            latest_was_shortened: false,
        }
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
    /// A broken body gives one of the errors of [`Movement::limit`](crate::Movement::limit). A body
    /// that needs steps under 100 ns gives [`Error::TooFast`], unless you have set
    /// [`min_step`](crate::Builder::min_step). A step under 2⁻²⁴ of the tick gives
    /// [`Error::NoProgress`]. An error takes no time, so you can mend the body and call again.
    #[cfg(any(feature = "std", feature = "libm"))]
    #[inline]
    pub fn next_for(
        &mut self,
        bodies: impl IntoIterator<Item: super::Body>,
    ) -> Result<Option<Step>, Error> {
        self.next(|cutter| {
            let need = cutter.movement().need(bodies)?;
            cutter.check_need(need.secs, need.body).map(|()| need.secs)
        })
    }

    /// Like [`next_for`](Self::next_for), for bodies whose velocities and radii are kept in separate
    /// slices. [`Movement::limit_columns`](crate::Movement::limit_columns) describes the slices.
    ///
    /// # Errors
    ///
    /// It gives the errors of [`next_for`](Self::next_for), and [`Error::ColumnLength`] if the
    /// slices' lengths differ. An error takes no time.
    #[cfg(any(feature = "std", feature = "libm"))]
    #[inline]
    pub fn next_for_columns<T: super::columns::Float, const AXES: usize>(
        &mut self,
        velocities: [&[T]; AXES],
        radii: &[T],
    ) -> Result<Option<Step>, Error> {
        self.next(|cutter| {
            let secs = cutter.movement().limit_columns(velocities, radii)?;
            if cutter.check_need(secs, 0).is_ok() {
                return Ok(secs);
            }
            // Only going body by body can name the body that is too fast.
            let need = cutter.movement().need_of_rows(velocities, radii)?;
            cutter.check_need(need.secs, need.body).map(|()| need.secs)
        })
    }

    /// The next step, at most `max_secs` long, for a game that works out its own limit. It returns
    /// `None` once the tick is used up.
    ///
    /// The limit is lowered to [`max_step`](crate::Builder::max_step), and raised to
    /// [`min_step`](crate::Builder::min_step) if you have set one. A step that would leave under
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
        self.next(|cutter| {
            if max_secs >= 0.0 {
                cutter.check_progress(max_secs, None).map(|()| max_secs)
            } else {
                Err(Error::StepLimit { value: max_secs })
            }
        })
    }

    /// Shortens `step` to end at the moment when two shapes meet, and returns whether they do. Your
    /// own overlap test then finds the hit where it really happens, and the rest of the tick is still
    /// to come.
    ///
    /// `gap(dt)` is your overlap test as a number, `dt` seconds into the step: above zero when the
    /// shapes are apart, and the farther below zero the more they overlap. Any unit will do, and so
    /// will a squared distance. Before you move anything, call this once for each pair of convex
    /// shapes that could meet. Each call searches only what is left of the step, so the earliest
    /// contact wins.
    ///
    /// ```
    /// use steadystep::{Rate, Stepper};
    ///
    /// let (mut x, mut velocity, radius, wall) = (0.0, 900.0_f64, 0.003, 9.003);
    /// let mut steps = Stepper::fixed(Rate::hz(50)?).tick_at(0).unwrap().steps();
    /// while let Some(mut step) = steps.next_within(f64::INFINITY)? {
    ///     steps.end_at_contact(&mut step, |dt| (wall - (x + velocity * dt)).abs() - radius);
    ///     x += velocity * step.dt();
    ///     if (wall - x).abs() < radius {
    ///         velocity = -velocity.abs();
    ///     }
    /// }
    /// assert!(x.abs() < 1e-5); // 9 m to the wall and 9 m back, in two steps
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// # What you can count on
    ///
    /// - The step ends within a nanosecond of the first moment at which the gap is below zero, and
    ///   the gap at its new [`dt`](Step::dt) is below zero. `min_step` does not apply.
    /// - A graze, where the gap dips below zero and comes back, is found if the gap is convex over
    ///   the step. That is so for convex shapes that move in straight lines at a steady speed, so they
    ///   may take a whole tick as one step. Bodies that spin or accelerate hard still need the steps
    ///   that [`next_for`](Self::next_for) gives.
    /// - A gap that starts below zero ends the step once it is twice as deep, and the call returns
    ///   `false`. So balls that touch by a rounding error can't pass through each other. Leave out a
    ///   pair that is meant to pass through, once its hit has been counted.
    /// - A resting contact, which is pressed rather than struck, leaves the step as it is and returns
    ///   `false`. Its gap closes at no more than about half of its mean rate over the rest of the
    ///   step. Under a gravity of `g`, that is a bounce slower than about `g * dt / 2`. If the gap
    ///   stops closing sooner, as for a box on the very end of a tile, the mean is taken up to there.
    /// - Contacts add at most 4,096 steps to a tick. After 3,072 of them, no contact makes a step
    ///   shorter than 1/1,024 of the tick. A step that has to pass a contact is
    ///   [`too_coarse`](Step::too_coarse), and the call returns `false`.
    /// - A NaN gap is no contact. A pair that is far apart costs three calls of `gap`, and a contact
    ///   costs 35 to 70. The search uses only `+ - * /`, so its bits are the same on every machine.
    /// - A [partial tick](crate::Stepper::partial_tick) finds the same contacts as the whole tick. To
    ///   do so, it may call `gap` for a moment after its own end.
    ///
    /// `step` must be the latest step from this `Steps`. With any other, nothing changes and the call
    /// returns `false`.
    #[inline]
    pub fn end_at_contact(&mut self, step: &mut Step, gap: impl FnMut(f64) -> f64) -> bool {
        let (latest, start) = self.latest;
        let shortest = ShortestStep::after(self.contacts, self.cutter.whole_secs(), 0.0);
        let Some((plan, is_hit)) = latest.ended_at_contact(shortest, gap) else { return false };
        if start.is_empty() || *step != self.cut(latest, start).0 {
            return false;
        }
        self.latest_was_shortened |= plan.secs < latest.secs;
        *step = self.take(plan, start);
        is_hit && step.dt == plan.secs
    }

    #[inline]
    fn next(
        &mut self,
        find_safe_secs: impl FnOnce(&Cutter) -> Result<f64, Error>,
    ) -> Result<Option<Step>, Error> {
        if self.remainder.is_empty() {
            self.latest = (Plan::NONE, Remainder::EMPTY);
            return Ok(None);
        }
        let plan = self.cutter.plan(self.remainder, find_safe_secs(&self.cutter)?);
        self.contacts = self.contacts.saturating_add(take(&mut self.latest_was_shortened).into());
        Ok(Some(self.take(plan, self.remainder)))
    }

    #[inline]
    fn take(&mut self, plan: Plan, start: Remainder) -> Step {
        let (step, remainder) = self.cut(plan, start);
        (self.latest, self.remainder) = ((plan, start), remainder);
        step
    }

    /// The step that `plan` takes from `remainder`, and what it leaves.
    #[inline]
    fn cut(&self, plan: Plan, mut remainder: Remainder) -> (Step, Remainder) {
        let dt = self.cutter.take(&mut remainder, plan);
        let end_nanos = self.cutter.start_nanos(remainder);
        (Step { dt, too_coarse: plan.is_too_coarse(dt), end_nanos }, remainder)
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

    /// Whether this step is longer than is safe. Either [`min_step`](crate::Builder::min_step) lets a
    /// body move too far in it, or the tick has had thousands of [contacts](Steps::end_at_contact) and
    /// the step passes one.
    #[inline]
    #[must_use]
    pub const fn too_coarse(self) -> bool {
        self.too_coarse
    }
}
