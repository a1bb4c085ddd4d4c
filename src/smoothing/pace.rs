//! Predicting the next delta: running means compete, and the one that missed least lately wins.
//! Times are `f64` nanoseconds.

use super::bound::Bound;
use crate::time::exact::round;

/// The means, by place: the latest delta, two for a rate that drifts, and a display's beat.
const LATEST: usize = 0;
const BEAT: usize = 3;
/// How far each moves towards a delta. The beat, once old, cuts 2 ms of noise to microseconds.
const GAINS: [f64; 4] = [1.0, 1.0 / 4.0, 1.0 / 32.0, 1.0 / 1_024.0];
/// The errors remember about a second: enough to tell the means apart, but soon outweighed.
const ERROR_GAIN: f64 = 1.0 / 64.0;
/// The latest delta has to win clearly, or it would win by turns on a whole-millisecond clock.
const HANDICAPS: [f64; 4] = [1.1, 1.0, 1.0, 1.0];
/// A beat that misses this many times as far as the winner belongs to an old frame rate.
const LOST: f64 = 1.5;

/// The part of the hold repaid in a frame while the rate drifts. Faster lets the noise back in.
const REPAID: f64 = 0.05;
/// Repaying shortens a frame by at most this part, which keeps a new rate from starting with a dip.
const MOST_CUT: f64 = 0.2;
/// Noise makes a frame at most this many errors early. Any earlier, and the rate has changed.
const MOST_EARLY: f64 = 4.0;

/// A hitch counts as this many frames at most. It isn't whole, so it never passes for refreshes.
const LONGEST: f64 = 4.5;
/// A frame this many beats long has missed a refresh. Over 1.5, as noise mostly delays.
const LATE: f64 = 5.0 / 3.0;
/// With errors under this part of the beat, refreshes can be counted, to within twice as much.
const COUNTABLE: f64 = 1.0 / 20.0;
/// With errors under this part, any late frame is a hitch. Noisier games often make the time up.
const CLEAN: f64 = 1.0 / 50.0;

#[derive(Clone, Debug)]
pub(super) struct Pace {
    means: [f64; 4],
    /// How far each mean has missed lately.
    errors: [f64; 4],
    /// About 2/n for a beat that is n frames old, so that its first frames are soon forgotten.
    beat_gain: f64,
    best: usize,
}

impl Pace {
    pub(super) fn new(delta: f64) -> Self {
        Self { means: [delta; 4], errors: [0.0; 4], beat_gain: 1.0, best: BEAT }
    }

    pub(super) fn usual_delta(&self) -> f64 {
        self.means[self.best]
    }

    /// Learns from `delta`, and gives the delta to animate with while `held` is owed.
    #[inline]
    pub(super) fn follow(&mut self, delta: f64, held: f64) -> f64 {
        let most_given = delta + (held + MOST_EARLY * self.errors[self.best]).at_least(0.0);
        let counted = delta.at_most(LONGEST * self.usual_delta());
        let gap = self.gap(counted, held);
        self.learn(counted, gap);

        let usual = self.usual_delta();
        let (expected, repaid) = match (self.best, gap) {
            (LATEST, _) => (usual, 1.0),
            (BEAT, None) => (usual, 2.0 * self.beat_gain),
            (BEAT, Some(gap)) => (usual + delta - gap.rest, 2.0 * self.beat_gain),
            _ => (usual, REPAID),
        };
        (expected + (repaid * held).at_least(-MOST_CUT * usual)).at_most(most_given)
    }

    fn gap(&self, delta: f64, held: f64) -> Option<Gap> {
        let (beat, error) = (self.means[BEAT], self.errors[BEAT]);
        if delta <= LATE * beat || delta + held <= LATE * beat || error >= COUNTABLE * beat {
            return None;
        }
        let missed = (round((delta + held) / beat) - 1) as f64 * beat;
        if (delta + held - missed - beat).abs() < 2.0 * COUNTABLE * beat {
            return Some(Gap { rest: delta - missed, unexplained: delta - missed });
        }
        (error < CLEAN * beat).then_some(Gap { rest: beat, unexplained: delta })
    }

    #[inline]
    fn learn(&mut self, delta: f64, gap: Option<Gap>) {
        let Gap { rest, unexplained } = gap.unwrap_or(Gap { rest: delta, unexplained: delta });
        let (judged, taught) = ([delta, delta, delta, unexplained], [delta, rest, rest, rest]);
        let mut gains = GAINS;
        gains[BEAT] = self.beat_gain;
        for index in 0..4 {
            // The added nanosecond keeps errors from fading into subnormals, which are slow.
            let miss = (judged[index] - self.means[index]).abs() + 1.0;
            self.errors[index] += (miss * HANDICAPS[index] - self.errors[index]) * ERROR_GAIN;
            self.means[index] += (taught[index] - self.means[index]) * gains[index];
        }

        let least = self.errors.into_iter().reduce(Bound::at_most).unwrap_or_default();
        // The winner seldom changes. Searching only then lets the processor run on ahead.
        if self.errors[self.best] > least {
            self.best = self.errors.iter().rposition(|&error| error == least).unwrap_or(BEAT);
        }
        if self.errors[BEAT] > LOST * least {
            // It starts again, halfway between winning and being lost.
            (self.means[BEAT], self.errors[BEAT]) = (rest, (1.0 + LOST) / 2.0 * least);
            self.beat_gain = 1.0;
        }
        if self.beat_gain > GAINS[BEAT] {
            self.beat_gain *= 1.0 - self.beat_gain / 2.0;
        }
    }
}

/// A long frame on a steady beat: missed refreshes, or a hitch. It is passed on at once.
#[derive(Clone, Copy)]
struct Gap {
    /// The delta without the gap.
    rest: f64,
    /// The delta without what whole refreshes explain. A run of hitches thus loses the beat.
    unexplained: f64,
}
