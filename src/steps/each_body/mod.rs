//! Steps for each body: every body cuts the tick for itself, and the steps are merged in time order.

mod look_ahead;
mod progress;
mod queue;
mod schedule;
mod step;

use core::time::Duration;

pub use look_ahead::LookAhead;
use schedule::Schedule;
pub use step::BodyStep;

use crate::error::Error;
use crate::steps::{Body, Cutter};
use crate::ticks::Tick;

/// Cuts a tick into steps for each body, so that a bullet takes hundreds of steps while a walker
/// takes one. Keep one `BodySteps`, and use it again for every tick.
///
/// Each step moves one body, and the steps of all bodies come in time order. Other bodies are
/// usually behind the one that has just moved. Use [`lag`](Self::lag) to see where they are by now,
/// and [`interrupt`](Self::interrupt) to bring one up to date before a hit changes it.
///
/// ```
/// use steadystep::{BodySteps, Motion, Rate, Stepper};
///
/// struct Ball { x: f64, velocity: f64 }
/// const RADIUS: f64 = 0.03;
///
/// let mut balls = [Ball { x: 0.0, velocity: 30.0 }, Ball { x: 0.2, velocity: 0.0 }];
/// let tick = Stepper::fixed(Rate::HZ_60).tick_at(0).unwrap();
///
/// let mut steps = BodySteps::new();
/// steps.begin(tick, balls.len());
/// while let Some(step) = steps.next_for(|i| Motion::from_speed(balls[i].velocity.abs(), RADIUS))? {
///     let (i, other) = (step.body(), 1 - step.body());
///     balls[i].x += balls[i].velocity * step.dt();
///
///     let gap = balls[other].x + balls[other].velocity * steps.lag(other) - balls[i].x;
///     let closing = (balls[i].velocity - balls[other].velocity) * gap > 0.0;
///     if closing && gap.abs() < 2.0 * RADIUS {
///         balls[other].x += balls[other].velocity * steps.interrupt(other);
///         (balls[i].velocity, balls[other].velocity) = (balls[other].velocity, balls[i].velocity);
///     }
/// }
/// assert!(balls[0].x < 0.15 && balls[1].x > 0.55); // the second ball set off within the tick
/// # Ok::<(), steadystep::Error>(())
/// ```
///
/// # What you can count on
///
/// - Steps come in order of their [`end`](BodyStep::end), and by index when they end together. A step
///   that `interrupt` or `spawn` adds takes its place among the steps that are still to come.
/// - A body's steps and interruptions add up to the tick.
/// - A body that nothing interrupts takes the very steps that [`Tick::steps`] would give it alone,
///   whatever else is in the world. All of the stepper's step settings apply, but
///   [clearance](Body::clearance) is not read, as it is only safe when bodies step together.
/// - The steps are the same bits on every machine.
///
/// Putting steps in order has a cost: a step that ends inside the tick costs far more than moving a
/// simple body does. So if most bodies need about as many steps as the fastest, shared
/// [`Steps`](crate::Steps) are many times quicker.
///
/// A `BodySteps` keeps at most 72 bytes for each body, and allocates only to hold more bodies than it
/// has held before. It carries nothing else from one tick to the next, so you need not save it or
/// roll it back. It needs the `std` feature, or both `alloc` and `libm`.
#[derive(Clone, Debug)]
pub struct BodySteps {
    /// `None` until the first call of `begin`.
    cutter: Option<Cutter>,
    schedule: Schedule,
}

impl BodySteps {
    /// A `BodySteps` with no tick yet. It allocates nothing until [`begin`](Self::begin).
    #[must_use]
    pub const fn new() -> Self {
        Self { cutter: None, schedule: Schedule::new() }
    }

    /// Starts on `tick`, for bodies with the indices `0..bodies`. Any steps that are left of the tick
    /// before are dropped.
    ///
    /// Each index must mean the same body until the tick is over. To remove a body sooner, mark it
    /// as dead and report it as at rest.
    ///
    /// There may be up to 16,777,216 bodies. With more, [`next_for`](Self::next_for) gives an error.
    pub fn begin(&mut self, tick: Tick, bodies: usize) {
        let cutter = Cutter::new(tick);
        self.schedule.begin(self.cutter.insert(cutter), bodies);
    }

    /// The next step, or `None` once every body has reached the end of the tick. No body moves more
    /// than [`max_movement`](crate::Builder::max_movement) between two of its own steps.
    ///
    /// `body_at` gives the body that has an index. It is called for every body at the tick's start.
    /// After that it is called only when time moves on, for the bodies that moved at the moment
    /// just finished. So a hit may change both of its bodies, and their next steps allow for that.
    ///
    /// # Errors
    ///
    /// It gives the errors of [`Steps::next_for`](crate::Steps::next_for), which name the body's index.
    /// These errors take no time, so you can mend that body and call again. Reading goes on from the
    /// mended body, and the bodies before it keep the steps that they were given.
    ///
    /// [`Error::BodyCount`] means that there are too many bodies, and lasts until the next `begin`.
    #[inline]
    pub fn next_for<B: Body>(
        &mut self,
        body_at: impl FnMut(usize) -> B,
    ) -> Result<Option<BodyStep>, Error> {
        self.next_to_contact(body_at, |_| ())
    }

    /// Like [`next_for`](Self::next_for), but a body's step ends at its first contact, so that your
    /// overlap test finds each hit at its exact moment.
    ///
    /// Whenever a body is read, `look_ahead` is called for that body's next step. In it, call
    /// [`LookAhead::end_at_contact`] once for each convex shape that the body could meet.
    ///
    /// ```
    /// use steadystep::{BodySteps, Motion, Rate, Stepper};
    ///
    /// #[derive(Clone, Copy)]
    /// struct Ball { x: f64, velocity: f64 }
    /// const RADIUS: f64 = 0.03;
    /// let after = |ball: Ball, dt: f64| ball.x + ball.velocity * dt;
    ///
    /// let mut balls = [Ball { x: 0.0, velocity: 30.0 }, Ball { x: 0.2, velocity: 0.0 }];
    /// let mut steps = BodySteps::new();
    /// steps.begin(Stepper::fixed(Rate::HZ_60).tick_at(0).unwrap(), balls.len());
    /// while let Some(step) = steps.next_to_contact(
    ///     |i| Motion::from_speed(balls[i].velocity.abs(), RADIUS),
    ///     |ahead| {
    ///         let (i, j) = (ahead.body(), 1 - ahead.body());
    ///         let lag = ahead.lag(j);
    ///         ahead.end_at_contact(|dt| (after(balls[i], dt) - after(balls[j], lag + dt)).abs() - 2.0 * RADIUS);
    ///     },
    /// )? {
    ///     let (i, j) = (step.body(), 1 - step.body());
    ///     balls[i].x = after(balls[i], step.dt());
    ///
    ///     let offset = after(balls[j], steps.lag(j)) - balls[i].x;
    ///     let closing = (balls[i].velocity - balls[j].velocity) * offset > 0.0;
    ///     if closing && offset.abs() < 2.0 * RADIUS {
    ///         balls[j].x = after(balls[j], steps.interrupt(j));
    ///         (balls[i].velocity, balls[j].velocity) = (balls[j].velocity, balls[i].velocity);
    ///     }
    /// }
    /// assert!((balls[0].x - 0.14).abs() < 1e-7); // it stopped just where they touched
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// A contact is foreseen from the courses that two bodies have when either of them is read. A
    /// body that changes course is read again, so it must look ahead for everything that it could
    /// meet. If only bullets look ahead, [`interrupt`](Self::interrupt) them when a target changes course.
    ///
    /// # Errors
    ///
    /// It gives the errors of `next_for`. `look_ahead` is not called for a broken body.
    #[inline]
    pub fn next_to_contact<B: Body>(
        &mut self,
        body_at: impl FnMut(usize) -> B,
        look_ahead: impl FnMut(&mut LookAhead<'_>),
    ) -> Result<Option<BodyStep>, Error> {
        let Some(cutter) = &self.cutter else { return Ok(None) };
        self.schedule.next(cutter, body_at, look_ahead)
    }

    /// The seconds by which a body is behind the end of the present step. To test for an overlap with
    /// that body, work out where it will be after this long, without moving it.
    ///
    /// The lag is 0 for a body that has moved up to the present nanosecond, for a spawned body that
    /// has not started yet, and for an index that doesn't exist.
    #[inline]
    #[must_use]
    pub fn lag(&self, index: usize) -> f64 {
        self.cutter.as_ref().map_or(0.0, |cutter| self.schedule.lag(cutter, index))
    }

    /// Brings a body up to the end of the present step, and returns its [`lag`](Self::lag). Move the
    /// body by that many seconds. Call this before you change the velocity or position of any body
    /// but the one that is stepping.
    ///
    /// The body then gets a step of its own at this same moment, with a `dt` of 0, in which to run
    /// its own overlap tests. Interrupting a body that has no lag does nothing, and returns 0.
    pub fn interrupt(&mut self, index: usize) -> f64 {
        self.cutter.as_ref().map_or(0.0, |cutter| self.schedule.interrupt(cutter, index))
    }

    /// Adds a body that starts at the game time `at`, such as a bullet at its shot's
    /// [`at`](crate::Due::at). Returns the body's index, which is the next after those in use.
    ///
    /// The body's first step ends at `at` and has a `dt` of 0. The body is not read until after that
    /// step, and other bodies should not hit it before then. A time before the present step's end, or
    /// after the tick's end, is moved to the nearer of the two.
    ///
    /// ```
    /// use steadystep::{BodySteps, Cooldown, Motion, Rate, Stepper};
    ///
    /// let (mut gun, mut bullets) = (Cooldown::new(Rate::hz(100)?), Vec::<f64>::new());
    /// let tick = Stepper::fixed(Rate::hz(50)?).tick_at(0).unwrap();
    ///
    /// let mut steps = BodySteps::new();
    /// steps.begin(tick, bullets.len());
    /// while let Some(shot) = gun.fire(tick) {
    ///     steps.spawn(shot.at());
    ///     bullets.push(0.0); // at the muzzle
    /// }
    /// while let Some(step) = steps.next_for(|_| Motion::from_speed(900.0, 2.0))? {
    ///     bullets[step.body()] += 900.0 * step.dt();
    /// }
    /// assert_eq!([bullets[0].round(), bullets[1].round()], [18.0, 9.0]);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    pub fn spawn(&mut self, at: Duration) -> usize {
        self.schedule.spawn(self.cutter.as_ref(), at.as_nanos())
    }
}

impl Default for BodySteps {
    fn default() -> Self {
        Self::new()
    }
}
