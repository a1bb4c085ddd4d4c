//! Where the picture stands, and moving to another place.

use std::time::Duration;

use num_traits::{One, Signed, ToPrimitive, Zero};
use steadystep::Followed;

use super::timers::nearest;
use super::{Exact, Reference, exact, nanos};

/// What `follow` has seen of its target.
#[derive(Clone, Debug, Default)]
pub struct Target {
    time: Duration,
    repeated_for: Exact,
    moved_for: Exact,
    is_awaited: bool,
}

impl Reference {
    fn fraction_owed(&self) -> Exact {
        (self.game.owed.clone().max(self.shown.clone()) / self.single_tick()).min(Exact::one())
    }

    pub(super) fn draw(&mut self) {
        self.shown = self.fraction_owed() * self.game.period.clone().unwrap_or_default();
    }

    pub(super) fn draw_if_ticks_are_over(&mut self) {
        self.may_have_drawn |= !self.in_tick && self.withholds_due_tick();
        if self.may_have_drawn {
            self.draw();
        }
    }

    pub(super) fn withholds_due_tick(&self) -> bool {
        self.is_due() && (self.game.paused || self.withholds_next_tick())
    }

    pub(super) fn is_drawn_to_end(&self) -> bool {
        self.is_due() && self.undrawn() <= exact(1) / exact(2)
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
        let no_tick_comes = !self.is_due() || self.withholds_due_tick() || self.may_have_drawn;
        (length.is_positive() && no_tick_comes).then_some(length)
    }

    /// A fixed tick's start and length.
    pub fn tick_at(&self, number: u64) -> Option<(Exact, Exact)> {
        let period = self.game.period.clone()?;
        let start = &self.game.simulated + (exact(number) - exact(self.game.ticks)) * &period;
        Some((start.max(Exact::zero()), period))
    }

    pub fn seek(&mut self, number: u64) -> bool {
        let Some((start, period)) = self.tick_at(number) else { return false };
        self.draw_if_ticks_are_over();
        if number != self.game.ticks {
            self.game.last_length = self.game.last_length.take().and(Some(period));
        }
        (self.game.simulated, self.game.ticks) = (start, number);
        self.game.freezes.clear();
        (self.shown, self.target) = (Exact::zero(), None);
        self.take_back(&self.game.owed.clone(), Exact::zero());
        true
    }

    pub(super) fn ahead_of_ticks(&self, moment: &Exact) -> Exact {
        moment - self.in_grains(self.game.simulated.clone())
    }

    /// `held` is the real time that smoothing has held back.
    pub fn follow(&mut self, target: Duration, held: Exact) -> Followed {
        if std::mem::take(&mut self.frames_since_follow) > 1 {
            self.target = None;
        }
        if self.game.paused {
            self.target.iter_mut().for_each(|target| target.moved_for = Exact::zero());
            return Followed::Steered;
        }
        self.draw_if_ticks_are_over();
        let (frame, far) = (std::mem::take(&mut self.unsteered), exact(250_000_000));
        let held_start = self.game.hold.and_then(|hold| self.tick_at(hold));
        let reachable =
            held_start.iter().map(|(start, _)| nearest(start)).fold(nanos(target), Exact::min);
        let went_back = self.target.as_ref().is_none_or(|last| target < last.time);
        let landing = match self.gap_to(&nanos(target)) < -&far {
            true => went_back.then(|| nanos(target)),
            false => (!self.is_held() && self.gap_to(&reachable) > far).then_some(reachable),
        };
        if let Some(landing) = landing {
            self.jump(landing);
            self.target = Some(Target { time: target, ..Target::default() });
            return Followed::Jumped;
        }

        let (gap, tenth) =
            (self.unsmoothed_gap_to(target, held), self.in_grains(&frame / exact(10)));
        let mut seen = Target { time: target, ..Target::default() };
        match self.target.take() {
            Some(last) if last.time == target => {
                seen = Target { repeated_for: &last.repeated_for + nearest(&frame), ..last };
                let allowed = if seen.moved_for > exact(500_000_000) { 0 } else { 100_000_000 };
                seen.is_awaited |= seen.repeated_for > exact(allowed);
            }
            Some(last) => {
                let so_far =
                    if last.repeated_for.is_zero() { last.moved_for } else { Exact::zero() };
                seen.moved_for = so_far + nearest(&frame);
                seen.is_awaited = last.is_awaited && gap < -&tenth;
            }
            None => {}
        }
        seen.is_awaited |= gap < -far;
        let most_cut = if seen.is_awaited { frame } else { tenth.clone() };
        self.target = Some(seen);
        self.steer(gap.clamp(-most_cut, tenth));
        Followed::Steered
    }

    pub fn chase(&mut self, target: Duration, most_speed: f64, held: Exact) {
        if self.game.paused {
            return;
        }
        self.draw_if_ticks_are_over();
        let frame = std::mem::take(&mut self.unsteered);
        // The speed is a float, so its product with the frame is rounded as a float's is.
        let grains = (&frame / self.grain()).to_f64().unwrap() * (most_speed - 1.0);
        let most = Exact::from_float(grains).unwrap().floor() * self.grain();
        self.steer(self.unsmoothed_gap_to(target, held).clamp(-frame, most));
    }

    fn gap_to(&self, moment: &Exact) -> Exact {
        self.ahead_of_ticks(moment) - &self.game.owed
    }

    fn unsmoothed_gap_to(&self, target: Duration, held: Exact) -> Exact {
        let (gap, held) = (self.gap_to(&nanos(target)), held * &self.frame_scale);
        &gap - gap.clone().clamp(held.clone().min(Exact::zero()), held.max(Exact::zero()))
    }

    fn steer(&mut self, change: Exact) {
        let before = self.game.owed.clone();
        self.game.owed = (&before + change).max(before.clone().min(exact(-250_000_000)));
        self.take_back(&before, Exact::zero());
    }

    fn jump(&mut self, target: Exact) {
        let (ahead, allowance) = (self.ahead_of_ticks(&target), self.allowance(&self.frame_scale));
        let game = &mut self.game;
        game.owed = Exact::zero();
        if let Some(period) = &game.period {
            let ticks = ((&ahead + allowance) / period).ceil() - Exact::one();
            game.owed = (ahead - &ticks * period).min(target.clone());
            game.ticks = (ticks + exact(game.ticks)).to_integer().to_u64().unwrap_or(0);
        }
        game.simulated = target - &game.owed;
        game.last_length = game.period.clone();
        game.freezes.clear();
        self.shown = Exact::zero();
        self.take_back(&self.game.owed.clone(), Exact::zero());
    }
}
