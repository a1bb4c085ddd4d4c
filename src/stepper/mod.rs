//! The stages in order, and the rules between them:
//! real time → smoothing → catch-up limits → pause, scale → stops → following → ticks.
//!
//! `Stages::add_frame` lists a frame's phases. Every later call goes through `changes`.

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
    /// While no stage has any work, a frame shorter than this is only added and a due tick is only
    /// taken. That is the fast path. Any change turns it off, by setting this to 0.
    fast_under_nanos: u32,
    steering: Steering,
    quota: TickQuota<C>,
    keep_backlog: bool,
    rules: StepRules,
    phase: Phase,
}

/// # Making one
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
    /// The preview has this stepper's rate and step settings, and goes on from its tick number and
    /// game time. So fixed ticks and their steps are bit for bit the ones that play will bring. It
    /// has no pause, time scale, catch-up limits or stops.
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
