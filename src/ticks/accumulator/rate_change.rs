//! Converting the counts to another rate.

use super::{Accumulator, LastTick, Ledger};
use crate::time::exact::{mul_div, signed};
use crate::time::{Rate, Units};

impl Accumulator {
    pub(crate) fn set_rate(&mut self, rate: Rate) {
        if self.rate() == Some(rate) {
            return;
        }
        let (old, new) = (self.clone(), Units::of(Some(rate)));
        let last_tick = match old.ledger.last_tick {
            _ if old.simulated_nanos() == 0 => LastTick::Usual,
            _ if old.shown_nanos() == Some(old.simulated_nanos()) => LastTick::Drawn,
            LastTick::Drawn => LastTick::Drawn,
            _ => LastTick::OfLength(
                signed(old.units.convert(old.last_length(), &new)).unsigned_abs(),
            ),
        };
        let [simulated, dropped] = [old.ledger.simulated, old.ledger.dropped]
            .map(|total| total.converted(&old.units, &new));
        let ledger = Ledger { rate: Some(rate), simulated, dropped, last_tick, ..old.ledger };
        self.restore(ledger, old.scale);

        let before = old.units.convert(old.owed_or_zero(), &new);
        let after = old.rate().map_or(before, |old_rate| {
            let whole = old.units.convert(old.backlog(), &new);
            let fraction = old.owed_or_zero().saturating_sub(old.backlog());
            let same_alpha =
                mul_div(fraction, rate.nanos_per_ticks().0, old_rate.nanos_per_ticks().0);
            // A shorter tick could bring the fraction within a nanosecond of being due.
            let not_yet_due = self.due_at.unsigned_abs() - 1;
            (whole - whole % new.per_tick).saturating_add(same_alpha.min(not_yet_due))
        });
        self.ledger.owed = signed(after);
        self.count_as_dropped(before.saturating_sub(after));
        if let (LastTick::OfLength(_), Some(nanos)) = (last_tick, old.shown_nanos()) {
            self.record_picture_at(nanos);
        }
    }
}
