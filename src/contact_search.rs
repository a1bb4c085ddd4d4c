//! Finds the first moment at which a game's gap falls below zero.
//!
//! Every comparison is written so that a NaN gap counts as apart.

use crate::float::{greater, lesser};

/// Contacts are found at whole multiples of this, which is about 0.03 ns. That is well under the
/// nanosecond that is promised, because each hit in a chain magnifies the error of those before it.
///
/// A tick of any usual rate is a whole number of these, so a game finds the very same moments at 30,
/// 60 and 144 Hz. Otherwise balls that touch in a rack would be struck in a different order at each.
pub(crate) const RESOLUTION_SECS: f64 = 1.0 / ((1_u64 << 22) * 9 * 125 * 7) as f64;

/// The gap at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub(crate) secs: f64,
    pub(crate) gap: f64,
}

/// A gap, and what is known about the way that it changes.
pub(crate) struct Search<F> {
    pub(crate) gap: F,
    /// The gap changes by at most this much in a second.
    pub(crate) speed: f64,
    /// In a span no longer than this, the gap has at most one dip, and is convex there.
    pub(crate) convex_secs: f64,
    /// How far the game's own rounding may move the gap.
    pub(crate) rounding: f64,
}

impl<F: FnMut(f64) -> f64> Search<F> {
    /// The first moment after the first sample, and no later than the last, at which the gap is below
    /// zero. The samples are in time order, and the first must not be below zero.
    #[inline]
    pub(crate) fn first_contact(&mut self, samples: &[Sample]) -> Option<f64> {
        let began = samples.first()?.secs;
        samples.windows(2).find_map(|ends| self.within(ends[0], ends[1], began))
    }

    #[inline]
    fn within(&mut self, start: Sample, end: Sample, began: f64) -> Option<f64> {
        if could_close(start, end, self.speed) { self.halve(start, end, began) } else { None }
    }

    fn halve(&mut self, start: Sample, end: Sample, began: f64) -> Option<f64> {
        let is_convex = end.secs - start.secs <= self.convex_secs;
        if is_convex && end.gap < 0.0 {
            return Some(self.crossing(start, end));
        }
        let Some(middle) = self.halfway(start, end) else {
            return (end.gap < 0.0).then_some(end.secs);
        };
        if is_convex {
            self.dip([start, middle, end], start.secs == began)
        } else {
            self.within(start, middle, began).or_else(|| self.within(middle, end, began))
        }
    }

    /// Looks for a graze in a convex gap. Each round keeps the half that has the least gap in it.
    pub(crate) fn dip(&mut self, mut span: [Sample; 3], is_first_span: bool) -> Option<f64> {
        let mut level = 0.0;
        let [start, middle, end] = span;
        let starts_touching = is_first_span && start.gap <= self.rounding.min(middle.gap);
        if starts_touching && could_dip(span, level) {
            // Shapes that have just bounced start like this, and the next moment shows them parting.
            let next = self.sample_between(start, end, start.secs)?;
            if next.gap > start.gap {
                return None;
            }
            // In an `f32` game nothing has moved yet, and a rounding must not pass for a second hit.
            if next.gap == start.gap {
                level = -self.rounding;
            }
        }
        loop {
            let [start, middle, end] = span;
            if middle.gap < level {
                return Some(self.crossing(start, middle));
            }
            if !could_dip(span, level) {
                return None;
            }
            let (early, late) = (self.halfway(start, middle)?, self.halfway(middle, end)?);
            span = if early.gap < middle.gap {
                [start, early, middle]
            } else if late.gap < middle.gap {
                [middle, late, end]
            } else {
                [early, middle, late]
            };
        }
    }

    /// The first moment at which the gap is below zero, given that it is by `inside`.
    ///
    /// This is the secant method, which needs about five samples of a smooth gap. Each guess keeps a
    /// margin from both ends. The margin grows while guesses get nowhere, as on the flat stretches of
    /// an `f32` gap, until the search is a plain bisection.
    pub(crate) fn crossing(&mut self, mut apart: Sample, mut inside: Sample) -> f64 {
        let (mut older, mut newer) = (apart, inside);
        let (mut margin, mut guesses) = (RESOLUTION_SECS, 0);
        loop {
            let guess =
                newer.secs - newer.gap * (newer.secs - older.secs) / (newer.gap - older.gap);
            let (earliest, latest) = (apart.secs + margin, inside.secs - margin);
            let sample = if earliest < latest && (apart.secs..=inside.secs).contains(&guess) {
                self.sample_between(apart, inside, lesser(latest, greater(earliest, guess)))
            } else {
                self.halfway(apart, inside)
            };
            let Some(sample) = sample else { return inside.secs };

            let replaced = if sample.gap < 0.0 { &mut inside } else { &mut apart };
            guesses += 1;
            if sample.gap == replaced.gap || guesses > 8 {
                margin *= 8.0;
            }
            (*replaced, older, newer) = (sample, newer, sample);
        }
    }

    #[inline]
    fn halfway(&mut self, start: Sample, end: Sample) -> Option<Sample> {
        self.sample_between(start, end, 0.5 * (start.secs + end.secs))
    }

    /// Samples the moment nearest to `secs` that is between two others, if there is such a moment.
    #[inline]
    fn sample_between(&mut self, start: Sample, end: Sample, secs: f64) -> Option<Sample> {
        // Over a day into a tick, an `f64` is coarser than the resolution.
        let step = greater(RESOLUTION_SECS, 2.0 * f64::EPSILON * end.secs);
        let secs = nearest_moment(lesser(end.secs - step, greater(start.secs + step, secs)));
        let is_between = start.secs + 0.25 * step < secs && secs < end.secs;
        is_between.then(|| Sample { secs, gap: (self.gap)(secs) })
    }
}

/// Whether a gap that changes at `speed` has the time to get from `start` to zero, and then back up to `end`.
#[inline]
pub(crate) fn could_close(start: Sample, end: Sample, speed: f64) -> bool {
    let both_ways = start.gap + end.gap;
    // A gap that is infinite at only one end has jumped, so that end says nothing.
    let needed = if both_ways < f64::INFINITY { both_ways } else { start.gap.min(end.gap) };
    end.gap < 0.0 || needed < speed * (end.secs - start.secs)
}

/// Whether a convex gap with these evenly spaced values could be below `level` between them. In each
/// half, it stays above the line that continues the other half.
#[inline]
fn could_dip([start, middle, end]: [Sample; 3], level: f64) -> bool {
    middle.gap - level < greater(start.gap, end.gap) - middle.gap
}

/// The whole multiple of [`RESOLUTION_SECS`] that is nearest to `secs`.
#[inline]
pub(crate) fn nearest_moment(secs: f64) -> f64 {
    // An `f64` of this size has no fraction, so adding it rounds. `f64::round` would need `std`.
    const WHOLE: f64 = (1_u64 << 52) as f64;
    ((secs * (1.0 / RESOLUTION_SECS) + WHOLE) - WHOLE) * RESOLUTION_SECS
}
