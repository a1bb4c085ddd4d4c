//! The mapping between real time and game time, for the recent past.
//!
//! A *stretch* is a span in which game time runs at one steady speed. A new time scale, a pause, a
//! stop or dropped time ends a stretch. Only the stretches that have ended are stored. The present
//! stretch runs from the last of them up to the present frame, and the caller passes in its
//! [`Line`]. So an ordinary frame has nothing to record.
//!
//! Game times here are in femtoseconds. Real times are the smoothed ones, so timer noise never ends
//! a stretch.

use core::time::Duration;

use crate::fixed_vec::FixedVec;
use crate::time::exact::{MILLION, nearest_duration};

/// A game that eases into slow motion ends a stretch in every frame. This is enough for a tick that
/// lasts 32 such frames.
const MOST_STRETCHES: usize = 32;

/// A linear mapping between real time and game time: one pair of matching moments, and a speed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) real: Duration,
    pub(super) game: u128,
    /// The time scale, which is also the femtoseconds of game time in a real nanosecond. If it is
    /// zero, game time stood still, and a call then moved it to `game`.
    pub(super) millionths: u64,
}

impl Line {
    pub(super) const ZERO: Self = Self { real: Duration::ZERO, game: 0, millionths: 0 };

    fn game_at(self, real: Duration) -> u128 {
        let apart = real.abs_diff(self.real).as_nanos().saturating_mul(self.millionths.into());
        match real > self.real {
            true => self.game.saturating_add(apart),
            false if self.millionths == 0 => 0,
            false => self.game.saturating_sub(apart),
        }
    }

    pub(super) fn real_at(self, game: u128) -> Duration {
        if self.millionths == 0 {
            return self.real;
        }
        let apart = nearest_duration(game.abs_diff(self.game), self.millionths.into());
        if game > self.game {
            self.real.saturating_add(apart)
        } else {
            self.real.saturating_sub(apart)
        }
    }
}

/// A stretch starts at the game time where the stretch before it ended.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    line: Line,
    end: u128,
}

impl Stretch {
    fn real_end(self) -> Duration {
        self.line.real_at(self.end)
    }

    /// This stretch, extended back to the end of an `earlier` stretch, at the average speed between
    /// the two ends.
    fn reaching_back_to(self, earlier: Self) -> Self {
        let real = self.real_end();
        let nanos = real.saturating_sub(earlier.real_end()).as_nanos().max(1);
        let millionths = ((self.end - earlier.end) / nanos).try_into().unwrap_or(u64::MAX);
        Self { line: Line { real, game: self.end, millionths }, ..self }
    }
}

/// The stretches that have ended, oldest first. Each ends at a later game time than the one before.
#[derive(Clone, Debug)]
pub(super) struct Timeline {
    ended: FixedVec<Stretch, MOST_STRETCHES>,
}

/// Reading the record. A time before the oldest stretch is converted at that stretch's speed.
impl Timeline {
    /// A moment between two stretches gets the game time at which the earlier one ended.
    pub(super) fn game_time_at(&self, real: Duration, present: Line) -> Duration {
        let mut game = 0;
        for stretch in self.ended.iter().chain([&Stretch { line: present, end: u128::MAX }]) {
            game = stretch.line.game_at(real).clamp(game, stretch.end);
            if game < stretch.end {
                break;
            }
        }
        nearest_duration(game, MILLION.into())
    }

    /// The real moment of the game time `game`. If game time stood still there, this is when it
    /// moved on again. The tick that starts there ran only then, with whatever the player had
    /// pressed in the meantime.
    pub(super) fn real_time_at(&self, game: u128, present: Line) -> Duration {
        let has_begun = self.ended.last().is_none_or(|last| last.end < present.game);
        let present = has_begun.then_some(Stretch { line: present, end: present.game });
        let mut real = Duration::ZERO;
        for stretch in self.ended.iter().chain(&present) {
            real = real.max(stretch.line.real_at(game.min(stretch.end)));
            // `game` has been rounded to a nanosecond, and the stretch's end has not.
            if game + u128::from(MILLION / 2) <= stretch.end {
                break;
            }
        }
        real
    }
}

/// Writing the record. Input may still be waiting for any game time after `needed_from`.
impl Timeline {
    pub(super) const fn new() -> Self {
        Self { ended: FixedVec::new(Stretch { line: Line::ZERO, end: 0 }) }
    }

    /// Copies the stretches of `other` that are needed to place events from `needed_from` on. There
    /// are seldom many.
    pub(super) fn copy_from(&mut self, other: &Self, needed_from: u128) {
        let first = other.ended.iter().rposition(|stretch| stretch.end < needed_from).unwrap_or(0);
        self.clear();
        other.ended[first..].iter().for_each(|&stretch| self.ended.push(stretch));
    }

    /// Ends the present stretch at the game time `end`. If that is in an earlier stretch, the
    /// record is cut back to there, because the time after it has been taken back.
    pub(super) fn end_at(&mut self, end: u128, present: Line, needed_from: u128) {
        let earlier = self.ended.partition_point(|stretch| stretch.end < end);
        let line = self.ended.get(earlier).map_or(present, |stretch| stretch.line);
        self.ended.truncate(earlier);
        self.push(Stretch { line, end }, needed_from);
    }

    /// Ends a stretch at `line`'s own moment, unless the record already reaches that far.
    pub(super) fn end(&mut self, line: Line, needed_from: u128) {
        self.push(Stretch { line, end: line.game }, needed_from);
    }

    pub(super) fn clear(&mut self) {
        self.ended.truncate(0);
    }

    fn push(&mut self, stretch: Stretch, needed_from: u128) {
        if stretch.end <= self.ended.last().map_or(0, |last| last.end) {
            return;
        }
        if self.ended.is_full() && self.ended[0].end > needed_from {
            self.join_most_alike_pair();
        }
        self.ended.push(stretch);
    }

    /// Makes room by joining the two stretches whose shared end moves least when they are joined.
    fn join_most_alike_pair(&mut self) {
        let joined = |first: usize| self.ended[first + 1].reaching_back_to(self.ended[first - 1]);
        let error = |&first: &usize| {
            let removed = self.ended[first];
            joined(first).line.game_at(removed.real_end()).abs_diff(removed.end)
        };
        let first = (1..self.ended.len() - 1).min_by_key(error).unwrap_or(1);
        self.ended[first + 1] = joined(first);
        self.ended.remove(first);
    }
}
