//! Cuts a tick into steps that are short enough for the bodies that move in it.

mod body;
#[cfg(any(feature = "std", feature = "libm"))]
mod columns;
mod contacts;
mod crossing;
mod cutting;
mod gap;
mod motion;
#[cfg(any(feature = "std", feature = "libm"))]
mod peaks;
#[cfg(any(feature = "std", feature = "libm"))]
mod sample;
#[cfg(any(feature = "std", feature = "libm"))]
mod scan;
#[cfg(any(feature = "std", feature = "libm"))]
mod travel;

use core::time::Duration;

pub use body::Body;
use contacts::Contacts;
use cutting::{Cutter, Plan, Remainder};
pub use motion::Motion;

use crate::error::Error;
use crate::ticks::Tick;
use crate::time::exact::duration;

/// Cuts a tick into steps that all bodies take together. [`Tick::steps`](crate::Tick::steps) makes
/// one. Each step is as short as the fastest body needs, so for a few fast bodies among many slow
/// ones, use [`Hits`](crate::Hits) instead.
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
    /// The latest step, and the remainder that it was taken from. A contact cuts a shorter step
    /// from that same remainder.
    latest: Option<(Plan, Remainder)>,
    contacts: Contacts,
}

impl Tick {
    /// Starts cutting the tick into steps that all bodies share. Each call starts afresh.
    #[inline]
    pub fn steps(self) -> Steps {
        let cutter = Cutter::new(self);
        let remainder = cutter.whole_tick();
        Steps { cutter, remainder, latest: None, contacts: Contacts::new(remainder.secs()) }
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
    /// A body with an invalid number gives one of the errors of
    /// [`Movement::limit`](crate::Movement::limit). A body that needs steps under 100 ns gives
    /// [`Error::TooFast`], unless you have set [`min_step`](crate::Builder::min_step). A step under
    /// 2⁻²⁴ of the tick gives [`Error::NoProgress`]. An error uses up none of the tick, so you can
    /// correct the body and call again.
    #[cfg(any(feature = "std", feature = "libm"))]
    #[inline]
    pub fn next_for(
        &mut self,
        bodies: impl IntoIterator<Item: Body>,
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
    /// slices' lengths differ. An error uses up none of the tick.
    #[cfg(any(feature = "std", feature = "libm"))]
    #[inline]
    pub fn next_for_columns<T: columns::Float, const AXES: usize>(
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
    /// will a squared distance, or any other number that crosses zero, such as the distance left in a
    /// lap. Before you move anything, call this once for each pair of shapes that could meet. Each call
    /// searches only what is left of the step, so the earliest contact wins in any order of calls.
    ///
    /// This method suits a few shapes, and it needs no allocator. All bodies share each step, and
    /// the search knows nothing of their sizes. For many bodies, for a whole tile map as one shape,
    /// or for bodies that rest on each other, use [`Hits`](crate::Hits).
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
    /// # What is found
    ///
    /// - The step ends within a nanosecond of the first moment at which the gap is below zero, and
    ///   the gap at its new [`dt`](Step::dt) is below zero. `min_step` does not apply.
    /// - A graze, where the gap dips below zero and comes back, is found too. For convex shapes that
    ///   move in straight lines at a steady speed, every graze is found.
    /// - Paths may curve under drag or gravity, shapes may be hollow, and a flipper may make half a
    ///   turn in the step. The gap is sampled at the step's start, 1/64 of the way, half-way and at the
    ///   end. Then every part of the step is searched in which the gap could reach zero, if it changed
    ///   three times as fast as those samples show.
    /// - If the shapes already overlap, the step ends before the overlap gets deeper than it is now,
    ///   and the call returns `false`. So a held key can't push a player through a wall. If they come
    ///   apart for most of that time, as in a bounce, their next meeting is a contact like any other.
    /// - Once a tick has had 16 contacts, an overlap may get twice as deep in a step. Leave out a pair
    ///   that is meant to pass through once its hit has been counted, or it keeps shortening steps.
    /// - A [partial tick](crate::Stepper::partial_tick) finds the same contacts as the whole tick.
    ///
    /// # What is not found
    ///
    /// - The search can miss a brief overlap if the four samples give no sign of it. Examples are a
    ///   blade that makes most of a turn in the step, and a gap that is the least distance to many
    ///   small bricks. Call once for each brick, and give the blade's [`Motion`](crate::Motion) to
    ///   [`next_for`](Self::next_for), so that steps are shorter.
    /// - Within any 1/128 of the step, the search assumes that the gap is convex: it may fall and
    ///   then rise, but not rise and then fall.
    /// - A NaN gap is no contact.
    /// - Contacts add at most 4,096 steps to a tick. After 3,072 of them, no contact makes a step
    ///   shorter than 1/1,024 of the tick. A step that has to pass a contact is
    ///   [`too_coarse`](Step::too_coarse), and the call returns `false`.
    ///
    /// # Resting bodies
    ///
    /// A very slow contact, such as a box on a floor, doesn't always end the step. A resting body
    /// touches the floor again as soon as you have pushed it out, so its contacts would use up the
    /// tick's steps.
    ///
    /// A contact is called *gentle* if it comes early in its step, and the shapes meet so slowly
    /// that a force such as gravity does more than their speed to take them deeper. A contact is
    /// also gentle if the shapes sink by only a few rounding errors.
    ///
    /// A tick's first gentle contact is always exact. So are the next three, unless one of them
    /// comes just as far into its step as the gentle contact before it. Any other gentle contact is
    /// called *pressed*: the call returns `false`, and only limits the step to about a quarter of
    /// the tick. The shapes sink into each other for that long, so your game must push them apart.
    /// A resting body takes 5 to 16 steps a tick.
    ///
    /// Use [`Hits`](crate::Hits) if either of these matters to your game:
    ///
    /// - Gentle contacts are counted for the whole tick, and not for each pair. So while a ball is
    ///   bouncing to rest, another body's very shallow exit from a zone can be found about a
    ///   quarter of a tick late. A ball that skims along a curved wall, and would bounce over 15
    ///   times in a tick, can sink into the wall for as long.
    /// - Each step rounds an `f32` position again. Far from the origin, the extra steps of a resting
    ///   body make every body's speed less exact.
    ///
    /// # Cost
    ///
    /// A pair that is far apart costs four calls of `gap`, and a hit costs about 22, or 26 in `f32`.
    /// `gap` may be called for a moment after the step's end, but not after the end of the whole tick.
    /// The search uses only `+ - * /`, so its bits are the same on every machine.
    ///
    /// `step` must be the latest step from this `Steps`. With any other, nothing changes and the call
    /// returns `false`.
    #[inline]
    pub fn end_at_contact(&mut self, step: &mut Step, gap: impl FnMut(f64) -> f64) -> bool {
        let Some((latest, start)) = self.latest else { return false };
        let Some(ending) = self.contacts.ending(latest.secs, start.secs(), gap) else {
            return false;
        };
        if *step != self.cut(latest, start).0 {
            return false;
        }
        self.contacts.note(ending, latest.secs);
        let coarse_after = latest.coarse_after.min(ending.passes.unwrap_or(f64::INFINITY));
        *step = self.take(Plan { secs: ending.secs, coarse_after }, start);
        ending.is_hit && step.dt == ending.secs
    }

    #[inline]
    fn next(
        &mut self,
        find_safe_secs: impl FnOnce(&Cutter) -> Result<f64, Error>,
    ) -> Result<Option<Step>, Error> {
        if self.remainder.is_empty() {
            self.latest = None;
            return Ok(None);
        }
        let plan = self.cutter.plan(self.remainder, find_safe_secs(&self.cutter)?);
        self.contacts.begin_step();
        Ok(Some(self.take(plan, self.remainder)))
    }

    #[inline]
    fn take(&mut self, plan: Plan, start: Remainder) -> Step {
        let (step, remainder) = self.cut(plan, start);
        (self.latest, self.remainder) = (Some((plan, start)), remainder);
        step
    }

    /// The step that `plan` takes from `remainder`, and what it leaves.
    #[inline]
    fn cut(&self, plan: Plan, mut remainder: Remainder) -> (Step, Remainder) {
        let dt = self.cutter.take(&mut remainder, plan);
        let end_nanos = self.cutter.start_nanos(remainder);
        (Step { dt, too_coarse: plan.coarse_after < dt, end_nanos }, remainder)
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

    /// Whether this step is longer than is safe. Either [`min_step`](crate::Builder::min_step) lets
    /// a body move too far in it, or the tick has had thousands of
    /// [contacts](Steps::end_at_contact) and this step goes past a contact.
    #[inline]
    #[must_use]
    pub const fn too_coarse(self) -> bool {
        self.too_coarse
    }
}
