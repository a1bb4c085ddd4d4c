//! Taking timer noise out of frame deltas.
//!
//! A display shows frames on an even beat, and a loop's timestamps scatter around it. Several
//! guesses compete to predict the next timestamp: that there is no beat, and that there is one
//! which holds for a short, a medium or a long time. The best guess lately sets the delta.
//!
//! Times here are `f64` nanoseconds, but what is held back is an integer, so none is ever lost.

use core::time::Duration;

use super::guesses::BeatContest;
use crate::time::exact::{NANOS_PER_SEC, offset, round_signed};

/// Two deltas are alike if they differ by no more than this part.
const ALIKE: f64 = 0.25;
/// However slow the frames, as fast ones would take too long to settle more.
const MOST_HELD_NANOS: i64 = 50_000_000;
/// The most of a delta that is taken away, so that time never stands still.
const MOST_CUT: f64 = 0.75;

/// Evens out the timer noise in frame deltas, and conserves time.
///
/// It needs no refresh rate. It follows a change of monitor, and passes on hitches and variable
/// refresh as they come. Its total stays within one recent frame of the real one.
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
    guesses: Option<BeatContest>,
    last_delta: f64,
    held_nanos: i64,
}

impl Smoother {
    /// A smoother that has seen no frames. It settles within about 200.
    #[must_use]
    pub const fn new() -> Self {
        Self { guesses: None, last_delta: 0.0, held_nanos: 0 }
    }

    /// Takes a frame's real delta, and gives the one to animate with. Only zero gives zero.
    pub fn smooth(&mut self, delta: Duration) -> Duration {
        if delta.is_zero() {
            return delta;
        }
        let nanos = delta.as_secs_f64() * NANOS_PER_SEC as f64;
        let to_hold =
            round_signed(self.time_to_hold(nanos)).clamp(-MOST_HELD_NANOS, MOST_HELD_NANOS);
        let change = self.held_nanos.saturating_sub(to_hold).max((-MOST_CUT * nanos) as i64);
        let (smoothed, added) = offset(delta, change);
        self.held_nanos = self.held_nanos.saturating_sub(added);
        smoothed
    }

    /// The seconds taken in but not yet given out. Negative when more has been given out.
    #[must_use]
    pub fn held_back(&self) -> f64 {
        self.held_nanos as f64 / NANOS_PER_SEC as f64
    }

    fn time_to_hold(&mut self, delta: f64) -> f64 {
        let last = core::mem::replace(&mut self.last_delta, delta);
        if let Some(guesses) = &mut self.guesses {
            return guesses.time_to_hold(delta, delta - last, self.held_nanos as f64);
        }
        // A game's first frames are often slow, so guessing waits for two that are alike.
        self.guesses = ((delta - last).abs() <= ALIKE * delta).then(|| BeatContest::new(delta));
        0.0
    }

    pub(crate) fn held_nanos(&self) -> i64 {
        self.held_nanos
    }
}
