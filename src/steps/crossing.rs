//! What a gap does around the moment at which it closes: a hit, a deeper overlap, or a gentle touch.

use crate::contact_search::{RESOLUTION_SECS, Sample, Search, nearest_moment};

/// The game's gap function. It is a trait object so that all gaps share one copy of this code. Few
/// pairs get as far as a crossing, so the indirect call is rare.
pub(super) type Gap<'a> = &'a mut dyn FnMut(f64) -> f64;

/// A gap that is `start` at the step's start, and is first below `level` after `secs`.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) start: f64,
    pub(super) level: f64,
    pub(super) secs: f64,
}

impl Crossing {
    /// When the step should end, and whether shapes that were apart meet then.
    pub(super) fn moment_to_stop(self, gap: Gap<'_>) -> (f64, bool) {
        if self.level == 0.0 {
            return (self.secs, true);
        }
        let halfway = self.halfway(gap);
        if halfway.gap >= 0.0 {
            // The overlap ended, as it does after a bounce, so this is a new hit.
            let inside = Sample { secs: self.secs, gap: gap(self.secs) };
            let mut search = Search { gap, speed: 0.0, convex_secs: self.secs, rounding: 0.0 };
            return (search.crossing(halfway, inside), true);
        }
        // Stop just before the overlap deepens. Otherwise a held key would push an `f32` body
        // deeper by one rounding error in each tick.
        let before = nearest_moment(self.secs - RESOLUTION_SECS);
        let stops_short = self.level == self.start && before > 0.0 && gap(before) < 0.0;
        (if stops_short { before } else { self.secs }, false)
    }

    /// Whether the shapes may be resting on each other. The step starts `left_secs` before the end of
    /// its tick. The answer doesn't depend on the step's length, which other pairs may have changed.
    pub(super) fn is_gentle(self, tick_secs: f64, left_secs: f64, gap: Gap<'_>) -> bool {
        // Contacts that come later than these limits are too few to use up a tick's steps.
        if self.secs > tick_secs / 5.0 {
            return false;
        }
        let is_soon = self.secs <= tick_secs / 15.0;
        // A gap that doesn't change until the crossing was really closing from the start, but by
        // less than a rounding error.
        let stood = self.halfway(gap).gap == self.start;
        let from = if stood { Self { level: self.start, secs: 0.0, ..self } } else { self };
        let look_secs = (left_secs.min(self.secs + 0.25 * tick_secs) - from.secs).max(0.0);
        let (rounding, depth) = (self.start - gap(self.secs), from.depth_after(look_secs, gap));

        // If the shapes sink by only a few more rounding errors, their rate can't be measured. That
        // happens for a body far from the origin, and for the tile under a wall that a box is flush
        // with.
        let barely_sinks = stood && depth > 0.0 && depth <= 256.0 * rounding;
        if is_soon {
            barely_sinks || from.sinks_ever_faster(look_secs, depth, gap)
        } else {
            barely_sinks && depth > rounding
        }
    }

    /// Whether a force takes the shapes into each other, rather than the speed at which they met.
    /// `late` is their depth after `look_secs`.
    ///
    /// In twice the time, a steady speed takes the shapes twice as deep, and a force takes them
    /// four times as deep. This compares depths over shorter and shorter times, because a gap may
    /// stop falling early. That happens in a graze, and for a box on the very end of a tile.
    fn sinks_ever_faster(self, mut look_secs: f64, mut late: f64, gap: Gap<'_>) -> bool {
        let mut was_steady = false;
        while look_secs > RESOLUTION_SECS {
            look_secs *= 0.5;
            let early = self.depth_after(look_secs, gap);
            let growth = if early > 0.0 { late / early } else { 0.0 };
            // Steady growth must be seen twice in a row, because the gap may have stopped falling
            // part of the way through.
            let is_steady = growth > 1.6;
            if growth > 3.0 || (is_steady && was_steady) {
                return growth > 3.0;
            }
            (late, was_steady) = (early, is_steady);
        }
        false
    }

    fn depth_after(self, secs: f64, gap: Gap<'_>) -> f64 {
        self.level - gap(self.secs + secs)
    }

    fn halfway(self, gap: Gap<'_>) -> Sample {
        let secs = nearest_moment(0.5 * self.secs);
        Sample { secs, gap: gap(secs) }
    }
}
