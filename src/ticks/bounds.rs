//! A tick's place in game time.

use crate::time::exact::{NANOS_PER_SEC, round, round_signed};
use crate::time::{Total, Units};

#[derive(Clone, Copy, Debug)]
pub(crate) struct TickBounds {
    pub(crate) start_nanos: u128,
    pub(crate) end_nanos: u128,
    /// The length in seconds that steps are cut from. For a partial tick, this is the length of the
    /// whole tick.
    pub(crate) whole_secs: f64,
    /// The tick's exact start minus `start_nanos`. With it, a step's end is rounded only once.
    pub(crate) start_error_nanos: f64,
    /// The exact time from the start to the end is `length_nanos` and `length_parts /
    /// parts_per_nano` of another nanosecond. A local clock adds up these lengths.
    pub(crate) length_nanos: u128,
    pub(crate) length_parts: u64,
    pub(crate) parts_per_nano: u64,
}

impl TickBounds {
    #[inline]
    pub(crate) fn new(start: Total, end: Total, whole_secs: f64, units: &Units) -> Self {
        let length = between(start, end, units.parts_per_nano);
        Self {
            start_nanos: start.nearest_nanos(units),
            end_nanos: end.nearest_nanos(units),
            whole_secs,
            start_error_nanos: start.rounding_error(units),
            length_nanos: length.nanos,
            length_parts: length.parts,
            parts_per_nano: units.parts_per_nano,
        }
    }

    /// The bounds from one nanosecond of this tick to a later one. An end that the part shares
    /// with the tick keeps its fraction of a nanosecond, so parts add up to the tick exactly.
    pub(super) fn part(self, start_nanos: u128, end_nanos: u128) -> Self {
        let (from, to) = (self.length_until(start_nanos), self.length_until(end_nanos));
        let length = between(from, to, self.parts_per_nano);
        let fraction = length.parts as f64 / self.parts_per_nano as f64;
        let is_first = start_nanos == self.start_nanos;
        Self {
            start_nanos,
            end_nanos,
            whole_secs: (length.nanos as f64 + fraction) / NANOS_PER_SEC as f64,
            start_error_nanos: if is_first { self.start_error_nanos } else { 0.0 },
            length_nanos: length.nanos,
            length_parts: length.parts,
            ..self
        }
    }

    /// Extends these bounds back to an earlier nanosecond. Returns the new bounds, and the seconds
    /// from their start to their end. `dt` is this tick's length. If this is a partial tick, the
    /// result is partial too, so that its steps are the first steps that the whole tick would have
    /// if it were extended in the same way.
    pub(super) fn stretched(self, start_nanos: u128, dt: f64) -> (Self, f64) {
        let secs_until = |nanos: u128| (nanos - start_nanos) as f64 / NANOS_PER_SEC as f64;
        let is_partial = dt < self.whole_secs;
        let whole_end =
            if is_partial { self.nanos_after_or_past_end(self.whole_secs) } else { self.end_nanos };
        let whole_secs = secs_until(whole_end.max(self.end_nanos));
        let bounds = Self { start_nanos, whole_secs, start_error_nanos: 0.0, ..self };
        (bounds.in_whole_nanos(), secs_until(self.end_nanos))
    }

    /// The same bounds, with a length that runs from the rounded start to the rounded end.
    ///
    /// A game passes `Tick::since` the rounded end of its last update. If a local clock counted up
    /// to the exact end each time, it would drift by the fractions of a nanosecond in between.
    pub(super) fn in_whole_nanos(self) -> Self {
        Self { length_nanos: self.end_nanos - self.start_nanos, length_parts: 0, ..self }
    }

    /// The exact time from the tick's start to one of its nanoseconds.
    fn length_until(self, nanos: u128) -> Total {
        if nanos == self.start_nanos {
            return Total::default();
        }
        if nanos == self.end_nanos {
            return Total { nanos: self.length_nanos, parts: self.length_parts };
        }
        let error = round_signed(self.start_error_nanos * self.parts_per_nano as f64);
        let (nanos, parts) = (nanos - self.start_nanos, error.unsigned_abs());
        if error > 0 {
            Total { nanos: nanos - 1, parts: self.parts_per_nano - parts }
        } else {
            Total { nanos, parts }
        }
    }

    /// The nanosecond nearest to `secs` after the start, or the tick's end if that is earlier.
    #[inline]
    pub(crate) fn nanos_after(self, secs: f64) -> u128 {
        self.nanos_after_or_past_end(secs).min(self.end_nanos)
    }

    #[inline]
    fn nanos_after_or_past_end(self, secs: f64) -> u128 {
        self.start_nanos + u128::from(round(secs * NANOS_PER_SEC as f64 + self.start_error_nanos))
    }
}

/// The exact time from `start` to `end`.
#[inline]
fn between(start: Total, end: Total, parts_per_nano: u64) -> Total {
    let borrowed_nanos = u64::from(end.parts < start.parts);
    Total {
        nanos: end.nanos.saturating_sub(start.nanos + u128::from(borrowed_nanos)),
        parts: end.parts + borrowed_nanos * parts_per_nano - start.parts,
    }
}
