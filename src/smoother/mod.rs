//! Taking timer noise out of frame deltas.
//!
//! A display shows frames on an even beat, and a loop's timestamps scatter around it. Several
//! guesses compete to predict the next timestamp: that there is no beat, and that there is one
//! which holds for a short, a medium or a long time. The best guess lately sets the delta.
//!
//! Times here are `f64` nanoseconds, but what is held back is an integer, so none is ever lost.

mod beat;
mod jitter;
mod tick_lock;

use core::time::Duration;

use beat::Beat;
use jitter::Jitter;
pub(crate) use tick_lock::TickLock;

use crate::exact::{NANOS_PER_SEC, offset, round_signed};

/// How many frames each beat remembers: from a game that drifts to a display that doesn't.
const MEMORIES: [f64; 3] = [16.0, 128.0, 2_048.0];
/// How far behind the best a guess may fall, in jitters of error, so that it can soon come back.
const MOST_REGRET: f64 = 50.0;
/// The edge that each guess has over the one before, in jitters a frame: ties go to the steadier.
const STEADINESS_BONUS: f64 = 0.05;
/// The most that is held, in frames. It leaves room within one frame for a [`TickLock`].
const MOST_HELD: f64 = 0.875;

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
    guesses: Option<Guesses>,
    held_nanos: i64,
}

impl Smoother {
    /// A smoother that has seen no frames. It settles within about 200.
    #[must_use]
    pub const fn new() -> Self {
        Self { guesses: None, held_nanos: 0 }
    }

    /// Takes a frame's real delta, and gives the one to animate with. Zero gives zero.
    pub fn smooth(&mut self, delta: Duration) -> Duration {
        if delta.is_zero() {
            return delta;
        }
        let nanos = delta.as_secs_f64() * NANOS_PER_SEC as f64;
        let Some(guesses) = &mut self.guesses else {
            self.guesses = Some(Guesses::new(nanos));
            return delta;
        };
        let to_hold = round_signed(guesses.time_to_hold(nanos, self.held_nanos as f64));
        let (smoothed, added) = offset(delta, self.held_nanos.saturating_sub(to_hold));
        self.held_nanos = self.held_nanos.saturating_sub(added);
        smoothed
    }

    /// The seconds taken in but not yet given out. Negative when more has been given out.
    #[must_use]
    pub fn held_back(&self) -> f64 {
        self.held_nanos as f64 / NANOS_PER_SEC as f64
    }
}

#[derive(Clone, Debug)]
struct Guesses {
    jitter: Jitter,
    /// The prediction if there is no beat: a frame like the last few.
    usual_delta: f64,
    beats: [Beat; 3],
    /// How much worse than the best each guess has done: first no beat, then each of `beats`.
    regrets: [f64; 4],
}

impl Guesses {
    fn new(delta: f64) -> Self {
        Self {
            jitter: Jitter::new(delta),
            usual_delta: delta,
            beats: [Beat::new(delta); 3],
            regrets: [0.0; 4],
        }
    }

    /// Learns from `delta`, and says how much to hold back after it, given what is `held` now.
    fn time_to_hold(&mut self, delta: f64, held: f64) -> f64 {
        let jitter = self.jitter.observe(delta, self.beats[2].period());
        // A miss within the jitter is no evidence against a guess.
        let penalty = |miss: f64| (miss / jitter).max(1.0);

        self.regrets[0] += penalty((delta - self.usual_delta).abs());
        // One hitch must not spoil the predictions after it.
        self.usual_delta += (delta.min(2.0 * self.usual_delta) - self.usual_delta) / 3.0;

        let mut holds = [0.0; 4];
        let mut bonus = 0.0;
        for (index, (beat, memory)) in self.beats.iter_mut().zip(MEMORIES).enumerate() {
            let fit = beat.follow(delta, held, jitter, memory);
            bonus += STEADINESS_BONUS;
            self.regrets[index + 1] += penalty(fit.miss) - bonus;
            let most = MOST_HELD * beat.period().min(self.usual_delta);
 holds[index + 1] = fit.hold.min(most).max(-most);
        }

        let best = (0..4).min_by(|&a, &b| self.regrets[a].total_cmp(&self.regrets[b])).unwrap_or(0);
        let least = self.regrets[best];
        self.regrets = self.regrets.map(|regret| regret - least);
        self.restart_the_hopeless(delta);
        holds[best]
    }

    /// A beat that has fallen too far behind starts again from the next looser one.
    fn restart_the_hopeless(&mut self, delta: f64) {
        self.regrets[0] = self.regrets[0].min(MOST_REGRET);
        // A beat made from one frame has to earn its place.
        let mut looser = (Beat::new(delta), MOST_REGRET / 2.0);
        for (beat, regret) in self.beats.iter_mut().zip(&mut self.regrets[1..]) {
            if *regret > MOST_REGRET {
                (*beat, *regret) = looser;
            }
            looser = (*beat, *regret);
        }
    }
}
