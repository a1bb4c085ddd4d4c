//! The stepper, which turns each frame's real time into ticks of game time.
//!
//! A frame's time goes through these stages in order: smoothing, the catch-up limits, pause and
//! time scale, the stops, and steering. What comes out is handed to the game as ticks.
//! `Stages::add_frame` runs the stages from the limits to the stops. A call that changes a running
//! stepper goes through `changes`.
//!
//! The stepper and the modules that it uses share these terms:
//!
//! - **Owed** time is game time that has passed, but hasn't been handed out as ticks yet. A fixed
//!   tick is **due** when a whole tick is owed.
//! - The **backlog** is the part of the owed time that makes whole ticks.
//! - **Dropped** time is game time that a limit discarded, and that will never be simulated.
//! - **The picture** is the moment of game time that the game draws, which is `drawn_time`. With
//!   fixed ticks it lies within the last tick, so it is about a tick behind game time. The picture
//!   **waits** when it has been drawn further on than the owed time now reaches, and stays there
//!   until game time catches up.
//! - A **freeze** stops the picture at one moment for a length of real time, as in hit-stop. A
//!   **hold** stops game time before a given tick, as in lockstep. Both are **stops**.
//! - **Steering** makes a frame count for more or less game time, to follow another clock.
//! - A **single tick** is a tick that `tick_once` asks for during a pause.
//! - **Units** are what game time is counted in. A unit is a femtosecond or less, and a tick is a
//!   whole number of units. See `time::units`.
//! - A **stretch** is a span of time in which game time runs at one steady speed. See `timeline`.
//! - Smoothing's **debt** is the real time that it has taken in but not yet passed on, which is
//!   `held_back`.

mod builder;
mod changes;
mod stages;
mod timeline;

// A stepper's methods, in the order of its documentation.
mod begin;

mod ticking;

mod waiting;

mod drawing;

mod real_moments;

mod controls;

mod freeze_and_hold;

mod seeking;

mod following;

mod saved;

mod totals;

use core::time::Duration;

pub use builder::Builder;
use changes::Phase;
pub use following::Followed;
pub(crate) use real_moments::{EventPlaces, Progress};
pub use saved::Saved;
use stages::Stages;

use crate::clock::{FrameTimer, ManualClock, MonotonicClock};
use crate::flow::Steering;
use crate::smoothing::Smoothing;
use crate::ticks::{StepRules, TickQuota};
use crate::time::Rate;

/// Turns real time into ticks.
///
/// Once a frame, begin the frame, take its ticks, and draw at [`alpha`](Self::alpha):
///
/// ```
/// use steadystep::{Interpolated, Rate, Stepper};
///
/// let mut stepper = Stepper::fixed(Rate::HZ_60);
/// let mut x = Interpolated::new(0.0);
/// # fn draw(_: f64) {}
///
/// stepper.begin_frame();
/// while let Some(tick) = stepper.next_tick() {
///     x.push(x.current() + 3.0 * tick.dt());
/// }
/// draw(x.at(stepper.alpha()));
/// ```
#[derive(Clone, Debug)]
pub struct Stepper<C = MonotonicClock> {
    clock: C,
    frame_timer: FrameTimer,
    smoothing: Smoothing,
    stages: Stages,
    /// The limit for the fast path, which is used while no stage has any work to do. On that path,
    /// a frame shorter than this is simply added to the owed time, and a due tick is simply taken
    /// from it. Any change to the stepper sets this to 0, which turns the fast path off.
    fast_under_nanos: u32,
    steering: Steering,
    quota: TickQuota<C>,
    keep_backlog: bool,
    rules: StepRules,
    phase: Phase,
}

/// # Making a stepper
impl Stepper {
    /// A stepper whose ticks are exactly `1/rate` seconds long, with the [`Builder`]'s defaults. A
    /// frame runs as many ticks as are due, which may be none, and the time left over goes to the
    /// next frame.
    #[must_use]
    pub fn fixed(rate: Rate) -> Self {
        Self::builder().rate(rate).assemble()
    }

    /// A stepper that gives one tick a frame, as long as the frame was, with the [`Builder`]'s
    /// defaults. A frame that brought no game time has no tick. The game's results depend on the
    /// frame rate.
    #[must_use]
    pub fn variable() -> Self {
        Self::builder().assemble()
    }

    /// Settings for a stepper, which is variable until given a [`rate`](Builder::rate).
    pub fn builder() -> Builder {
        Builder::new()
    }
}

/// # Looking ahead
impl<C> Stepper<C> {
    /// A separate stepper that gives the next `span` of ticks at once, for looking ahead. Run them
    /// on a copy of your world to draw the path of a shot.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// let mut ahead = stepper.preview(Duration::from_secs(10));
    /// assert_eq!(std::iter::from_fn(|| ahead.next_tick()).count(), 600);
    /// assert_eq!(stepper.ticks(), 0);
    /// ```
    ///
    /// The preview has this stepper's rate and step settings, and continues from its tick number
    /// and game time. So its fixed ticks and their steps are bit for bit the ones that the game
    /// will get later. The preview has no pause, time scale, catch-up limits, freezes or hold.
    ///
    /// A variable stepper's preview gives one tick of `span`. A span of `rate.period() * n` gives
    /// `n` ticks, even though the period is rounded.
    #[must_use]
    pub fn preview(&self, span: Duration) -> Stepper<ManualClock> {
        let unlimited = Stepper::builder().skip_frames_over(None).max_lag(None);
        let mut ahead =
            Stepper { rules: self.rules, ..unlimited.clock(ManualClock::new()).assemble() };
        ahead.stages.accumulator = self.stages.accumulator.continued_with(span);
        ahead
    }
}
