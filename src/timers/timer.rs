//! A timer that needs no updating.

use core::time::Duration;

use super::FineTime;
use super::due::{Due, TOLERANCE_NANOS};
use super::period::Period;
use crate::ticks::Tick;
use crate::time::Rate;
use crate::time::exact::{MOST_NANOS, duration};

/// Something that happens at a steady rate in game time. For something that happens once, use an
/// [`Alarm`](crate::Alarm).
///
/// You never update a timer. In each tick, ask it what is [`due`](Self::due). So a timer can't
/// drift, and it gives the same results through a pause, slow motion, a preview or a rollback.
///
/// A timer gives only the occurrences in the tick that you pass it. If you don't ask it in every
/// tick, pass it a tick that is extended back with [`Tick::since`]. To stop or slow a timer, as for
/// a stun, give it the ticks of a [`LocalClock`](crate::LocalClock). Its times are then times on
/// that clock.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{Rate, Stepper, Timer};
///
/// let think = Timer::every(Rate::hz(10)?);
///
/// let mut stepper = Stepper::fixed(Rate::HZ_60).preview(Duration::from_secs(1));
/// while let Some(tick) = stepper.next_tick() {
///     assert_eq!(think.due(tick).count() == 1, tick.number() % 6 == 0);
/// }
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timer {
    first_nanos: u128,
    /// `None` only for a one-off timer that version 0.2 stored.
    period: Option<Period>,
}

impl Timer {
    /// Creates a timer that repeats at exactly `rate`. Its first occurrence is at game time 0.
    #[must_use]
    pub const fn every(rate: Rate) -> Self {
        Self { first_nanos: 0, period: Some(Period::of(rate)) }
    }

    /// Returns the same timer with its first occurrence at the game time `at`.
    #[must_use]
    pub const fn starting_at(self, at: Duration) -> Self {
        Self { first_nanos: at.as_nanos(), ..self }
    }

    /// The occurrences in this tick, in order. A tick includes its start but not its end, so every
    /// occurrence is in exactly one tick.
    ///
    /// An occurrence less than a microsecond before a tick's start belongs to that tick. That
    /// allows for rounding, as in `Duration::from_secs_f32(0.7)`.
    #[inline]
    pub fn due(&self, tick: Tick) -> impl Iterator<Item = Due> + use<> {
        let (timer, bounds) = (*self, tick.bounds());
        let end = self.cutoff(bounds.end_nanos);
        let mut number = self.first_from(self.cutoff(bounds.start_nanos));
        core::iter::from_fn(move || {
            let is_due = match timer.period {
                Some(period) => period.is_before(number, end),
                None => number == 0 && end > 0,
            };
            is_due.then(|| {
                let due = Due {
                    number: number.try_into().unwrap_or(u64::MAX),
                    at_nanos: timer.nanos_of(number),
                    tick_end_nanos: bounds.end_nanos,
                };
                number += 1;
                due
            })
        })
    }

    /// The game time from `at` until the next occurrence. An occurrence counts as still to come if
    /// a tick that starts at `at` would include it. The result is `None` only for a one-off timer
    /// that was loaded from a save of version 0.2, once its time has passed.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let wave = steadystep::Timer::every(steadystep::Rate::ratio(1, 30)?);
    /// let left = [10, 30, 31].map(|now| wave.remaining(Duration::from_secs(now)));
    /// assert_eq!(left, [20, 0, 29].map(|secs| Some(Duration::from_secs(secs))));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    #[must_use]
    pub fn remaining(&self, at: Duration) -> Option<Duration> {
        let number = self.first_from(self.cutoff(at.as_nanos()));
        (self.period.is_some() || number == 0)
            .then(|| duration(self.nanos_of(number).saturating_sub(at.as_nanos())))
    }

    #[cfg(feature = "serde")]
    pub(crate) const fn stored_one_off(at: Duration) -> Self {
        Self { first_nanos: at.as_nanos(), period: None }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn parts(self) -> (u128, Option<Rate>) {
        (self.first_nanos, self.period.map(Period::rate))
    }

    /// The time that divides the occurrences before a tick's start or end from those after it,
    /// measured from the first occurrence.
    #[inline]
    fn cutoff(self, edge_nanos: u128) -> u128 {
        edge_nanos.saturating_sub(self.first_nanos + TOLERANCE_NANOS).min(MOST_NANOS)
    }

    /// The number of the first occurrence that is at least `nanos` after occurrence 0.
    #[inline]
    fn first_from(self, nanos: u128) -> u128 {
        self.period.map_or((nanos > 0).into(), |period| period.first_from(nanos))
    }

    #[inline]
    fn nanos_of(self, number: u128) -> u128 {
        let first = FineTime::of_nanos(self.first_nanos);
        self.period.map_or(self.first_nanos, |period| period.nanos_of(number, first))
    }
}
