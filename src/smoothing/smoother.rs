//! Taking timer noise out of frame deltas, while conserving time.
//!
//! A loop learns a delta only after showing that frame, so the best delta to animate with is a
//! prediction of the next one. The difference from the real delta becomes debt, which later frames
//! repay. Times are `f64` nanoseconds, but the debt is rounded to a whole number before a delta is
//! worked out from it, so no time is ever lost.

use core::time::Duration;

use super::predictor::DeltaPredictor;
use super::tick_lock::TickLock;
use crate::float::Bound;
use crate::time::exact::{NANOS_PER_SEC, round_signed};

/// A frame this long is a stall, which says nothing of the frame rate. A shorter frame's nanoseconds
/// fit a `u32`.
const STALL_SECS: u64 = 4;
/// The greatest debt, which is about a frame at 30 Hz. The limit holds for slower frames too,
/// because fast frames would take a long time to repay a larger debt.
const MOST_DEBT: f64 = 32e6;
/// The debt's limit shrinks by at most this factor in a frame, so that it lasts through the short
/// frames of a burst.
const LIMIT_DECAY: f64 = 7.0 / 8.0;

/// Evens out the timer noise in frame deltas, without gaining or losing time.
///
/// To smooth a [`Stepper`](crate::Stepper), use [`Builder::smoothing`](crate::Builder::smoothing).
/// Use this type for deltas that don't go through a stepper.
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
///
/// A smoother doesn't need to be told the refresh rate, and it follows variable refresh and a change
/// of monitor. On a steady display, it passes on missed refreshes and hitches as they come. If frame
/// times scatter at random, it returns their mean, which is the best guess at the next frame.
///
/// The smoothed deltas add up to the real time, to within one recent frame. When the frame rate
/// rises, no smoothed delta is under three quarters of the new frame time.
#[derive(Clone, Debug, Default)]
pub struct Smoother {
    /// `None` before the first frame.
    predictor: Option<DeltaPredictor>,
    tick_lock: TickLock,
    last_delta: Duration,
    /// About one recent frame's length.
    debt_limit: f64,
    /// The debt, apart from the tick lock's share.
    predictor_debt: f64,
    /// The whole debt, to the nearest nanosecond.
    pub(super) debt_nanos: i64,
}

impl Smoother {
    /// Makes a smoother that has seen no frames. It settles within about 200 frames.
    #[must_use]
    pub const fn new() -> Self {
        Self::with_debt(0)
    }

    pub(super) const fn with_debt(debt_nanos: i64) -> Self {
        Self {
            predictor: None,
            tick_lock: TickLock::NEW,
            last_delta: Duration::ZERO,
            debt_limit: 0.0,
            predictor_debt: debt_nanos as f64,
            debt_nanos,
        }
    }

    /// Takes a frame's real delta, and returns the delta to animate with. The result is zero only if
    /// `delta` is zero.
    pub fn smooth(&mut self, delta: Duration) -> Duration {
        self.smooth_for_ticks(delta, f64::INFINITY)
    }

    /// The seconds of real time that [`smooth`](Self::smooth) has taken but not yet returned. This is
    /// negative when it has returned more than it has taken.
    #[must_use]
    pub fn held_back(&self) -> f64 {
        self.debt_nanos as f64 / NANOS_PER_SEC as f64
    }

    pub(super) fn smooth_for_ticks(&mut self, delta: Duration, tick_nanos: f64) -> Duration {
        if delta.is_zero() {
            return delta;
        }
        let last_delta = core::mem::replace(&mut self.last_delta, delta);
        if delta.as_secs() >= STALL_SECS {
            return delta;
        }
        let nanos = delta.as_nanos() as i64;
        let (real, available) = (nanos as f64, self.debt_nanos + nanos);
        let predictor = self.predictor.get_or_insert_with(|| DeltaPredictor::new(real));
        let predicted = predictor.next_delta(real, self.predictor_debt);
        let recent_frame = real.at_most(predictor.usual_delta());
        self.debt_limit = recent_frame.at_least(LIMIT_DECAY * self.debt_limit).at_most(MOST_DEBT);
        let lock_debt = self.tick_lock.debt_after(predicted, tick_nanos, MOST_DEBT);

        let (least, most) = self.allowed_debt(nanos, delta.min(last_delta).as_nanos() as i64);
        self.predictor_debt = (self.predictor_debt + real - predicted)
            .at_most(most - lock_debt)
            .at_least(least - lock_debt);
        self.debt_nanos = round_signed(self.predictor_debt + lock_debt);
        Duration::new(0, (available - self.debt_nanos) as u32)
    }

    /// The least and the most debt that a frame of `delta` may leave, whatever was predicted. If the
    /// two conflict, the least applies. `repeated` is the shorter of this delta and the last.
    fn allowed_debt(&self, delta: i64, repeated: i64) -> (f64, f64) {
        // Negative debt gets half the limit, because only shorter frames can repay it. Getting back
        // within that limit takes at most a quarter of each delta.
        let least = (-self.debt_limit / 2.0).at_most((self.debt_nanos + delta / 4) as f64);
        // One long delta may only be a late timestamp, so the game must get just a quarter of it.
        // If two deltas in a row are that long, the frames really are, so the game must get most of
        // it.
        let shortest_result = (delta - delta * 3 / 4).max(repeated * 4 / 5);
        (least, self.debt_limit.at_most((self.debt_nanos + delta - shortest_result) as f64))
    }
}
