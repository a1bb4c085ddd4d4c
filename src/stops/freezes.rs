//! The freezes that are under way or still to come.

use crate::flow::GameSpeed;
use crate::time::exact::signed;

/// The picture stands on `at_nanos` of game time, for a length of real femtoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Freeze {
    pub(crate) at_nanos: u128,
    pub(crate) length: u128,
    /// Kept apart from `length`, so that a second hit in one tick is timed from the same moment.
    served: u128,
}

impl Freeze {
    pub(crate) fn new(at_nanos: u128, length: u128) -> Self {
        Self { at_nanos, length, served: 0 }
    }

    pub(super) fn left(&self) -> u128 {
        self.length.saturating_sub(self.served)
    }

    pub(super) fn serve_real_time(&mut self, femtos: u128) {
        self.served += femtos.min(self.left());
    }

    /// Stands through as much of `game_time` as it lasts, and returns that much.
    pub(super) fn serve(&mut self, game_time: u128, speed: GameSpeed) -> u128 {
        let (offered, left) = (speed.real_femtos(game_time), self.left());
        self.serve_real_time(offered);
        if offered < left { game_time } else { speed.game_time_of_femtos(left).min(game_time) }
    }

    fn joined(self, later: Self, length: u128) -> Self {
        let length = signed(length).unsigned_abs();
        Self { length, served: self.served.saturating_add(later.served), ..self }
    }
}

/// In order of game time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Freezes {
    /// One to spare, for a newcomer.
    slots: [Freeze; Self::MOST + 1],
    len: usize,
}

impl Freezes {
    pub(crate) const MOST: usize = 4;

    #[inline]
    pub(crate) fn as_slice(&self) -> &[Freeze] {
        &self.slots[..self.len]
    }

    pub(crate) fn femtos_left(&self) -> u128 {
        self.as_slice().iter().map(Freeze::left).fold(0, u128::saturating_add)
    }

    pub(super) fn unfinished(&mut self) -> impl Iterator<Item = &mut Freeze> {
        self.slots[..self.len].iter_mut().filter(|freeze| freeze.left() > 0)
    }

    /// Adds a freeze that overlaps no other.
    #[cfg(feature = "serde")]
    pub(crate) fn insert(&mut self, freeze: Freeze) {
        self.insert_joining(freeze, |_| None);
    }

    /// Adds a freeze in its place, and joins those that overlap. With no room left, the last two
    /// become one as long as both.
    ///
    /// `real_femtos` is the real time that some game nanoseconds take, if they ever pass.
    pub(super) fn insert_joining(
        &mut self,
        freeze: Freeze,
        real_femtos: impl Fn(u128) -> Option<u128>,
    ) {
        let place = self.as_slice().partition_point(|other| other.at_nanos <= freeze.at_nanos);
        self.slots[self.len] = freeze;
        self.slots[place..=self.len].rotate_right(1);
        self.len += 1;

        let all = core::mem::take(self);
        for &later in all.as_slice() {
            let is_full = self.len == Self::MOST;
            let joined = self.as_slice().last().and_then(|&earlier| {
                let overlap = real_femtos(later.at_nanos - earlier.at_nanos)
                    .filter(|&gap| gap < earlier.length);
                let later_starts = overlap.or(is_full.then_some(earlier.length))?;
                let length = earlier.length.max(later_starts.saturating_add(later.length));
                Some(earlier.joined(later, length))
            });
            self.len -= usize::from(joined.is_some());
            self.push(joined.unwrap_or(later));
        }
    }

    /// Forgets the freezes that are over, up to a moment.
    pub(super) fn forget_finished(&mut self, until_nanos: u128) {
        let all = core::mem::take(self);
        let is_kept = |freeze: &&Freeze| freeze.left() > 0 || freeze.at_nanos > until_nanos;
        all.as_slice().iter().filter(is_kept).for_each(|&freeze| self.push(freeze));
    }

    /// Times every freeze from now, so that what has been served can't count for a new one.
    pub(super) fn forget_served(&mut self) {
        self.forget_finished(u128::MAX);
        self.unfinished().for_each(|freeze| *freeze = Freeze::new(freeze.at_nanos, freeze.left()));
    }

    fn push(&mut self, freeze: Freeze) {
        self.slots[self.len] = freeze;
        self.len += 1;
    }
}

impl PartialEq for Freezes {
    fn eq(&self, other: &Self) -> bool {
        self.as_slice() == other.as_slice()
    }
}

impl Eq for Freezes {}
