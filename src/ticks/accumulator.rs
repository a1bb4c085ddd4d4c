//! The ledger of game time: what is owed, what has been handed out, and what was given up.
//!
//! Every `u128` here is a count of the exact units that `Units` describes.

use core::time::Duration;

use crate::time::exact::{MILLION, mul_div};
use crate::time::{Rate, Total, Units};

const JUST_BELOW_ONE: f64 = 1.0 - f64::EPSILON / 2.0;

#[derive(Clone, Debug)]
pub(crate) struct Accumulator {
    rate: Option<Rate>,
    units: Units,
    /// What is owed, plus the slack. A tick that came a little early leaves less than the slack.
    balance: u128,
    ticks: u64,
    /// The length of `settled_ticks` of the ticks. Each of the others had the present length.
    settled: Total,
    settled_ticks: u64,
    dropped: Total,
    /// `dropped`, rounded when it changes: that is rare, and every frame reads it.
    dropped_duration: Duration,
}

/// Time coming in.
impl Accumulator {
    pub(crate) fn new(rate: Option<Rate>) -> Self {
        let units = Units::of(rate);
        Self {
            rate,
            units,
            balance: units.slack.into(),
            ticks: 0,
            settled: Total::default(),
            settled_ticks: 0,
            dropped: Total::default(),
            dropped_duration: Duration::ZERO,
        }
    }

    /// A ledger that goes on from this one's ticks, with exactly `span` owed.
    pub(crate) fn continued_with(&self, span: Duration) -> Self {
        let Self { ticks, settled, settled_ticks, .. } = *self;
        let mut next = Self { ticks, settled, settled_ticks, ..Self::new(self.rate) };
        next.add(span.as_nanos().saturating_mul(self.per_real_nano(MILLION)));
        next
    }

    /// The units in a real nanosecond, at a time scale given in millionths.
    #[inline]
    pub(crate) fn per_real_nano(&self, millionths: u64) -> u128 {
        self.units.per_real_nano(millionths)
    }

    pub(crate) fn add(&mut self, time: u128) {
        self.balance = self.balance.saturating_add(time);
    }

    pub(crate) fn add_ticks(&mut self, ticks: u32) {
        self.add(self.units.of_ticks(ticks.into()));
    }

    pub(crate) fn set_rate(&mut self, rate: Rate) {
        if self.rate == Some(rate) {
            return;
        }
        let (old, new) = (self.units, Units::of(Some(rate)));
        let before = old.convert(self.owed_units(), new);
        let after = self.rate.map_or(before, |old_rate| {
            let whole = old.convert(self.backlog(), new);
            let fraction = self.owed_units().saturating_sub(self.backlog());
            let same_alpha =
                mul_div(fraction, rate.nanos_per_ticks().0, old_rate.nanos_per_ticks().0);
            // A shorter tick could bring the fraction within a nanosecond of being due.
            let not_yet_due = new.per_tick - new.per_real_nano(MILLION);
            (whole - whole % new.per_tick).saturating_add(same_alpha.min(not_yet_due))
        });
        (self.settled, self.settled_ticks) = (self.simulated_total().closed(old), self.ticks);
        self.dropped = self.dropped.closed(old);
        (self.rate, self.units) = (Some(rate), new);
        self.balance = after.saturating_add(new.slack.into());
        self.give_up(before.saturating_sub(after));
    }
}

/// Time going out. A tick is its number, and its length in seconds.
impl Accumulator {
    #[inline]
    pub(crate) fn is_tick_due(&self) -> bool {
        self.balance >= self.units.due_at
    }

    #[inline]
    pub(crate) fn take_due_tick(&mut self) -> Option<(u64, f64)> {
        if !self.is_tick_due() {
            return None;
        }
        if self.rate.is_none() {
            return Some(self.take_variable_tick());
        }
        self.balance -= self.units.per_tick;
        Some(self.take_extra_tick())
    }

    #[cold] // only to keep it out of the fixed loop's way
    fn take_variable_tick(&mut self) -> (u64, f64) {
        let length = self.owed_units();
        self.balance -= length;
        self.settled = self.settled.plus(length);
        self.settled_ticks += 1;
        (self.take_extra_tick().0, self.units.secs(length))
    }

    /// A tick that wasn't owed, so that the balance and alpha stay as they are.
    #[inline]
    pub(crate) fn take_extra_tick(&mut self) -> (u64, f64) {
        self.ticks += 1;
        (self.ticks - 1, self.units.tick_secs)
    }

    pub(crate) fn give_up(&mut self, time: u128) {
        if time != 0 {
            self.dropped = self.dropped.plus(time);
            self.dropped_duration = self.dropped.duration(self.units);
        }
    }

    /// Gives up the whole ticks owed, and keeps the fraction.
    pub(crate) fn give_up_backlog(&mut self) {
        let backlog = self.backlog();
        self.balance -= backlog;
        self.give_up(backlog);
    }
}

/// Reading the ledger.
impl Accumulator {
    pub(crate) fn rate(&self) -> Option<Rate> {
        self.rate
    }

    pub(crate) fn fixed_tick(&self) -> Option<u128> {
        self.rate.map(|_| self.units.per_tick)
    }

    pub(crate) fn owed_units(&self) -> u128 {
        self.balance.saturating_sub(self.units.slack.into())
    }

    /// The length of the whole ticks owed.
    pub(crate) fn backlog(&self) -> u128 {
        self.fixed_tick().map_or(self.owed_units(), |tick| self.balance - self.balance % tick)
    }

    /// The least that would make a tick due. A variable one needs no particular amount.
    pub(crate) fn missing(&self) -> u128 {
        self.fixed_tick().map_or(0, |tick| tick.saturating_sub(self.balance))
    }

    #[inline]
    pub(crate) fn alpha(&self) -> f64 {
        if self.balance < self.units.per_short_tick.into() {
            (self.balance as i64 - self.units.slack as i64).max(0) as f64 / self.units.per_tick_f64
        } else {
            self.unusual_alpha()
        }
    }

    #[cold]
    fn unusual_alpha(&self) -> f64 {
        if self.is_tick_due() || self.rate.is_none() {
            return 1.0;
        }
        (self.owed_units() as f64 / self.units.per_tick_f64).min(JUST_BELOW_ONE)
    }

    #[inline]
    pub(crate) fn ticks(&self) -> u64 {
        self.ticks
    }

    /// What is owed, along with `extra_ticks` more.
    pub(crate) fn owed(&self, extra_ticks: u32) -> Duration {
        self.units
            .duration(self.owed_units().saturating_add(self.units.of_ticks(extra_ticks.into())))
    }

    pub(crate) fn simulated(&self) -> Duration {
        self.simulated_total().duration(self.units)
    }

    #[inline]
    pub(crate) fn dropped(&self) -> Duration {
        self.dropped_duration
    }

    fn simulated_total(&self) -> Total {
        self.settled.plus(self.units.of_ticks(self.ticks - self.settled_ticks))
    }
}
