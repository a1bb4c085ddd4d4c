//! The recent offsets between the two clocks, and their usual range.

use super::Nanos;

/// Ten seconds of snapshots at 20 a second.
const KEPT: usize = 200;
const MICROSECOND: Nanos = 1_000;

/// Never empty. To stay small, it holds microseconds from the first offset: 35 minutes either way.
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
        if self.count == KEPT {
            self.remove_oldest();
        }
        let micros = (offset - self.first) / MICROSECOND;
        let micros = micros.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let place = self.place_of(micros);
        self.lowest_first.copy_within(place..self.count, place + 1);
        self.lowest_first[place] = micros;
        self.oldest_first[self.count] = micros;
        self.count += 1;
    }

    fn remove_oldest(&mut self) {
        let place = self.place_of(self.oldest_first[0]);
        self.lowest_first.copy_within(place + 1.., place);
        self.oldest_first.copy_within(1.., 0);
        self.count -= 1;
    }

    fn place_of(&self, micros: i32) -> usize {
        self.lowest_first[..self.count].partition_point(|&other| other < micros)
    }

    /// The range that only one offset in `rarity` is below, and as many above. From three offsets
    /// on, that is at least one, so that a wild one never sets it.
    pub(super) fn usual(&self, rarity: usize) -> (Nanos, Nanos) {
        let last = self.count - 1;
        let rare = (self.count / rarity).max(1).min(last / 2);
        let at = |place: usize| self.first + Nanos::from(self.lowest_first[place]) * MICROSECOND;
        (at(rare), at(last - rare))
    }
}
