//! The count of game time: what is owed, what has been handed out as ticks, and what was dropped.
//!
//! Every 128-bit number here is a count of [`Units`], unless its name gives another unit.

mod drawing;
mod jumps;
mod rate_change;

use core::time::Duration;

pub(crate) use drawing::LastTick;

use crate::flow::{GameSpeed, Tally};
use crate::ticks::TickBounds;
use crate::time::exact::{MILLION, signed};
use crate::time::{Rate, Total, Units};

/// The counts that are part of a saved game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ledger {
    pub(crate) rate: Option<Rate>,
    pub(crate) ticks: u64,
    pub(crate) simulated: Total,
    /// This is below zero after a tick that came a little early, and in some saves from version 0.2.
    pub(crate) owed: i128,
    pub(crate) dropped: Total,
    pub(crate) last_tick: LastTick,
}

#[derive(Clone, Debug)]
pub(crate) struct Accumulator {
    ledger: Ledger,
    units: Units,
    /// The time scale of the present frame, in millionths.
    scale: u64,
    /// A tick is due once this much is owed.
    due_at: i128,
    /// The furthest that a frame has drawn since the last tick, as an amount of owed time. If less
    /// than this is owed, the picture waits here.
    shown: i128,
    real_tick_nanos: f64,
    tally: Tally,
}

/// Time coming in.
impl Accumulator {
    pub(crate) fn new(rate: Option<Rate>) -> Self {
        let (simulated, dropped) = Default::default();
        let last_tick = LastTick::at(rate);
        Self::open(Ledger { rate, ticks: 0, simulated, owed: 0, dropped, last_tick }, MILLION)
    }

    fn open(ledger: Ledger, scale: u64) -> Self {
        let (units, tally) = (Units::of(ledger.rate), Tally::default());
        let mut opened =
            Self { ledger, units, scale, due_at: 0, shown: 0, real_tick_nanos: 0.0, tally };
        opened.set_scale(scale);
        opened
    }

    pub(crate) fn restore(&mut self, ledger: Ledger, scale: u64) {
        *self = Self { tally: self.tally, ..Self::open(ledger, scale) };
    }

    /// An accumulator for a preview: it goes on from this one's ticks, with `span` owed.
    pub(crate) fn continued_with(&self, span: Duration) -> Self {
        let given = self.units.of_nanos(span.as_nanos());
        // `rate.period() * n` means n ticks, though the period is rounded.
        let periods = self.rate().map(|rate| rate.period().as_nanos());
        let meant = periods
            .filter(|period| span.as_nanos() % period == 0)
            .map(|period| self.units.of_ticks(span.as_nanos() / period))
            .filter(|&meant| meant > given && meant - given < self.units.per_tick / 2);
        let owed = signed(meant.unwrap_or(given));
        Self::open(Ledger { owed, dropped: Total::default(), ..self.ledger }, MILLION)
    }

    pub(crate) fn set_scale(&mut self, millionths: u64) {
        (self.scale, self.due_at) = (millionths, self.due_at(millionths));
        let per_real_nano = self.speed().per_real_nano() as f64;
        self.real_tick_nanos =
            self.fixed_tick().map_or(f64::INFINITY, |tick| tick as f64 / per_real_nano);
    }

    /// How much must be owed for a tick to be due. Even a perfect timestamp is rounded, so a tick
    /// is due when under a nanosecond of it is missing. That is a nanosecond of game time or of
    /// real time, whichever is longer.
    fn due_at(&self, millionths: u64) -> i128 {
        let nanosecond = self.speed_at(millionths.max(MILLION)).per_real_nano();
        self.fixed_tick().map_or(1, |tick| signed(tick - nanosecond.min(tick / 2) + 1))
    }

    /// Adds a frame of under a second while no tick is due, so that nothing can overflow. Returns
    /// its game time.
    #[inline]
    pub(crate) fn add_short_frame(&mut self, nanos: u32) -> u128 {
        let time = u128::from(u64::from(nanos) * self.units.per_femto) * u128::from(self.scale);
        self.shown = self.shown.max(self.ledger.owed);
        self.ledger.owed += time as i128;
        time
    }

    pub(crate) fn add(&mut self, time: u128) {
        self.ledger.owed = self.ledger.owed.saturating_add_unsigned(time);
    }

    pub(crate) fn set_owed(&mut self, owed: Duration) {
        let owed = self.units.of_nanos(owed.as_nanos());
        self.count_as_dropped(self.owed_or_zero().saturating_sub(owed));
        (self.ledger.owed, self.shown) = (signed(owed), 0);
    }

    /// Steering never takes what is owed below zero.
    pub(crate) fn steer(&mut self, change: i128) {
        self.ledger.owed = self.ledger.owed.saturating_add(change).max(self.ledger.owed.min(0));
    }

    /// Removes time as if it had never come, so it doesn't count as dropped.
    pub(crate) fn take_back(&mut self, time: u128) {
        self.ledger.owed = self.ledger.owed.saturating_sub_unsigned(time);
    }
}

/// Time going out.
impl Accumulator {
    #[inline]
    pub(crate) fn is_tick_due(&self) -> bool {
        self.ledger.owed >= self.due_at
    }

    /// Hands out a tick, which must be due.
    #[inline]
    pub(crate) fn take_tick(&mut self) -> TickBounds {
        if self.rate().is_none() {
            return self.take_variable_tick();
        }
        self.ledger.owed -= self.units.per_tick as i128;
        self.take_single_tick()
    }

    /// Hands out a tick without taking it from what is owed.
    #[inline]
    pub(crate) fn take_single_tick(&mut self) -> TickBounds {
        self.count_tick(self.ledger.simulated.plus_one_tick(&self.units), self.units.tick_secs)
    }

    fn take_variable_tick(&mut self) -> TickBounds {
        let length = core::mem::take(&mut self.ledger.owed);
        let end = self.ledger.simulated.plus(length, &self.units);
        self.count_tick(end, self.units.secs(length.unsigned_abs()))
    }

    #[inline]
    fn count_tick(&mut self, end: Total, secs: f64) -> TickBounds {
        let start = core::mem::replace(&mut self.ledger.simulated, end);
        (self.ledger.last_tick, self.shown) = (LastTick::at(self.rate()), 0);
        self.ledger.ticks = self.ledger.ticks.saturating_add(1);
        self.tally.ticks += 1;
        TickBounds::new(start, end, secs, &self.units)
    }

    /// Counts time that the game couldn't keep up with as dropped.
    pub(crate) fn give_up(&mut self, time: u128) {
        if time != 0 {
            self.tally.times_behind = self.tally.times_behind.wrapping_add(1);
            self.count_as_dropped(time);
        }
    }

    fn count_as_dropped(&mut self, time: u128) {
        let before = self.dropped();
        self.ledger.dropped = self.ledger.dropped.plus(signed(time), &self.units);
        self.tally.dropped = self.tally.dropped.saturating_add(self.dropped() - before);
    }

    /// Drops the whole ticks that are owed, and keeps the fraction of a tick.
    pub(crate) fn give_up_backlog(&mut self) {
        self.give_up_owed(self.backlog());
    }

    /// If the backlog is at least a whole tick over `most`, drops all of the owed time but `most`.
    pub(crate) fn give_up_backlog_over(&mut self, most: u128) {
        let tick = self.fixed_tick().unwrap_or(1);
        if self.backlog().saturating_sub(most) >= tick {
            self.give_up_owed(self.owed_or_zero() - most);
        }
    }

    fn give_up_owed(&mut self, time: u128) {
        self.take_back(time);
        self.give_up(time);
    }
}

/// Reading the counts.
impl Accumulator {
    pub(crate) fn ledger(&self) -> Ledger {
        self.ledger
    }

    #[inline]
    pub(crate) fn units(&self) -> &Units {
        &self.units
    }

    #[inline]
    pub(crate) fn tally(&self) -> Tally {
        self.tally
    }

    #[inline]
    pub(crate) fn rate(&self) -> Option<Rate> {
        self.ledger.rate
    }

    #[inline]
    pub(crate) fn fixed_tick(&self) -> Option<u128> {
        self.rate().map(|_| self.units.per_tick)
    }

    /// The speed of the present frame.
    #[inline]
    pub(crate) fn speed(&self) -> GameSpeed {
        self.speed_at(self.scale)
    }

    #[inline]
    pub(crate) fn speed_at(&self, millionths: u64) -> GameSpeed {
        GameSpeed { units_per_femto: self.units.per_femto, millionths, tick: self.fixed_tick() }
    }

    /// A fixed tick's length in real nanoseconds: infinite when variable or at scale 0.
    #[inline]
    pub(crate) fn real_tick_nanos(&self) -> f64 {
        self.real_tick_nanos
    }

    #[inline]
    pub(crate) fn owed(&self) -> i128 {
        self.ledger.owed
    }

    #[inline]
    pub(crate) fn owed_or_zero(&self) -> u128 {
        self.ledger.owed.max(0).unsigned_abs()
    }

    /// The length of the whole ticks owed.
    pub(crate) fn backlog(&self) -> u128 {
        if !self.is_tick_due() {
            return 0;
        }
        let beyond_first = self.ledger.owed.abs_diff(self.due_at);
        self.fixed_tick()
            .map_or(self.owed_or_zero(), |tick| beyond_first - beyond_first % tick + tick)
    }

    /// How much more must be owed for a tick to be due at a time scale. It is 0 when variable.
    pub(crate) fn missing(&self, millionths: u64) -> u128 {
        if self.rate().is_none() {
            return 0;
        }
        // A tick that isn't due yet needs another frame, even if that frame's scale makes it due.
        let least = i128::from(!self.is_tick_due());
        self.due_at(millionths).saturating_sub(self.ledger.owed).max(least).unsigned_abs()
    }

    /// How much must be owed for a tick to be due after `ticks` others have been taken.
    pub(crate) fn due_after(&self, ticks: u64) -> i128 {
        self.due_at.saturating_add_unsigned(self.units.of_ticks(ticks.into()))
    }

    #[inline]
    pub(crate) fn ticks(&self) -> u64 {
        self.ledger.ticks
    }

    pub(crate) fn simulated_nanos(&self) -> u128 {
        self.ledger.simulated.nearest_nanos(&self.units)
    }

    pub(crate) fn dropped(&self) -> Duration {
        self.ledger.dropped.duration(&self.units)
    }
}
