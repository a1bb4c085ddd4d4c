//! Finds the first moment in a step at which a game's gap falls below zero.

/// Contacts are found at whole multiples of this, which is about 0.03 ns. A result therefore depends
/// on the gap alone, and not on the step's length or on the order of the searches. It is well under
/// the nanosecond that is promised, because each hit in a chain magnifies the error of those before.
const RESOLUTION_SECS: f64 = 1.0 / (1_u64 << 35) as f64;

/// A resting contact closes at under this fraction of its mean rate. It is a little over a half.
/// At just a half, a ball that keeps half of its speed would be chased through ever smaller bounces.
const RESTING_RATE: f64 = 0.52;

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
    let gaps = [gap(0.0), gap(0.5 * dt), gap(dt)];
    if gaps[2] < 0.0 || could_dip(gaps) { search(dt, gaps, gap) } else { None }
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
fn search(dt: f64, gaps: [f64; 3], mut gap: impl FnMut(f64) -> f64) -> Option<Contact> {
    let overlaps = gaps[0] < 0.0;
    let level = if overlaps { 2.0 * gaps[0] } else { 0.0 };
    let (gaps, gap) = (gaps.map(|gap| gap - level), &mut |secs| gap(secs) - level);

    let inside = if gaps[2] < 0.0 { dt } else { find_dip(dt, gaps, gap)? };
    let secs = first_moment(inside, |secs| gap(secs) < 0.0);
    (!is_resting(gaps[0], secs, inside, gap)).then_some(Contact { secs, is_new: !overlaps })
}

/// Whether the shapes are pressed together rather than struck. `inside` is a moment, no earlier than
/// `contact`, at which they overlap.
fn is_resting(at_start: f64, contact: f64, inside: f64, gap: &mut impl FnMut(f64) -> f64) -> bool {
    // A force that has acted for this long has made the contact too fast.
    if contact > RESTING_RATE * inside {
        return false;
    }
    let part_way = |fraction: f64, end: f64| contact + fraction * (end - contact);

    // A gap may stop closing long before `inside`, as when a box is on the very end of a tile. So the
    // mean rate is taken only until the gap first gets as deep as it is known to get.
    let [early, late] = [part_way(0.25, inside), inside].map(|secs| (secs, gap(secs)));
    let (known_at, deep) = if early.1 < late.1 { early } else { late };
    // These shapes were plainly apart. Their gap may be a distance that stops just under zero.
    if at_start > -16.0 * deep {
        return false;
    }
    let at_contact = gap(contact);
    let depth = at_contact - deep;
    if depth <= 0.0 {
        // There is no rate to measure. A box that is flush with a wall does this with the tile under
        // that wall: the gap stands for a moment, and then drops by one rounding error.
        let stood = contact > RESOLUTION_SECS && gap(0.5 * contact) == at_start;
        return stood && contact < inside / 64.0;
    }
    let gets_deep = first_moment(known_at, |secs| gap(secs) <= deep);

    // Rounding in an `f32` game hides the rate at any one moment, so it is measured over a fraction
    // of the way that takes in many roundings. A steady force adds to the rate over that fraction.
    let rounding = gap(contact - RESOLUTION_SECS) - at_contact;
    let fraction = if depth > 1_024.0 * rounding { 1.0 / 64.0 } else { 1.0 / 4.0 };
    let rate = (at_contact - gap(part_way(fraction, gets_deep))) / (fraction * depth);
    rate < RESTING_RATE + (1.0 - RESTING_RATE) * fraction
}

/// A moment at which a convex gap is below zero. Each round keeps the half of the span that has the
/// least gap in it.
fn find_dip(dt: f64, mut gaps: [f64; 3], gap: &mut impl FnMut(f64) -> f64) -> Option<f64> {
    let (mut centre, mut reach) = (0.5 * dt, 0.5 * dt);
    loop {
        let [start, middle, end] = gaps;
        if middle < 0.0 {
            return Some(centre);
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

/// The first moment at which something is true, given that it is true at `latest`. This is a
/// bisection whose strides are powers of two.
fn first_moment(mut latest: f64, mut is_true_at: impl FnMut(f64) -> bool) -> f64 {
    let mut stride = RESOLUTION_SECS;
    while 2.0 * stride < latest {
        stride *= 2.0;
    }
    let mut too_early = 0.0;
    while stride >= RESOLUTION_SECS {
        let secs = too_early + stride;
        // A smaller gain than this could leave a sliver at the end of the tick.
        if latest - secs >= RESOLUTION_SECS {
            if is_true_at(secs) { latest = secs } else { too_early = secs }
        }
        stride *= 0.5;
    }
    latest
}
