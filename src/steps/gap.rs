//! Samples a game's gap over a step, to learn enough about it for the search.

use crate::contact_search::{Sample, Search, nearest_moment};

/// The gap is assumed to be convex only within spans of this fraction of the step. Drag, gravity,
/// spin and hollow shapes can all make a gap concave, but too little to hide a contact in so short
/// a span.
const CONVEX_FRACTION: f64 = 1.0 / 128.0;
/// The gap is taken to change at most this many times as fast as its samples show. With twice, a
/// flipper that speeds up from rest can pass through a ball.
const SPEED_MARGIN: f64 = 3.0;

/// The first moment within `dt` seconds at which `gap` is below zero. `start` is its value at 0, which
/// must not be below zero.
#[inline]
pub(super) fn first_below_zero(
    start: f64,
    dt: f64,
    mut gap: impl FnMut(f64) -> f64,
) -> Option<f64> {
    let mut sample = |secs: f64| Sample { secs, gap: gap(secs) };
    let start = Sample { secs: 0.0, gap: start };
    // The early sample shows how fast the gap starts to change, which the others may hide.
    let early = sample(nearest_moment(dt / 64.0));
    let (middle, end) = (sample(nearest_moment(dt / 2.0)), sample(dt));

    let steepest = slope(start, early).max(slope(early, middle)).max(slope(middle, end));
    let (speed, convex_secs) = (SPEED_MARGIN * steepest, CONVEX_FRACTION * dt);
    let mut search = Search { gap, speed, convex_secs, rounding: 0.0 };
    // The speed is only an estimate. A convex gap that has a steeper side is found by its shape.
    search
        .first_contact(&[start, early, middle, end])
        .or_else(|| search.dip([start, middle, end], true))
}

/// How fast the gap changes between two samples, or 0 if they can't tell.
#[inline]
fn slope(from: Sample, to: Sample) -> f64 {
    let slope = (to.gap - from.gap).abs() / (to.secs - from.secs);
    if slope < f64::INFINITY { slope } else { 0.0 }
}
