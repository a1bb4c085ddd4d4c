//! A tick's place in game time.

use crate::time::exact::{NANOS_PER_SEC, round};
use crate::time::{Total, Units};

#[derive(Clone, Copy, Debug)]
pub(crate) struct TickBounds {
    pub(crate) start_nanos: u128,
    pub(crate) end_nanos: u128,
    /// The length that steps are cut from. A partial tick ends before it is used up.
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
        let borrowed_nanos = u64::from(end.parts < start.parts);
        Self {
            start_nanos: start.nearest_nanos(units),
            end_nanos: end.nearest_nanos(units),
            whole_secs,
            start_error_nanos: start.rounding_error(units),
            length_nanos: end.nanos.saturating_sub(start.nanos + u128::from(borrowed_nanos)),
            length_parts: end.parts + borrowed_nanos * units.parts_per_nano - start.parts,
            parts_per_nano: units.parts_per_nano,
        }
    }

    /// The nanosecond nearest to `secs` after the start.
    #[inline]
    pub(crate) fn nanos_after(self, secs: f64) -> u128 {
        let nanos = round(secs * NANOS_PER_SEC as f64 + self.start_error_nanos);
        (self.start_nanos + u128::from(nanos)).min(self.end_nanos)
    }
}
