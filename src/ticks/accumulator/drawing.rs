//! Where the picture stands, between the last tick's start and its end.

use super::Accumulator;
use crate::steps::TickBounds;
use crate::time::Rate;
use crate::time::exact::{same_part, signed};

const JUST_BELOW_ONE: f64 = 1.0 - f64::EPSILON / 2.0;

/// The tick that alpha draws across.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)] // every frame writes and reads the tag, which would otherwise be 128 bits
pub(crate) enum LastTick {
    /// It is as long as the next.
    Usual,
    /// It is from before a change of rate.
    OfLength(u128),
    /// The picture has reached its end, as it does at once when variable, and waits there.
    Drawn,
}

impl LastTick {
    pub(super) fn at(rate: Option<Rate>) -> Self {
        if rate.is_some() { Self::Usual } else { Self::Drawn }
    }
}

impl Accumulator {
    #[inline]
    pub(crate) fn alpha(&self) -> f64 {
        if self.is_tick_due() || matches!(self.ledger.last_tick, LastTick::Drawn) {
            return 1.0;
        }
        self.fraction_owed()
    }

    #[inline]
    fn fraction_owed(&self) -> f64 {
        // Converting 128 bits is slow, and no usual rate needs it.
        match i64::try_from(self.ledger.owed) {
            Ok(owed) => owed.max(0) as f64 / self.units.per_tick_f64,
            Err(_) => self.fraction_of_long_tick(),
        }
        .min(JUST_BELOW_ONE)
    }

    #[cold]
    fn fraction_of_long_tick(&self) -> f64 {
        self.owed_units() as f64 / self.units.per_tick_f64
    }

    /// A frame that ends with a tick still due is drawn at the last one's end. The picture must
    /// then stay there, even if a change of rate or a stop leaves less than a tick owed.
    pub(crate) fn note_frame_drawn(&mut self) {
        if self.is_tick_due() && self.undrawn() <= self.units.per_nano() / 2 {
            self.ledger.last_tick = LastTick::Drawn;
        }
    }

    pub(crate) fn drawn_nanos(&self) -> u128 {
        self.nanos_before_end(self.undrawn())
    }

    /// How much of the last tick the picture has yet to cross.
    fn undrawn(&self) -> u128 {
        let unowed = self.units.per_tick.saturating_sub(self.owed_units());
        same_part(unowed, self.units.per_tick, self.last_length())
    }

    pub(crate) fn last_start_nanos(&self) -> u128 {
        self.nanos_before_end(self.last_length())
    }

    /// The balance that brings the picture to a moment, or as far back towards it as it can go.
    pub(crate) fn balance_to_draw(&self, nanos: u128) -> i128 {
        let ahead = self.ledger.simulated.until(nanos, &self.units);
        let (tick, last) = (self.fixed_tick().unwrap_or(0), self.last_length());
        if ahead > 0 {
            ahead.saturating_add_unsigned(tick)
        } else if ahead.unsigned_abs() < last {
            signed(tick.saturating_sub(same_part(ahead.unsigned_abs(), last, tick)))
        } else {
            0
        }
    }

    /// The next fixed tick, cut short at what is owed.
    pub(crate) fn partial_tick(&self) -> Option<(f64, TickBounds)> {
        let Self { ledger, units, .. } = self;
        let owed = signed(self.owed_units().min(self.fixed_tick()?));
        let bounds = TickBounds::new(
            ledger.simulated,
            ledger.simulated.plus(owed, units),
            units.tick_secs,
            units,
        );
        (owed > 0).then(|| (self.fraction_owed() * units.tick_secs, bounds))
    }

    pub(super) fn last_length(&self) -> u128 {
        match self.ledger.last_tick {
            LastTick::Usual => self.units.per_tick,
            LastTick::OfLength(length) => length,
            LastTick::Drawn => 0,
        }
    }

    fn nanos_before_end(&self, time: u128) -> u128 {
        self.ledger.simulated.plus(-signed(time), &self.units).nearest_nanos(&self.units)
    }
}
