//! The recent offsets between the two clocks, and their usual range.

use super::Nanos;

/// Ten seconds of snapshots at 20 a second.
const KEPT: usize = 200;
const MICROSECOND: Nanos = 1_000;

/// The newest offsets, of which there is always at least one. To save memory, each is stored as
/// microseconds from the first offset, which reaches 35 minutes either way.
#[derive(Clone, Debug)]
pub(super) struct Offsets {
    first: Nanos,
    count: usize,
    oldest_first: [i32; KEPT],
    lowest_first: [i32; KEPT],
}

impl Offsets {
    pub(super) fn new(first: Nanos) -> Self {
        Self { first, count: 1, oldest_first: [0; KEPT], lowest_first: [0; KEPT] }
    }

    pub(super) fn add(&mut self, offset: Nanos) {
        self.keep_newest(KEPT - 1);
        let micros = (offset - self.first) / MICROSECOND;
        let micros = micros.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let index = self.sorted_index_of(micros);
        self.lowest_first.copy_within(index..self.count, index + 1);
        self.lowest_first[index] = micros;
        self.oldest_first[self.count] = micros;
        self.count += 1;
    }

    pub(super) fn keep_newest(&mut self, count: usize) {
        while self.count > count {
            let index = self.sorted_index_of(self.oldest_first[0]);
            self.lowest_first.copy_within(index + 1.., index);
            self.oldest_first.copy_within(1.., 0);
            self.count -= 1;
        }
    }

    fn sorted_index_of(&self, micros: i32) -> usize {
        self.lowest_first[..self.count].partition_point(|&other| other < micros)
    }

    /// The lowest and highest offset, leaving out one offset in `rarity` at each end. Once there
    /// are three offsets, at least one is left out at each end, so a wild one never sets the range.
    pub(super) fn usual_range(&self, rarity: usize) -> (Nanos, Nanos) {
        let last = self.count - 1;
        let left_out = (self.count / rarity).max(1).min(last / 2);
        let at = |index: usize| self.first + Nanos::from(self.lowest_first[index]) * MICROSECOND;
        (at(left_out), at(last - left_out))
    }
}
