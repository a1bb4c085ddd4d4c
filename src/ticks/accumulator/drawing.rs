//! Where the picture stands, between the last tick's start and its end.

use super::Accumulator;
use crate::ticks::TickBounds;
use crate::time::Rate;
use crate::time::exact::{same_part, signed};

const JUST_BELOW_ONE: f64 = 1.0 - f64::EPSILON / 2.0;

/// The length of the last tick. The picture moves through that tick as alpha goes from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LastTick {
    /// The last tick was as long as the next will be.
    Usual,
    /// The last tick came before a change of rate.
    OfLength(u128),
    /// The picture has reached the last tick's end, and stays there until the next tick. A variable
    /// stepper is always in this state.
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
        self.fraction_drawn()
    }

    #[inline]
    fn fraction_drawn(&self) -> f64 {
        (self.part_drawn() as f64 / self.units.per_tick_f64).min(JUST_BELOW_ONE)
    }

    /// The part of a tick that alpha stands for.
    #[inline]
    fn part_drawn(&self) -> u128 {
        self.ledger.owed.max(self.shown).unsigned_abs().min(self.units.per_tick)
    }

    /// Records where the picture is, so that it can't go back if the owed time is later reduced.
    pub(crate) fn record_picture(&mut self) {
        self.shown = self.rate().map_or(0, |_| signed(self.part_drawn()));
    }

    /// True if a tick is due, and the picture has reached the end of the one before.
    pub(crate) fn is_drawn_to_end(&self) -> bool {
        self.is_tick_due() && self.undrawn_at(self.part_drawn()) <= self.units.per_nano() / 2
    }

    /// Makes alpha 1 until the next tick. Unlike [`Self::record_picture`], this is saved.
    pub(crate) fn keep_picture_at_end(&mut self) {
        self.ledger.last_tick = LastTick::Drawn;
    }

    pub(crate) fn drawn_nanos(&self) -> u128 {
        self.nanos_before_end(self.undrawn_at(self.part_drawn()))
    }

    /// The earliest game time that the picture may show, if a frame has drawn part of the last
    /// tick.
    pub(super) fn shown_nanos(&self) -> Option<u128> {
        (self.shown > 0).then(|| self.nanos_before_end(self.undrawn_at(self.shown.unsigned_abs())))
    }

    /// Keeps the picture from going back before the game time `nanos`. The picture moves only if it
    /// is now before that time.
    pub(super) fn record_picture_at(&mut self, nanos: u128) {
        let most = if self.drawn_nanos() < nanos { i128::MAX } else { signed(self.part_drawn()) };
        self.shown = self.owed_to_draw(nanos).min(most);
    }

    /// How much of the last tick lies after the picture, when alpha is `part` out of a whole tick.
    fn undrawn_at(&self, part: u128) -> u128 {
        same_part(self.units.per_tick - part, self.units.per_tick, self.last_length())
    }

    pub(crate) fn last_start_nanos(&self) -> u128 {
        self.nanos_before_end(self.last_length())
    }

    /// How much time is owed when the picture is at the game time `nanos`. For a time before the
    /// last tick, the result is 0.
    pub(crate) fn owed_to_draw(&self, nanos: u128) -> i128 {
        let ahead = self.ledger.simulated.until(nanos, &self.units);
        // The last tick's end belongs to that tick, even if it was rounded up.
        let ahead = if nanos == self.simulated_nanos() { ahead.min(0) } else { ahead };
        let (tick, last) = (self.fixed_tick().unwrap_or(0), self.last_length());
        if ahead > 0 {
            ahead.saturating_add_unsigned(tick)
        } else if ahead.unsigned_abs() < last {
            signed(tick.saturating_sub(same_part(ahead.unsigned_abs(), last, tick)))
        } else {
            0
        }
    }

    /// The next fixed tick cut short at alpha, and the seconds in that part.
    pub(crate) fn partial_tick(&self) -> Option<(TickBounds, f64)> {
        let (start, units) = (self.ledger.simulated, &self.units);
        let part = self.rate().map(|_| signed(self.part_drawn())).filter(|&part| part > 0)?;
        let bounds = TickBounds::new(start, start.plus(part, units), units.tick_secs, units);
        Some((bounds, self.fraction_drawn() * units.tick_secs))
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
