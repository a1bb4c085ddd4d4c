//! The speeds that the remote clock is said to run at, and the scaled time that they add up to.

use super::Nanos;
use crate::fixed_vec::FixedVec;
use crate::time::exact::{MILLION, mul_div, signed};

/// How many changes of speed are kept. An echo needs the speed from when its packet was sent. With
/// a new speed in each of 60 snapshots a second, this many cover a round trip of half a second.
const KEPT: usize = 32;
/// The limit of scaled time. It is beyond what any speed reaches in any `Duration`, and small
/// enough that sums can't overflow.
const MOST_SCALED: Nanos = 1 << 110;

/// A local time, with the scaled time and the speed that apply to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub(super) local: Nanos,
    pub(super) scaled: Nanos,
    /// In millionths.
    pub(super) speed: u64,
}

impl Moment {
    /// How far the remote clock moves in `local_length`, at this moment's speed.
    pub(super) fn scale(self, local_length: Nanos) -> Nanos {
        local_length.signum() * signed(mul_div(local_length.unsigned_abs(), self.speed, MILLION))
    }
}

/// The latest changes of speed, of which there is always at least one.
#[derive(Clone, Debug)]
pub(super) struct Speeds {
    oldest_first: FixedVec<Moment, KEPT>,
}

impl Speeds {
    pub(super) const ALWAYS_ONE: Self = Self {
        oldest_first: FixedVec::repeating(Moment { local: 0, scaled: 0, speed: MILLION }, 1),
    };

    /// Before the oldest change that is kept, the speed is taken to be that change's.
    pub(super) fn at(&self, local: Nanos) -> Moment {
        let change = self.oldest_first[self.count_until(local).saturating_sub(1)];
        let scaled = change.scaled + change.scale(local - change.local);
        Moment { local, scaled: scaled.clamp(-MOST_SCALED, MOST_SCALED), speed: change.speed }
    }

    pub(super) fn scaled_between(&self, from: Nanos, to: Nanos) -> Nanos {
        self.at(to).scaled - self.at(from).scaled
    }

    /// Sets the speed from `local` on, in place of any changes that were set for later.
    pub(super) fn set(&mut self, local: Nanos, speed: u64) {
        let before = self.at(local);
        self.oldest_first.truncate(self.count_until(local));
        if self.oldest_first.is_empty() || speed != before.speed {
            self.oldest_first.push(Moment { speed, ..before });
        }
    }

    fn count_until(&self, local: Nanos) -> usize {
        self.oldest_first.partition_point(|change| change.local <= local)
    }
}
