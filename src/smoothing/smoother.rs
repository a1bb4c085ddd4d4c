//! Taking timer noise out of frame deltas, while conserving time.
//!
//! A loop learns a delta only after showing that frame, so the best delta to animate with is a
//! prediction of the next. What that leaves over is held, and repaid. Times are `f64` nanoseconds,
//! and the nearest integer to the hold is what is really held, so none is ever lost.

use core::time::Duration;

use super::bound::Bound;
use super::pace::Pace;
use super::tick_lock::TickLock;
use crate::time::exact::{NANOS_PER_SEC, round_signed};

/// This long is a stall, which says nothing of the frame rate. Any frame under it fits a `u32`.
const STALL_SECS: u64 = 4;
/// About a frame at 30 Hz. Slower frames hold no more, as fast ones would be long in settling it.
const MOST_HELD: f64 = 32e6;
/// What a frame leaves of the bound: enough to last through the short frames of a burst.
const FADE: f64 = 7.0 / 8.0;

/// Evens out the timer noise in frame deltas, and conserves time.
///
/// It needs no refresh rate. It follows a change of monitor and variable refresh, and on a steady
/// display passes on missed refreshes and hitches as they come. Frames that scatter at random give
/// their mean, the best guess at the next. Its total stays within one recent frame of the real one.
///
/// To smooth a [`Stepper`](crate::Stepper), use [`Builder::smoothing`](crate::Builder::smoothing).
/// This type is for deltas that go elsewhere.
///
/// ```
/// use std::time::Duration;
/// use steadystep::Smoother;
///
/// // A 60 Hz display, timed in whole milliseconds.
/// let mut smoother = Smoother::new();
/// let deltas = [17, 17, 16].repeat(100).into_iter().map(Duration::from_millis);
/// let smoothed: Vec<Duration> = deltas.map(|delta| smoother.smooth(delta)).collect();
/// assert!(smoothed[200..].iter().all(|delta| delta.as_micros().abs_diff(16_667) < 20));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Smoother {
    pace: Option<Pace>,
    lock: TickLock,
    /// A recent frame's length, which bounds the hold.
    frame: f64,
    /// What is held outside the lock.
    unlocked: f64,
    /// All that is held, to the nearest nanosecond.
    pub(super) held_nanos: i64,
}

impl Smoother {
    /// A smoother that has seen no frames. It settles within about 200.
    #[must_use]
    pub const fn new() -> Self {
        Self::holding(0)
    }

    pub(super) const fn holding(held_nanos: i64) -> Self {
        Self {
            pace: None,
            lock: TickLock::OPEN,
            frame: 0.0,
            unlocked: held_nanos as f64,
            held_nanos,
        }
    }

    /// Takes a frame's real delta, and gives the one to animate with. Only zero gives zero.
    pub fn smooth(&mut self, delta: Duration) -> Duration {
        self.smooth_for_ticks(delta, f64::INFINITY)
    }

    /// The seconds taken in but not yet given out. Negative when more has been given out.
    #[must_use]
    pub fn held_back(&self) -> f64 {
        self.held_nanos as f64 / NANOS_PER_SEC as f64
    }

    pub(super) fn smooth_for_ticks(&mut self, delta: Duration, tick_nanos: f64) -> Duration {
        if delta.is_zero() || delta.as_secs() >= STALL_SECS {
            return delta;
        }
        let nanos = delta.as_nanos() as i64;
        let (real, owed) = (nanos as f64, self.held_nanos + nanos);
        let pace = self.pace.get_or_insert_with(|| Pace::new(real));
        let predicted = pace.follow(real, self.unlocked);
        self.frame =
            real.at_most(pace.usual_delta()).at_least(FADE * self.frame).at_most(MOST_HELD);
        let locked = self.lock.hold(predicted, tick_nanos, MOST_HELD);

        // The one bound on the hold. Running ahead gets half the room, as only short frames repay
        // it, and is pulled in by a quarter of a delta at most. A quarter always gets through.
        let least = (-self.frame / 2.0).at_most((self.held_nanos + nanos / 4) as f64);
        let most = self.frame.at_most((self.held_nanos + nanos * 3 / 4) as f64);
        self.unlocked =
            (self.unlocked + real - predicted).at_least(least - locked).at_most(most - locked);
        self.held_nanos = round_signed(self.unlocked + locked);
        Duration::new(0, (owed - self.held_nanos) as u32)
    }
}
