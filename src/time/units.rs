//! The unit in which game time is counted at one rate.
//!
//! It is so small that a tick, and a nanosecond at any time scale, are both whole numbers of it: a
//! femtosecond, divided by the denominator of the tick's length in nanoseconds. At 60 Hz a tick is
//! 50,000,000/3 ns, so the unit is a third of a femtosecond.

use core::time::Duration;

use super::Rate;
use super::exact::{MILLION, mul_div, nearest_duration};

/// The length of a variable stepper's single tick, and so the source of its unit.
const NOMINAL_RATE: Rate = Rate::HZ_60;
const FEMTOS_PER_SEC: f64 = 1e15;

/// What follows from a rate, worked out once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Units {
    pub(crate) per_femto: u64,
    pub(crate) per_tick: u128,
    pub(crate) per_tick_f64: f64,
    pub(crate) tick_secs: f64,
    /// Just under a nanosecond, which is as much as a due tick may lack.
    pub(crate) slack: u64,
    /// What is owed plus `slack` makes a tick due from here up.
    pub(crate) due_at: u128,
    /// `per_tick` when that is fixed and fits an `i64`, as at all usual rates. Otherwise 0.
    pub(crate) per_short_tick: u64,
}

impl Units {
    pub(crate) fn of(rate: Option<Rate>) -> Self {
        let nominal = rate.unwrap_or(NOMINAL_RATE);
        let (nanos, per_femto) = nominal.nanos_per_ticks();
        let per_tick = u128::from(nanos) * u128::from(MILLION);
        let per_nano = per_femto * MILLION;
        Self {
            per_femto,
            per_tick,
            per_tick_f64: per_tick as f64,
            tick_secs: nominal.period_secs(),
            slack: per_nano - 1,
            due_at: if rate.is_some() { per_tick } else { per_nano.into() },
            per_short_tick: rate.and(i64::try_from(per_tick).ok()).map_or(0, i64::unsigned_abs),
        }
    }

    /// The units in a real nanosecond, at a time scale given in millionths.
    #[inline]
    pub(crate) fn per_real_nano(self, millionths: u64) -> u128 {
        u128::from(self.per_femto) * u128::from(millionths)
    }

    pub(crate) fn of_ticks(self, ticks: u64) -> u128 {
        self.per_tick.saturating_mul(ticks.into())
    }

    /// The same time in `other` units, rounded down.
    pub(crate) fn convert(self, count: u128, other: Self) -> u128 {
        mul_div(count, other.per_femto, self.per_femto)
    }

    pub(crate) fn duration(self, count: u128) -> Duration {
        nearest_duration(count, self.per_real_nano(MILLION))
    }

    pub(crate) fn secs(self, count: u128) -> f64 {
        count as f64 / (self.per_femto as f64 * FEMTOS_PER_SEC)
    }
}

/// A running total that outlives a change of units.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Total {
    earlier_femtos: u128,
    count: u128,
}

impl Total {
    pub(crate) fn plus(self, count: u128) -> Self {
        Self { count: self.count.saturating_add(count), ..self }
    }

    /// The same total, ready to go on in any units.
    pub(crate) fn closed(self, units: Units) -> Self {
        let femtos = self.count / u128::from(units.per_femto);
        Self { earlier_femtos: self.earlier_femtos.saturating_add(femtos), count: 0 }
    }

    pub(crate) fn duration(self, units: Units) -> Duration {
        nearest_duration(self.closed(units).earlier_femtos, MILLION.into())
    }
}
