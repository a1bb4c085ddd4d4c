//! The recent offsets between the two clocks, and their usual range.

use super::Nanos;
use crate::fixed_vec::FixedVec;

/// Ten seconds of snapshots at 20 a second.
const KEPT: usize = 200;
const MICROSECOND: Nanos = 1_000;

/// The newest offsets, of which there is always at least one. To save memory, each is stored as
/// microseconds from the first offset, which reaches 35 minutes either way.
#[derive(Clone, Debug)]
pub(super) struct Offsets {
    first: Nanos,
    oldest_first: FixedVec<i32, KEPT>,
    lowest_first: FixedVec<i32, KEPT>,
}

impl Offsets {
    pub(super) fn new(first: Nanos) -> Self {
        let only_first = FixedVec::repeating(0, 1);
        Self { first, oldest_first: only_first, lowest_first: only_first }
    }

    pub(super) fn add(&mut self, offset: Nanos) {
        self.keep_newest(KEPT - 1);
        let micros = (offset - self.first) / MICROSECOND;
        let micros = micros.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        self.lowest_first.insert(self.sorted_index_of(micros), micros);
        self.oldest_first.push(micros);
    }

    pub(super) fn keep_newest(&mut self, count: usize) {
        while self.oldest_first.len() > count {
            let oldest = self.oldest_first.remove(0);
            self.lowest_first.remove(self.sorted_index_of(oldest));
        }
    }

    fn sorted_index_of(&self, micros: i32) -> usize {
        self.lowest_first.partition_point(|&other| other < micros)
    }

    /// The lowest and highest offset, leaving out one offset in `rarity` at each end. Once there
    /// are three offsets, at least one is left out at each end, so a wild one never sets the range.
    pub(super) fn usual_range(&self, rarity: usize) -> (Nanos, Nanos) {
        let last = self.lowest_first.len() - 1;
        let left_out = (self.lowest_first.len() / rarity).max(1).min(last / 2);
        let at = |index: usize| self.first + Nanos::from(self.lowest_first[index]) * MICROSECOND;
        (at(left_out), at(last - left_out))
    }
}
