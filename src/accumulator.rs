//! The ledger of game time: what is owed, what has been handed out, and what was given up.
//!
//! Time is counted in units so small that a tick, and a nanosecond at any time scale, are both
//! whole numbers of them: a femtosecond divided by the denominator of the tick's length in
//! nanoseconds. At 60 Hz a tick is 50,000,000/3 ns, so a unit is a third of a femtosecond.

use core::time::Duration;

use crate::exact::{mul_div, nearest_duration};
use crate::rate::Rate;
use crate::time_scale::MILLION;

/// The length of a variable stepper's single tick, and so the source of its units.
const NOMINAL_RATE: Rate = Rate::HZ_60;
const FEMTOS_PER_NANO: u64 = MILLION;
const JUST_BELOW_ONE: f64 = 1.0 - f64::EPSILON / 2.0;

#[derive(Clone, Debug)]
pub(crate) struct Accumulator {
    rate: Option<Rate>,
    per_femto: u64,
    tick: u128,
    tick_secs: f64,
    /// What is owed, plus `head_start`.
    balance: u128,
    /// One unit under a nanosecond, so that a tick is due once less than that is missing.
    head_start: u64,
    ticks: u64,
    simulated: Total,
    dropped: Total,
    /// `dropped`, rounded when it changes: that is rare, and every frame reads it.
    dropped_rounded: Duration,
}

/// A running total that outlives a change of units.
#[derive(Clone, Copy, Debug, Default)]
struct Total {
    earlier_femtos: u128,
    units: u128,
}

impl Total {
    #[inline]
    fn add(&mut self, units: u128) {
        self.units = self.units.saturating_add(units);
    }

    fn femtos(self, per_femto: u64) -> u128 {
        self.earlier_femtos.saturating_add(self.units / u128::from(per_femto))
    }

    fn rounded(self, per_femto: u64) -> Duration {
        nearest_duration(self.femtos(per_femto), FEMTOS_PER_NANO.into())
    }

    fn carried_over(self, per_femto: u64) -> Self {
        Self { earlier_femtos: self.femtos(per_femto), units: 0 }
    }
}

impl Accumulator {
    pub(crate) fn new(rate: Option<Rate>) -> Self {
        let nominal = rate.unwrap_or(NOMINAL_RATE);
        let (nanos, per_femto) = nominal.nanos_per_ticks();
        let head_start = per_femto * FEMTOS_PER_NANO - 1;
        Self {
            rate,
            per_femto,
            tick: u128::from(nanos) * u128::from(FEMTOS_PER_NANO),
            tick_secs: nominal.period_secs(),
            balance: head_start.into(),
            head_start,
            ticks: 0,
            simulated: Total::default(),
            dropped: Total::default(),
            dropped_rounded: Duration::ZERO,
        }
    }

    /// A ledger that goes on from this one's ticks, with exactly `span` owed.
    pub(crate) fn continued_with(&self, span: Duration) -> Self {
        let mut next =
            Self { ticks: self.ticks, simulated: self.simulated, ..Self::new(self.rate) };
        next.add(span.as_nanos().saturating_mul(self.per_real_nano(MILLION)));
        next
    }

    pub(crate) fn rate(&self) -> Option<Rate> {
        self.rate
    }

    /// The length of a fixed tick, in units.
    pub(crate) fn fixed_tick(&self) -> Option<u128> {
        self.rate.map(|_| self.tick)
    }

    /// The units in a real nanosecond, at a time scale given in millionths.
    pub(crate) fn per_real_nano(&self, millionths: u64) -> u128 {
        u128::from(self.per_femto) * u128::from(millionths)
    }

    #[inline]
    pub(crate) fn add(&mut self, units: u128) {
        self.balance = self.balance.saturating_add(units);
    }

    pub(crate) fn add_ticks(&mut self, ticks: u32) {
        self.add(self.tick * u128::from(ticks));
    }

    pub(crate) fn give_up(&mut self, units: u128) {
        if units > 0 {
            self.dropped.add(units);
            self.dropped_rounded = self.dropped.rounded(self.per_femto);
        }
    }

    /// Gives up the whole ticks owed, and keeps the fraction.
    pub(crate) fn give_up_backlog(&mut self) {
        let backlog = self.backlog();
        self.balance -= backlog;
        self.give_up(backlog);
    }

    #[inline]
    pub(crate) fn is_tick_due(&self) -> bool {
        match self.rate {
            Some(_) => self.balance >= self.tick,
            None => self.owed_units() > 0,
        }
    }

    /// The fewest units that would make a tick due. A variable one needs no particular amount.
    pub(crate) fn missing(&self) -> u128 {
        self.fixed_tick().map_or(0, |tick| tick.saturating_sub(self.balance))
    }

    /// The length of the whole ticks owed, in units.
    pub(crate) fn backlog(&self) -> u128 {
        match self.rate {
            _ if !self.is_tick_due() => 0,
            Some(_) => self.balance - self.balance % self.tick,
            None => self.owed_units(),
        }
    }

    /// Hands out the tick that is due: its number, and its length in seconds.
    #[inline]
    pub(crate) fn take_due_tick(&mut self) -> (u64, f64) {
        let (units, secs) = match self.rate {
            Some(_) => (self.tick, self.tick_secs),
            None => (self.owed_units(), self.secs(self.owed_units())),
        };
        self.balance -= units;
        (self.count_tick(units), secs)
    }

    /// Hands out a tick that wasn't owed, so that the balance and alpha stay as they are.
    pub(crate) fn take_extra_tick(&mut self) -> (u64, f64) {
        (self.count_tick(self.tick), self.tick_secs)
    }

    #[inline]
    fn count_tick(&mut self, units: u128) -> u64 {
        self.simulated.add(units);
        let number = self.ticks;
        self.ticks = number.saturating_add(1);
        number
    }

    pub(crate) fn set_rate(&mut self, rate: Rate) {
        if self.rate == Some(rate) {
            return;
        }
        let mut next = Self {
            ticks: self.ticks,
            simulated: self.simulated.carried_over(self.per_femto),
            dropped: self.dropped.carried_over(self.per_femto),
            dropped_rounded: self.dropped_rounded,
            ..Self::new(Some(rate))
        };
        let in_new_units = |units| mul_div(units, next.per_femto, self.per_femto);
        let before = in_new_units(self.owed_units());
        let after = match self.rate {
            None => before,
            Some(old) => {
                let whole = in_new_units(self.backlog());
                let fraction = self.owed_units().saturating_sub(self.backlog());
                let same_alpha =
                    mul_div(fraction, rate.nanos_per_ticks().0, old.nanos_per_ticks().0);
                // A shorter tick could bring the fraction within a nanosecond of being due.
                let not_yet_due = next.tick - u128::from(next.head_start) - 1;
                (whole - whole % next.tick).saturating_add(same_alpha.min(not_yet_due))
            }
        };
        next.add(after);
        next.give_up(before.saturating_sub(after));
        *self = next;
    }

    #[inline]
    pub(crate) fn alpha(&self) -> f64 {
        if self.rate.is_none() || self.is_tick_due() {
            return 1.0;
        }
        (self.owed_units() as f64 / self.tick as f64).min(JUST_BELOW_ONE)
    }

    #[inline]
    pub(crate) fn ticks(&self) -> u64 {
        self.ticks
    }

    /// What is owed, along with `extra_ticks` more.
    pub(crate) fn owed(&self, extra_ticks: u32) -> Duration {
        let units = self.owed_units().saturating_add(self.tick * u128::from(extra_ticks));
        nearest_duration(units, self.per_real_nano(MILLION))
    }

    pub(crate) fn simulated(&self) -> Duration {
        self.simulated.rounded(self.per_femto)
    }

    pub(crate) fn dropped(&self) -> Duration {
        self.dropped_rounded
    }

    #[inline]
    pub(crate) fn owed_units(&self) -> u128 {
        self.balance.saturating_sub(self.head_start.into())
    }

    fn secs(&self, units: u128) -> f64 {
        units as f64 / (self.per_femto as f64 * 1e15)
    }
}
