//! Predicting the next frame's delta. Times are `f64` nanoseconds.
//!
//! Four running means of the deltas are kept, which average over one frame up to about a thousand
//! frames. The mean with the smallest recent error gives the prediction. The longest mean is called
//! the *refresh*, because under vsync it settles on the display's refresh period. A mean's *gain*
//! is the fraction by which it moves towards each new delta.

use crate::float::Bound;
use crate::time::exact::round;

/// The index of the mean that is just the latest delta. It suits variable refresh.
const LATEST: usize = 0;
/// The index of the longest mean. The two before it suit a frame rate that drifts.
const REFRESH: usize = 3;
/// The fraction by which each mean moves towards a new delta. The last is small enough to cut 2 ms
/// of noise to microseconds.
const GAINS: [f64; 4] = [1.0, 1.0 / 4.0, 1.0 / 32.0, 1.0 / 1_024.0];
/// Each error is averaged over about a second. That is long enough to compare the means, and short
/// enough to follow a change of frame rate.
const ERROR_GAIN: f64 = 1.0 / 64.0;
/// The latest delta's error counts for more. On a clock of whole milliseconds it would otherwise
/// tie with the other means, and the choice would flicker.
const ERROR_WEIGHTS: [f64; 4] = [1.1, 1.0, 1.0, 1.0];
/// If the refresh has this many times the best mean's error, it belongs to an old frame rate.
const STALE_FACTOR: f64 = 1.5;

/// The fraction of the debt repaid in each frame while the rate drifts. Repaying faster would let
/// the noise back in.
const REPAID_WHILE_DRIFTING: f64 = 0.05;
/// Repaying debt shortens a frame by at most this fraction, so that a new frame rate doesn't start
/// with a few very short deltas.
const MOST_SHORTENING: f64 = 0.2;
/// Noise makes a frame early by at most this many times the recent error. A frame that is earlier
/// still means that the rate has risen.
const MOST_ERRORS_EARLY: f64 = 4.0;

/// A hitch counts as at most this many usual frames. It is 4.5 so that a capped hitch isn't mistaken
/// for missed refreshes.
const LONGEST_COUNTED: f64 = 4.5;
/// A frame that lasts this many refresh periods has missed a refresh. The number is over 1.5
/// because noise makes timestamps late more often than early.
const LATE: f64 = 5.0 / 3.0;
/// Missed refreshes can be counted while the error is under this fraction of a refresh.
const COUNTABLE_ERROR: f64 = 1.0 / 20.0;
/// While the error is under this fraction of a refresh, any late frame is a real hitch. In a noisier
/// game it is often a late timestamp, which the next frame makes up.
const CLEAN_ERROR: f64 = 1.0 / 50.0;

#[derive(Clone, Debug)]
pub(super) struct DeltaPredictor {
    means: [f64; 4],
    /// How far each mean has been from the deltas lately.
    errors: [f64; 4],
    /// The refresh's present gain. It is about 2/n after n frames, until it reaches its entry in
    /// `GAINS`, so that a new refresh settles quickly.
    refresh_gain: f64,
    /// The index of the mean with the smallest error.
    best: usize,
}

/// A frame that missed refreshes, or was a hitch, on an otherwise steady display. Its extra time
/// really passed on screen, so it is given to the game at once.
#[derive(Clone, Copy)]
struct LongFrame {
    /// The delta without its extra time. The means learn from this.
    ordinary_part: f64,
    /// The delta without any whole missed refreshes. The refresh's error is measured against this,
    /// so a run of hitches makes the refresh stale, but a run of missed refreshes doesn't.
    unexplained_part: f64,
}

impl DeltaPredictor {
    pub(super) fn new(delta: f64) -> Self {
        Self { means: [delta; 4], errors: [0.0; 4], refresh_gain: 1.0, best: REFRESH }
    }

    pub(super) fn usual_delta(&self) -> f64 {
        self.means[self.best]
    }

    /// Learns from `delta`, and returns the delta to animate with: the prediction, plus a share of
    /// `debt`.
    #[inline]
    pub(super) fn next_delta(&mut self, delta: f64, debt: f64) -> f64 {
        let longest = delta + (debt + MOST_ERRORS_EARLY * self.errors[self.best]).at_least(0.0);
        let counted = delta.at_most(LONGEST_COUNTED * self.usual_delta());
        let long_frame = self.as_long_frame(counted, debt);
        self.learn(counted, long_frame);

        let usual = self.usual_delta();
        let (expected, share_repaid) = match (self.best, long_frame) {
            (LATEST, _) => (usual, 1.0),
            (REFRESH, None) => (usual, 2.0 * self.refresh_gain),
            (REFRESH, Some(long)) => (usual + delta - long.ordinary_part, 2.0 * self.refresh_gain),
            _ => (usual, REPAID_WHILE_DRIFTING),
        };
        (expected + (share_repaid * debt).at_least(-MOST_SHORTENING * usual)).at_most(longest)
    }

    /// `None` if the frame isn't late, or if noise could explain it.
    fn as_long_frame(&self, delta: f64, debt: f64) -> Option<LongFrame> {
        let (refresh, error) = (self.means[REFRESH], self.errors[REFRESH]);
        // Adding the debt cancels the noise of the previous timestamp.
        let elapsed = delta + debt;
        if delta.at_most(elapsed) <= LATE * refresh || error >= COUNTABLE_ERROR * refresh {
            return None;
        }
        let missed = (round(elapsed / refresh) - 1) as f64 * refresh;
        if (elapsed - missed - refresh).abs() < 2.0 * COUNTABLE_ERROR * refresh {
            let rest = delta - missed;
            return Some(LongFrame { ordinary_part: rest, unexplained_part: rest });
        }
        let hitch = LongFrame { ordinary_part: refresh, unexplained_part: delta };
        (error < CLEAN_ERROR * refresh).then_some(hitch)
    }

    #[inline]
    fn learn(&mut self, delta: f64, long_frame: Option<LongFrame>) {
        let (ordinary, unexplained) =
            long_frame.map_or((delta, delta), |long| (long.ordinary_part, long.unexplained_part));
        let measured_against = [delta, delta, delta, unexplained];
        let moved_towards = [delta, ordinary, ordinary, ordinary];
        let mut gains = GAINS;
        gains[REFRESH] = self.refresh_gain;
        for index in 0..4 {
            // The added nanosecond keeps errors from fading into subnormals, which are slow.
            let error = (measured_against[index] - self.means[index]).abs() + 1.0;
            self.errors[index] += (error * ERROR_WEIGHTS[index] - self.errors[index]) * ERROR_GAIN;
            self.means[index] += (moved_towards[index] - self.means[index]) * gains[index];
        }

        let least = self.errors.into_iter().reduce(Bound::at_most).unwrap_or_default();
        // The best mean seldom changes, so most frames skip the search.
        if self.errors[self.best] > least {
            self.best = self.errors.iter().rposition(|&error| error == least).unwrap_or(REFRESH);
        }
        if self.errors[REFRESH] > STALE_FACTOR * least {
            // The refresh restarts from this frame, with an error halfway between best and stale.
            self.means[REFRESH] = ordinary;
            self.errors[REFRESH] = (1.0 + STALE_FACTOR) / 2.0 * least;
            self.refresh_gain = 1.0;
        }
        if self.refresh_gain > GAINS[REFRESH] {
            self.refresh_gain *= 1.0 - self.refresh_gain / 2.0;
        }
    }
}
