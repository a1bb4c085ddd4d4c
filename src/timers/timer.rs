//! A timer that is only a place in game time.

use core::time::Duration;

use super::due::{Due, HAIR_NANOS};
use super::period::Period;
use crate::ticks::Tick;
use crate::time::Rate;
use crate::time::exact::{MOST_NANOS, duration};

/// Something that happens once, or at a steady rate, in game time.
///
/// It is a plain value that is never updated: ask it what is [`due`](Self::due) in each tick. So
/// it can't drift, and is the same through a pause, slow motion, a preview or a rollback.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{Rate, Stepper, Timer};
///
/// let think = Timer::every(Rate::hz(10)?);
/// let fuse = Timer::once(Duration::from_secs_f32(0.7));
///
/// let mut stepper = Stepper::fixed(Rate::HZ_60).preview(Duration::from_secs(1));
/// while let Some(tick) = stepper.next_tick() {
///     assert_eq!(think.due(tick).count() == 1, tick.number() % 6 == 0);
///     assert_eq!(fuse.due(tick).count() == 1, tick.number() == 42);
/// }
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timer {
    first_nanos: u128,
    period: Option<Period>,
}

impl Timer {
    /// Happens once, at a game time. For a delay, add it to [`Tick::end`] or to a [`Due::at`].
    #[must_use]
    pub const fn once(at: Duration) -> Self {
        Self { first_nanos: at.as_nanos(), period: None }
    }

    /// Happens at exactly `rate`, from game time 0 on.
    #[must_use]
    pub const fn every(rate: Rate) -> Self {
        Self { first_nanos: 0, period: Some(Period::of(rate)) }
    }

    /// The same timer, first happening at this game time.
    #[must_use]
    pub const fn starting_at(self, at: Duration) -> Self {
        Self { first_nanos: at.as_nanos(), ..self }
    }

    /// What falls from the tick's start up to, but not at, its end, in order.
    ///
    /// Every occurrence is in exactly one tick. One that is less than a microsecond before a tick's
    /// start belongs to that tick, as it was only rounded there.
    #[inline]
    pub fn due(&self, tick: Tick) -> impl Iterator<Item = Due> + use<> {
        let (timer, bounds) = (*self, tick.bounds());
        let end = self.since_first(bounds.end_nanos);
        let mut number = self.first_from(self.since_first(bounds.start_nanos));
        core::iter::from_fn(move || {
            let is_due = match timer.period {
                Some(period) => period.is_before(number, end),
                None => number == 0 && end > 0,
            };
            is_due.then(|| {
                let due = Due {
                    number: number.try_into().unwrap_or(u64::MAX),
                    at_nanos: timer.place_of(number),
                    tick_end_nanos: bounds.end_nanos,
                };
                number += 1;
                due
            })
        })
    }

    /// The game time from `at` until the next occurrence, or `None` when there is none. One that a
    /// tick starting at `at` would give is still to come.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let fuse = steadystep::Timer::once(Duration::from_secs(3));
    /// let left = [1, 3, 4].map(|now| fuse.remaining(Duration::from_secs(now)));
    /// assert_eq!(left, [Some(Duration::from_secs(2)), Some(Duration::ZERO), None]);
    /// ```
    #[must_use]
    pub fn remaining(&self, at: Duration) -> Option<Duration> {
        let number = self.first_from(self.since_first(at.as_nanos()));
        (self.period.is_some() || number == 0)
            .then(|| duration(self.place_of(number).saturating_sub(at.as_nanos())))
    }

    #[cfg(feature = "serde")]
    pub(crate) fn parts(self) -> (u128, Option<Rate>) {
        (self.first_nanos, self.period.map(Period::rate))
    }

    /// Where the edge of a tick cuts the occurrences, counted from the first of them.
    #[inline]
    fn since_first(self, edge_nanos: u128) -> u128 {
        edge_nanos.saturating_sub(self.first_nanos + HAIR_NANOS).min(MOST_NANOS)
    }

    #[inline]
    fn first_from(self, nanos: u128) -> u128 {
        self.period.map_or((nanos > 0).into(), |period| period.first_from(nanos))
    }

    #[inline]
    fn place_of(self, number: u128) -> u128 {
        self.first_nanos + self.period.map_or(0, |period| period.place_of(number))
    }
}
