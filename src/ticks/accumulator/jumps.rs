//! Moving to another tick or moment, without running the ticks between.

use super::{Accumulator, LastTick};
use crate::ticks::TickBounds;
use crate::time::Total;
use crate::time::exact::signed;

impl Accumulator {
    /// The fixed tick that would follow a seek to `number`.
    pub(crate) fn tick_at(&self, number: u64) -> TickBounds {
        let start = self.start_of(number);
        TickBounds::new(start, start.plus_one_tick(&self.units), self.units.tick_secs, &self.units)
    }

    pub(crate) fn seek(&mut self, number: u64) {
        if number != self.ticks() && self.ledger.last_tick != LastTick::Drawn {
            self.ledger.last_tick = LastTick::Usual;
        }
        (self.ledger.simulated, self.ledger.ticks) = (self.start_of(number), number);
        self.shown = 0;
    }

    fn start_of(&self, number: u64) -> Total {
        self.ledger.simulated.plus_ticks(i128::from(number) - i128::from(self.ticks()), &self.units)
    }

    /// How far a moment is ahead of all that is simulated and owed.
    pub(crate) fn gap_to(&self, nanos: u128) -> i128 {
        self.ledger.simulated.until(nanos, &self.units).saturating_sub(self.ledger.owed)
    }

    /// The game time when `owed` is owed, in femtoseconds.
    pub(crate) fn femtos_at(&self, owed: i128) -> u128 {
        let since_zero = owed.saturating_sub(self.ledger.simulated.until(0, &self.units));
        since_zero.max(0).unsigned_abs() / u128::from(self.units.per_femto)
    }

    pub(crate) fn last_start_femtos(&self) -> u128 {
        self.femtos_at(-signed(self.last_length()))
    }

    /// Makes the game time `nanos`, with no tick due.
    pub(crate) fn jump_to(&mut self, nanos: u128) {
        let ahead = self.ledger.simulated.until(nanos, &self.units);
        let (ticks, owed) = self.fixed_tick().map(signed).map_or((0, 0), |tick| {
            // A tick's start is rounded, so a moment a fraction of a nanosecond before it counts too.
            let ticks = ahead.saturating_add(tick - self.due_at).div_euclid(tick);
            (ticks, ahead.saturating_sub(ticks.saturating_mul(tick)))
        });
        let number = ticks.saturating_add(self.ticks().into());
        self.ledger.ticks = number.clamp(0, u64::MAX.into()) as u64;
        self.ledger.simulated = Total::of_nanos(nanos).plus(-owed, &self.units);
        self.ledger.owed = self.ledger.simulated.until(nanos, &self.units);
        (self.ledger.last_tick, self.shown) = (LastTick::at(self.rate()), 0);
    }
}
