//! Where the picture stands, and moving to another place.

use std::time::Duration;

use num_traits::{One, Signed, ToPrimitive, Zero};
use steadystep::Followed;

use super::{Exact, Reference, exact, nanos};

impl Reference {
    fn fraction_owed(&self) -> Exact {
        (self.owed_or_zero() / self.single_tick()).min(Exact::one())
    }

    pub fn alpha(&self) -> Exact {
        let is_at_end = self.is_due() || self.game.last_length.is_none();
        if is_at_end { Exact::one() } else { self.fraction_owed() }
    }

    pub(super) fn last_length(&self) -> Exact {
        self.game.last_length.clone().unwrap_or_default()
    }

    pub(super) fn undrawn(&self) -> Exact {
        self.in_grains((Exact::one() - self.fraction_owed()) * self.last_length())
    }

    pub fn drawn_time(&self) -> Exact {
        (&self.game.simulated - self.undrawn()).max(Exact::zero())
    }

    /// The partial tick's length.
    pub fn partial_tick(&self) -> Option<Exact> {
        let length = self.fraction_owed() * self.game.period.as_ref()?;
        (length.is_positive() && (!self.is_due() || self.withholds_next_tick())).then_some(length)
    }

    /// A fixed tick's start and length.
    pub fn tick_at(&self, number: u64) -> Option<(Exact, Exact)> {
        let period = self.game.period.clone()?;
        let start = &self.game.simulated + (exact(number) - exact(self.game.ticks)) * &period;
        Some((start.max(Exact::zero()), period))
    }

    pub fn seek(&mut self, number: u64) -> bool {
        let Some((start, period)) = self.tick_at(number) else { return false };
        if number != self.game.ticks {
            self.game.last_length = self.game.last_length.take().and(Some(period));
        }
        (self.game.simulated, self.game.ticks) = (start, number);
        self.game.freezes.clear();
        true
    }

    pub(super) fn ahead_of_ticks(&self, moment: &Exact) -> Exact {
        moment - self.in_grains(self.game.simulated.clone())
    }

    /// `held` is the real time that smoothing has held back.
    pub fn follow(&mut self, target: Duration, held: Exact) -> Followed {
        if self.game.paused {
            return Followed::Steered;
        }
        let frame = std::mem::take(&mut self.unsteered);
        let ahead = self.ahead_of_ticks(&nanos(target));
        let gap = &ahead - &self.game.owed;
        if gap.abs() > exact(250_000_000) {
            self.jump(nanos(target), ahead);
            return Followed::Jumped;
        }
        let held = held * &self.frame_scale;
        let explained = gap.clone().clamp(held.clone().min(Exact::zero()), held.max(Exact::zero()));
        let tenth = self.in_grains(&frame / exact(10));
        let gap = gap - explained;

        let has_stopped = |stood: &Exact| *stood > exact(100_000_000);
        let stood = match self.target.take() {
            Some((last, stood)) if last == target => stood + super::timers::nearest(&frame),
            Some((_, stood)) if has_stopped(&stood) && gap < -&tenth => stood,
            _ => Exact::zero(),
        };
        let most_cut = if has_stopped(&stood) { frame } else { tenth.clone() };
        self.target = Some((target, stood));
        let before = self.game.owed.clone();
        self.game.owed += gap.clamp(-most_cut, tenth);
        self.take_back(&before, Exact::zero());
        Followed::Steered
    }

    fn jump(&mut self, target: Exact, ahead: Exact) {
        self.target = None;
        let game = &mut self.game;
        game.owed = Exact::zero();
        if let Some(period) = &game.period {
            let ticks = (&ahead / period).floor();
            game.owed = (ahead - &ticks * period).min(target.clone());
            game.ticks = (ticks + exact(game.ticks)).to_integer().to_u64().unwrap_or(0);
        }
        game.simulated = target - &game.owed;
        game.last_length = game.period.clone();
        game.freezes.clear();
    }
}
