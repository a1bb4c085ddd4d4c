//! The times that a follower has given out, which its later answers must agree with.
//!
//! Think of a graph of the follower's time against local time. The stored answers are the corners
//! of a line on that graph, and the line never falls. A question about a moment that the line
//! covers is read from the line, and a question about a later moment extends the line.
//!
//! An answer that the follower must keep to is a *promise*. An answer about a moment far ahead is
//! only a *forecast*, which the follower may revise.

use super::speeds::Speeds;
use super::tracker::Tracker;
use super::{LONGEST_GLIDE, LONGEST_WAIT, MILLISECOND, Nanos};
use crate::fixed_vec::FixedVec;
use crate::time::exact::{same_part, signed};

/// The line is extended by at least this much, so that at any frame rate it covers a second: half
/// for the recent past, and half for the near future.
const LEAST_STEP: Nanos = 4 * MILLISECOND;
const KEPT: usize = 256;
const RECENT: Nanos = 500 * MILLISECOND;
/// An answer about a moment further ahead than this is only a forecast. To keep to such an answer,
/// the follower would have to ignore the remote clock until that moment.
const FURTHEST_PROMISE: Nanos = 750 * MILLISECOND;

#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub(super) local: Nanos,
    pub(super) time: Nanos,
}

#[derive(Clone, Debug)]
pub(super) struct Answers {
    oldest_first: FixedVec<Answer, KEPT>,
    /// A local time that is known to have come.
    pub(super) passed: Nanos,
}

impl Answers {
    pub(super) const NONE: Self =
        Self { oldest_first: FixedVec::new(Answer { local: 0, time: 0 }), passed: 0 };

    pub(super) fn give(&mut self, local: Nanos, tracker: &Tracker, speeds: &Speeds) -> Nanos {
        let (earlier, later) = self.split_at(local);
        if later.first().is_none_or(|next| next.local - local.max(self.passed) > FURTHEST_PROMISE) {
            self.oldest_first.truncate(earlier.len());
            self.extend_to(local, tracker, speeds);
        }
        // The line now reaches `local`, so `later` isn't empty.
        let (earlier, later) = self.split_at(local);
        let next = later[0];
        let Some(last) = earlier.last() else {
            return next.time - speeds.scaled_between(local, next.local);
        };
        let [part, length, rise] =
            [local - last.local, next.local - last.local, next.time - last.time]
                .map(Nanos::unsigned_abs);
        let time = last.time + signed(same_part(part, length, rise));
        // The end of such a long piece of the line could later be taken for a forecast, and
        // removed. This answer is a promise, so it gets a corner of its own.
        if signed(length) > FURTHEST_PROMISE && local < next.local {
            self.insert(Answer { local, time });
        }
        time
    }

    /// The end of the line as seen from `local`, leaving out forecasts.
    pub(super) fn last_promise(&self, local: Nanos) -> Option<Answer> {
        let (earlier, later) = self.split_at(local);
        let mut reached = local;
        let promises = later.iter().take_while(|answer| {
            answer.local - core::mem::replace(&mut reached, answer.local) <= FURTHEST_PROMISE
        });
        promises.last().or(earlier.last()).copied()
    }

    fn extend_to(&mut self, local: Nanos, tracker: &Tracker, speeds: &Speeds) {
        let end = self.oldest_first.last().copied();
        let local = end.map_or(local, |end| local.max(end.local + LEAST_STEP));
        let estimate = tracker.estimate(speeds.at(local));
        let Some(end) = end else { return self.insert(Answer { local, time: estimate }) };
        if end.time - estimate > LONGEST_WAIT {
            // A jump back begins a new line in the recent past, so that it isn't taken for a forecast.
            let begins = local - RECENT;
            self.oldest_first.truncate(0);
            self.insert(Answer {
                local: begins,
                time: estimate - speeds.scaled_between(begins, local),
            });
            return self.insert(Answer { local, time: estimate });
        }
        // A jump gets a corner at each end, so that no question lands in the middle of it.
        let unjumped = end.time + speeds.scaled_between(end.local, local);
        if estimate - unjumped > LONGEST_GLIDE {
            self.insert(Answer { local: local - 1, time: unjumped });
        }
        self.insert(Answer { local, time: estimate.max(end.time) });
    }

    fn insert(&mut self, answer: Answer) {
        if self.oldest_first.is_full() {
            self.passed = self.passed.max(self.oldest_first.remove(0).local);
        }
        let index = self.oldest_first.partition_point(|other| other.local <= answer.local);
        self.oldest_first.insert(index, answer);
    }

    fn split_at(&self, local: Nanos) -> (&[Answer], &[Answer]) {
        let answers = &self.oldest_first;
        answers.split_at(answers.partition_point(|answer| answer.local < local))
    }
}
