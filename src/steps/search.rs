//! Finds the first moment in a step at which a game's gap falls below zero.

/// Contacts are found at whole multiples of this, which is just under half a nanosecond. A result
/// therefore depends on the gap alone, and not on the step's length or on the order of the searches.
const RESOLUTION_SECS: f64 = 1.0 / (1_u64 << 31) as f64;

/// A moment at which a step should end.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// The seconds from the step's start.
    pub(super) secs: f64,
    /// False if the shapes overlapped at the step's start, and are now twice as deep.
    pub(super) is_new: bool,
}

/// The first contact within `dt` seconds, unless it is a resting one. Every comparison is written
/// so that NaN counts as apart.
#[inline]
pub(super) fn first_contact(dt: f64, mut gap: impl FnMut(f64) -> f64) -> Option<Contact> {
    let at_start = gap(0.0);
    let overlaps = at_start < 0.0;
    let level = if overlaps { 2.0 * at_start } else { 0.0 };
    let mut gap = |secs| gap(secs) - level;

    let gaps = [at_start - level, gap(0.5 * dt), gap(dt)];
    if gaps[2] < 0.0 || could_dip(gaps) {
        struck_at(dt, gaps, &mut gap).map(|secs| Contact { secs, is_new: !overlaps })
    } else {
        None
    }
}

/// Whether a convex gap with these evenly spaced values could be below zero anywhere between them.
/// In each half, it stays above the line that continues the other half.
#[inline]
fn could_dip([start, middle, end]: [f64; 3]) -> bool {
    (middle < start - middle) | (middle < end - middle)
}

/// The search for the few pairs that are near each other. `gaps` are those at the step's start,
/// middle and end.
#[cold]
fn struck_at(dt: f64, gaps: [f64; 3], gap: &mut impl FnMut(f64) -> f64) -> Option<f64> {
    let [at_start, _, at_end] = gaps;
    let (inside, at_inside) = if at_end < 0.0 { (dt, at_end) } else { find_dip(dt, gaps, gap)? };
    let contact = find_crossing(inside, gap);

    // A resting contact closes at under half of its mean rate from `contact` to `inside`. Rounding
    // in an `f32` game hides the rate at any one moment, so look a quarter of the way along. Under a
    // steady force, a contact that closes at just half of that rate has 5/32 of its depth by then.
    // One that came from farther away than it goes deep is plainly faster.
    let is_resting = at_start < -at_inside
        && gap(contact + 0.25 * (inside - contact)) > at_inside * (5.0 / 32.0);
    (!is_resting).then_some(contact)
}

/// A moment at which a convex gap is below zero, and the gap then. Each round keeps the half of the
/// span that has the least gap in it.
fn find_dip(dt: f64, mut gaps: [f64; 3], gap: &mut impl FnMut(f64) -> f64) -> Option<(f64, f64)> {
    let (mut centre, mut reach) = (0.5 * dt, 0.5 * dt);
    loop {
        let [start, middle, end] = gaps;
        if middle < 0.0 {
            return Some((centre, middle));
        }
        if !(could_dip(gaps) && reach > RESOLUTION_SECS && reach.is_finite()) {
            return None;
        }
        reach *= 0.5;
        let (early, late) = (gap(centre - reach), gap(centre + reach));
        (centre, gaps) = if early < middle {
            (centre - reach, [start, early, middle])
        } else if late < middle {
            (centre + reach, [middle, late, end])
        } else {
            (centre, [early, middle, late])
        };
    }
}

/// The first moment at which the gap is below zero, given that it is so at `inside`. This is a
/// bisection whose strides are powers of two.
fn find_crossing(mut inside: f64, gap: &mut impl FnMut(f64) -> f64) -> f64 {
    let mut stride = RESOLUTION_SECS;
    while 2.0 * stride < inside {
        stride *= 2.0;
    }
    let mut apart = 0.0;
    while stride >= RESOLUTION_SECS {
        let secs = apart + stride;
        // A smaller gain than this could leave a sliver at the end of the tick.
        if inside - secs >= RESOLUTION_SECS {
            if gap(secs) < 0.0 { inside = secs } else { apart = secs }
        }
        stride *= 0.5;
    }
    inside
}
