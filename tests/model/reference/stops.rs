//! Holds and freezes.

use std::time::Duration;

use num_traits::{One, Signed, Zero};

use super::timers::nearest;
use super::{Exact, Reference, exact, nanos};

#[derive(Clone, Debug)]
pub struct Freeze {
    at: Exact,
    length: Exact,
    served: Exact,
}

impl Freeze {
    fn left(&self) -> Exact {
        (&self.length - &self.served).max(Exact::zero())
    }
}

impl Reference {
    pub(super) fn is_held(&self) -> bool {
        self.game.hold.is_some_and(|hold| self.game.ticks >= hold)
    }

    pub fn frozen_for(&self) -> Exact {
        self.game.freezes.iter().map(Freeze::left).sum::<Exact>().ceil()
    }

    /// The game time that must still be owed to reach every freeze before the next tick.
    pub(super) fn game_time_to_freezes(&self) -> Exact {
        let now = nearest(&self.game.simulated);
        let waiting = |freeze: &&Freeze| freeze.at <= now && freeze.left().is_positive();
        let places =
            self.game.freezes.iter().filter(waiting).map(|freeze| self.owed_at(&freeze.at));
        places.fold(self.owed_or_zero(), Exact::max) - self.owed_or_zero()
    }

    pub(super) fn frozen_before_next_tick(&self) -> Exact {
        let now = nearest(&self.game.simulated);
        self.game.freezes.iter().filter(|freeze| freeze.at <= now).map(Freeze::left).sum()
    }

    pub(super) fn withholds_next_tick(&self) -> bool {
        self.is_held() || self.frozen_before_next_tick().is_positive()
    }

    pub(super) fn is_stopped(&mut self) -> bool {
        let now = nearest(&self.game.simulated);
        self.game.freezes.retain(|freeze| freeze.left().is_positive() || freeze.at > now);
        self.withholds_next_tick()
    }

    pub(super) fn time_freezes_from_now(&mut self) {
        self.held_for = Exact::zero();
        self.game.freezes.retain_mut(|freeze| {
            (freeze.length, freeze.served) = (freeze.left(), Exact::zero());
            freeze.length.is_positive()
        });
    }

    pub fn hold_at(&mut self, hold: Option<u64>) {
        self.game.hold = hold;
    }

    pub fn freeze(&mut self, at: Duration, real: Duration) {
        self.draw_if_ticks_are_over();
        let (mut at, mut shown) = (nanos(at), Exact::zero());
        if !self.in_tick || at < nearest(&(&self.game.simulated - self.last_length())) {
            at = at.max(nearest(&self.drawn_time()));
            shown = self.game.period.clone().unwrap_or_default();
            self.time_freezes_from_now();
        }
        let mut given_back = Exact::zero();
        let mut all = std::mem::take(&mut self.game.freezes);
        for later in all.iter_mut().filter(|freeze| freeze.at > at) {
            given_back += std::mem::take(&mut later.served);
        }
        let given_back = self.in_grains(given_back * &self.frame_scale);
        self.game.owed += given_back;
        all.push(Freeze { at, length: nanos(real), served: Exact::zero() });
        all.sort_by(|a, b| a.at.cmp(&b.at));
        all.into_iter().for_each(|freeze| self.append(freeze));
        if let Some(index) = self.reached_freeze() {
            let freeze = &mut self.game.freezes[index];
            let counted = freeze.left().min(self.held_for.clone());
            freeze.served += &counted;
            self.held_for -= counted;
        }
        self.take_back(&self.game.owed.clone().min(shown), Exact::zero());
    }

    fn append(&mut self, later: Freeze) {
        let is_full = self.game.freezes.len() == 4;
        let starts_after = self.game.freezes.last().and_then(|earlier| {
            let gap = &later.at - &earlier.at;
            let passes = gap.is_zero() || self.frame_scale.is_positive();
            let overlap = Some(self.real_time(&gap)).filter(|gap| passes && *gap < earlier.length);
            overlap.or(is_full.then(|| earlier.length.clone()))
        });
        match starts_after.zip(self.game.freezes.last_mut()) {
            Some((gap, earlier)) => {
                earlier.length = (gap + later.length).max(earlier.length.clone());
                earlier.served += later.served;
            }
            None => self.game.freezes.push(later),
        }
    }

    /// To the femtosecond.
    fn real_time(&self, game_time: &Exact) -> Exact {
        if self.frame_scale.is_zero() {
            return Exact::zero();
        }
        (game_time / &self.frame_scale * exact(1_000_000)).floor() / exact(1_000_000)
    }

    /// What is owed when the picture is at a moment.
    pub(super) fn owed_at(&self, moment: &Exact) -> Exact {
        let (ahead, tick) =
            (self.ahead_of_ticks(moment), self.game.period.clone().unwrap_or_default());
        if ahead.is_positive() {
            ahead + tick
        } else if -&ahead < self.last_length() {
            &tick - self.in_grains(-ahead / self.last_length() * &tick)
        } else {
            Exact::zero()
        }
    }

    /// The most that can be owed without the held tick being due.
    fn most_before_hold(&self) -> Option<Exact> {
        let ticks = self.game.hold?.saturating_sub(self.game.ticks);
        match &self.game.period {
            Some(period) => {
                Some(period * (exact(ticks) + Exact::one()) - self.allowance(&self.frame_scale))
            }
            None => (ticks == 0).then(Exact::zero),
        }
    }

    fn reached_freeze(&self) -> Option<usize> {
        let first = self.game.freezes.iter().position(|freeze| freeze.left().is_positive());
        first.filter(|&first| {
            let at = &self.game.freezes[first].at;
            let is_drawn = at.is_positive() && *at == nearest(&self.drawn_time());
            (is_drawn || self.owed_at(at) <= self.owed_or_zero())
                && self.most_before_hold().is_none_or(|most| self.owed_at(at) <= most)
        })
    }

    /// Returns how much of `game_time` the freeze stood through.
    fn serve(&mut self, index: usize, game_time: Exact) -> Exact {
        let (offered, left) = (self.real_time(&game_time), self.game.freezes[index].left());
        self.game.freezes[index].served += offered.clone().min(left.clone());
        if offered < left { game_time } else { self.in_grains(left * &self.frame_scale) }
    }

    pub(super) fn stand(&mut self, real: &Exact, floor: &Exact, refused: Exact) -> Exact {
        if let Some(index) = self.reached_freeze().filter(|_| self.frame_scale.is_zero()) {
            let freeze = &mut self.game.freezes[index];
            freeze.served += freeze.left().min(real.clone());
        }
        self.take_back(floor, refused)
    }

    /// Returns how much of the `refused` time was not spent at a stop.
    pub(super) fn take_back(&mut self, floor: &Exact, mut refused: Exact) -> Exact {
        while let Some(index) = self.reached_freeze() {
            let place = self.owed_at(&self.game.freezes[index].at).max(floor.clone());
            refused -= self.serve(index, refused.clone());
            let stood = self.serve(index, (&self.game.owed - place).max(Exact::zero()));
            self.game.owed -= stood;
            if self.game.freezes[index].left().is_positive() {
                break;
            }
        }
        if let Some(most) = self.most_before_hold().filter(|most| self.game.owed > *most) {
            let tick = self.game.period.clone().unwrap_or_default();
            let whole = &most + self.allowance(&self.frame_scale).min(tick.clone());
            let place = &most - self.in_grains(tick / exact(16_384));
            let kept = if *floor < whole { place.max(floor.clone()) } else { place };
            let past = (&self.game.owed - kept).max(Exact::zero());
            self.game.owed -= &past;
            refused += past;
        } else if !self.is_held() {
            return refused;
        }
        self.held_for += self.real_time(&refused);
        Exact::zero()
    }
}
