//! The unit in which game time is counted at one rate.
//!
//! The unit is chosen so that a tick is a whole number of units, and so is the game time in a real
//! nanosecond at any time scale. Write the tick's length in nanoseconds as a fraction: the unit is
//! a femtosecond divided by that fraction's denominator. At 60 Hz a tick is 50,000,000/3 ns, so the
//! unit is a third of a femtosecond.

use core::time::Duration;

use super::Rate;
use super::exact::{MILLION, mul_div, nearest_duration};

/// A variable stepper has no rate, so it takes its unit and its single ticks from this one.
const NOMINAL_RATE: Rate = Rate::HZ_60;
const FEMTOS_PER_SEC: f64 = 1e15;

/// How many units make a femtosecond and a tick at one rate. They are worked out once, to save
/// divisions in every frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Units {
    pub(crate) per_femto: u64,
    pub(crate) per_tick: u128,
    pub(crate) per_tick_f64: f64,
    pub(crate) tick_secs: f64,
    /// A [`Total`](super::Total) splits each unit further, into as many parts as fit 63 bits.
    pub(crate) parts_per_nano: u64,
    pub(super) parts_per_unit: u64,
    /// A tick's length, in whole nanoseconds and in the parts left over.
    pub(super) tick_nanos: u64,
    pub(super) tick_parts: u64,
}

impl Units {
    pub(crate) fn of(rate: Option<Rate>) -> Self {
        let nominal = rate.unwrap_or(NOMINAL_RATE);
        let (nanos, per_femto) = nominal.nanos_per_ticks();
        let per_tick = u128::from(nanos) * u128::from(MILLION);
        let per_nano = per_femto * MILLION;
        let parts_per_unit = 1 << (per_nano.leading_zeros() - 1);
        Self {
            per_femto,
            per_tick,
            per_tick_f64: per_tick as f64,
            tick_secs: nominal.period_secs(),
            parts_per_nano: per_nano * parts_per_unit,
            parts_per_unit,
            tick_nanos: nanos / per_femto,
            tick_parts: nanos % per_femto * MILLION * parts_per_unit,
        }
    }

    #[inline]
    pub(crate) fn per_nano(&self) -> u128 {
        (self.per_femto * MILLION).into()
    }

    pub(crate) fn of_nanos(&self, nanos: u128) -> u128 {
        nanos.saturating_mul(self.per_nano())
    }

    pub(crate) fn of_ticks(&self, ticks: u128) -> u128 {
        self.per_tick.saturating_mul(ticks)
    }

    /// The same time in `other` units, rounded down.
    pub(crate) fn convert(&self, count: u128, other: &Self) -> u128 {
        mul_div(count, other.per_femto, self.per_femto)
    }

    pub(crate) fn duration(&self, count: u128) -> Duration {
        nearest_duration(count, self.per_nano())
    }

    pub(crate) fn secs(&self, count: u128) -> f64 {
        count as f64 / (self.per_femto as f64 * FEMTOS_PER_SEC)
    }
}
