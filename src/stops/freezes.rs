//! The freezes that are under way or still to come.

use core::time::Duration;

use crate::fixed_vec::FixedVec;
use crate::flow::GameSpeed;
use crate::time::exact::{MILLION, duration, signed};

/// A freeze keeps the picture at the game time `at_nanos`, for `length` real femtoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Freeze {
    pub(crate) at_nanos: u128,
    pub(crate) length: u128,
    /// How much of `length` has passed in this frame. It is kept apart from `length`, so that a
    /// freeze that one of the frame's ticks sets can be timed as if it had been set before the
    /// frame began.
    spent: u128,
}

impl Freeze {
    pub(crate) fn new(at_nanos: u128, length: u128) -> Self {
        Self { at_nanos, length, spent: 0 }
    }

    pub(super) fn left(&self) -> u128 {
        self.length.saturating_sub(self.spent)
    }

    /// Spends up to `femtos` of real time on this freeze, and returns how much it took.
    pub(super) fn spend_real_time(&mut self, femtos: u128) -> u128 {
        let taken = femtos.min(self.left());
        self.spent += taken;
        taken
    }

    /// Spends up to `game_time` on this freeze, and returns how much it took.
    pub(super) fn spend(&mut self, game_time: u128, speed: GameSpeed) -> u128 {
        let taken = self.spend_real_time(speed.real_femtos(game_time));
        if self.left() > 0 { game_time } else { speed.game_time_of_femtos(taken).min(game_time) }
    }

    fn joined(self, later: Self, length: u128) -> Self {
        let length = signed(length).unsigned_abs();
        Self { length, spent: self.spent.saturating_add(later.spent), ..self }
    }
}

/// The freezes that are set, in order of game time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Freezes {
    /// There is one spare slot, so that a new freeze can be sorted in before any are joined.
    list: FixedVec<Freeze, { Self::MOST + 1 }>,
}

impl Freezes {
    pub(crate) const MOST: usize = 4;

    #[inline]
    pub(crate) fn as_slice(&self) -> &[Freeze] {
        &self.list
    }

    /// The freezes that aren't over, up to a moment of game time.
    pub(super) fn unfinished_until(&self, nanos: u128) -> impl Iterator<Item = &Freeze> {
        self.as_slice().iter().filter(move |freeze| freeze.left() > 0 && freeze.at_nanos <= nanos)
    }

    /// The real time that is left of the freezes up to a moment, rounded up.
    pub(crate) fn time_left_until(&self, nanos: u128) -> Duration {
        let femtos = self.unfinished_until(nanos).map(Freeze::left).fold(0, u128::saturating_add);
        duration(femtos.div_ceil(MILLION.into()))
    }

    pub(super) fn unfinished(&mut self) -> impl Iterator<Item = &mut Freeze> {
        self.list.iter_mut().filter(|freeze| freeze.left() > 0)
    }

    /// Adds a freeze that overlaps no other.
    #[cfg(feature = "serde")]
    pub(crate) fn insert(&mut self, freeze: Freeze) {
        self.insert_joining(freeze, |_| None);
    }

    /// Adds a freeze in order, and joins those that overlap. If there are then too many, the last
    /// two become one that is as long as both.
    ///
    /// `real_femtos` gives the real time that some game nanoseconds take, or `None` at scale 0.
    pub(super) fn insert_joining(
        &mut self,
        freeze: Freeze,
        real_femtos: impl Fn(u128) -> Option<u128>,
    ) {
        let index = self.as_slice().partition_point(|other| other.at_nanos <= freeze.at_nanos);
        self.list.insert(index, freeze);

        let all = core::mem::take(self);
        for &later in all.as_slice() {
            let is_full = self.list.len() == Self::MOST;
            let joined = self.as_slice().last().and_then(|&earlier| {
                let overlap = real_femtos(later.at_nanos - earlier.at_nanos)
                    .filter(|&gap| gap < earlier.length);
                let later_starts = overlap.or(is_full.then_some(earlier.length))?;
                let length = earlier.length.max(later_starts.saturating_add(later.length));
                Some(earlier.joined(later, length))
            });
            self.list.truncate(self.list.len() - usize::from(joined.is_some()));
            self.list.push(joined.unwrap_or(later));
        }
    }

    /// Undoes the time that this frame spent on the freezes after the game time `nanos`. Returns
    /// that time, in real femtoseconds.
    pub(super) fn restart_after(&mut self, nanos: u128) -> u128 {
        let later = self.list.iter_mut().filter(|freeze| freeze.at_nanos > nanos);
        later.map(|freeze| core::mem::take(&mut freeze.spent)).fold(0, u128::saturating_add)
    }

    /// Forgets the freezes that are over, up to a moment.
    pub(crate) fn forget_finished(&mut self, until_nanos: u128) {
        let all = core::mem::take(self);
        let is_kept = |freeze: &&Freeze| freeze.left() > 0 || freeze.at_nanos > until_nanos;
        all.as_slice().iter().filter(is_kept).for_each(|&freeze| self.list.push(freeze));
    }

    /// Takes the time already spent off each freeze's length, so that it can't count towards a new
    /// freeze.
    pub(crate) fn time_from_now(&mut self) {
        self.forget_finished(u128::MAX);
        self.unfinished().for_each(|freeze| *freeze = Freeze::new(freeze.at_nanos, freeze.left()));
    }
}
