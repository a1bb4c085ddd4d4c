//! Telling a lasting change from a wild observation, or from a stalled link that is catching up.

use super::{LONGEST_GLIDE, MILLISECOND, Nanos, Observation};

const CONVINCING_COUNT: u32 = 3;
/// Just under the span of three packets at 20 a second, so that faster ones can't convince by a blip.
const SPAN_FOR_A_GLIDE: Nanos = 90 * MILLISECOND;
/// A wrong jump costs far more than a wrong glide.
const SPAN_FOR_A_JUMP: Nanos = 190 * MILLISECOND;

/// Strays in a row that agree with each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strays {
    since: Nanos,
    count: u32,
    /// The greatest distance from the usual range so far: negative when below it.
    furthest: Nanos,
    last_local: Nanos,
}

impl Strays {
    /// Begins with an observation that is `distance` from the usual range.
    pub(super) fn new(first: Observation, distance: Nanos) -> Self {
        Self { since: first.local, count: 1, furthest: distance, last_local: first.local }
    }

    /// Adds `seen` if it agrees to within `tolerance`, and otherwise starts again from it.
    ///
    /// Offsets that head back to the usual range are a queue draining, and will pass. Those that
    /// head away are a queue filling, or a clock at another speed. But if they do so nearly as fast
    /// as time passes, the link has only stalled again.
    pub(super) fn followed_by(self, seen: Observation, distance: Nanos, tolerance: Nanos) -> Self {
        let further = (distance - self.furthest) * self.furthest.signum();
        if !(-tolerance..=tolerance + (seen.local - self.last_local) / 2).contains(&further) {
            return Self::new(seen, distance);
        }
        Self {
            since: self.since,
            count: self.count.saturating_add(1),
            furthest: if further > 0 { distance } else { self.furthest },
            last_local: seen.local,
        }
    }

    pub(super) fn are_convincing(self) -> bool {
        let is_jump = self.furthest.abs() > LONGEST_GLIDE;
        let span = if is_jump { SPAN_FOR_A_JUMP } else { SPAN_FOR_A_GLIDE };
        self.count >= CONVINCING_COUNT && self.last_local - self.since >= span
    }
}
