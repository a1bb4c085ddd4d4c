//! Telling a lasting change from one wild observation, or from a stalled link that is catching up.

use super::{LONGEST_GLIDE, MILLISECOND, Nanos};

const CONVINCING_COUNT: u32 = 3;
/// How long outliers must agree before the follower glides to them. It is just under the time that
/// three packets span at 20 a second. Faster packets must agree for as long, so that a brief delay
/// changes nothing.
const TIME_TO_BELIEVE_A_GLIDE: Nanos = 90 * MILLISECOND;
/// How long outliers must agree before the follower jumps. It is longer, because a wrong jump costs
/// far more than a wrong glide.
const TIME_TO_BELIEVE_A_JUMP: Nanos = 190 * MILLISECOND;

/// Consecutive outliers that agree with each other. An outlier's `distance` is how far its offset
/// is from the usual range, and is negative below that range.
#[derive(Clone, Copy, Debug)]
pub(super) struct OutlierRun {
    first_local: Nanos,
    last_local: Nanos,
    count: u32,
    furthest_distance: Nanos,
}

impl OutlierRun {
    pub(super) fn new(local: Nanos, distance: Nanos) -> Self {
        Self { first_local: local, last_local: local, count: 1, furthest_distance: distance }
    }

    /// Adds an outlier that agrees with the run to within `tolerance`. Any other starts a new run.
    ///
    /// Offsets that move back towards the usual range come from a queue that is draining, so they
    /// don't agree. Offsets that move away come from a queue that is filling, or from a clock at
    /// another speed, so they do. The exception is offsets that move away nearly as fast as time
    /// passes, which only means that the link has stalled again.
    pub(super) fn followed_by(self, local: Nanos, distance: Nanos, tolerance: Nanos) -> Self {
        let moved_away = (distance - self.furthest_distance) * self.furthest_distance.signum();
        if !(-tolerance..=tolerance + (local - self.last_local) / 2).contains(&moved_away) {
            return Self::new(local, distance);
        }
        Self {
            first_local: self.first_local,
            last_local: local,
            count: self.count.saturating_add(1),
            furthest_distance: if moved_away > 0 { distance } else { self.furthest_distance },
        }
    }

    pub(super) fn is_convincing(self) -> bool {
        let is_jump = self.furthest_distance.abs() > LONGEST_GLIDE;
        let needed = if is_jump { TIME_TO_BELIEVE_A_JUMP } else { TIME_TO_BELIEVE_A_GLIDE };
        self.count >= CONVINCING_COUNT && self.last_local - self.first_local >= needed
    }
}
