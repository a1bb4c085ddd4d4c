//! A slow stepper that follows the documented rules to the letter, on exact fractions.
//!
//! All times are nanoseconds. It rounds only where a rule divides by a scale or changes the rate,
//! and then to less than a femtosecond.

mod places;
mod stops;
pub mod timers;

use std::time::Duration;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};
use places::Target;
use stops::Freeze;

pub type Exact = BigRational;

pub fn exact(number: impl Into<BigInt>) -> Exact {
    Exact::from_integer(number.into())
}

pub fn nanos(time: Duration) -> Exact {
    exact(time.as_nanos())
}

#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub skip_frames_over: Option<Duration>,
    pub max_lag: Option<Duration>,
    pub max_ticks_per_frame: Option<u32>,
    pub budget: Option<Duration>,
    pub keep_backlog: bool,
}

#[derive(Debug)]
pub struct Frame {
    pub game: Exact,
    pub skipped: bool,
}

/// All that is saved.
#[derive(Clone, Debug, Default)]
pub struct Game {
    /// `None` when variable.
    period: Option<Exact>,
    pub scale: Exact,
    pub ticks: u64,
    pub simulated: Exact,
    pub dropped: Exact,
    /// Below zero after a tick that came a little early, or steering that came late.
    owed: Exact,
    /// The length of the tick that alpha draws across. `None` once the picture is at its end.
    last_length: Option<Exact>,
    paused: bool,
    single_ticks: u32,
    hold: Option<u64>,
    freezes: Vec<Freeze>,
}

#[derive(Clone, Debug, Default)]
pub struct Reference {
    pub game: Game,
    pub limits: Limits,
    pub clock: Duration,
    pub resyncing: bool,
    last_reading: Option<Duration>,
    last_was_overlong: bool,
    frame_scale: Exact,
    frame_began: Duration,
    ticks_this_frame: u32,
    frame_ended: bool,
    in_tick: bool,
    /// Whether the frame's ticks are over, so that the game may have drawn it.
    may_have_drawn: bool,
    /// The greatest alpha that has been drawn since the last tick, times a tick.
    shown: Exact,
    /// The real time of this frame that was spent at the hold.
    held_for: Exact,
    cuts_at_next_frame: bool,
    cuts_before_next_tick: bool,
    unsteered: Exact,
    frames_since_follow: u32,
    target: Option<Target>,
}

impl Reference {
    pub fn new(period: Option<Exact>, limits: Limits) -> Self {
        let game =
            Game { last_length: period.clone(), period, scale: Exact::one(), ..Game::default() };
        Self { game, limits, frame_scale: Exact::one(), ..Self::default() }
    }

    pub fn delta_to(&mut self, reading: Duration) -> Duration {
        let last = self.last_reading.replace(reading).unwrap_or(reading);
        self.delta_of(reading.saturating_sub(last))
    }

    pub fn delta_of(&mut self, delta: Duration) -> Duration {
        if std::mem::take(&mut self.resyncing) { Duration::ZERO } else { delta }
    }

    /// `real` is the delta after any smoothing.
    pub fn begin_frame(&mut self, real: Exact) -> Frame {
        (self.frame_began, self.ticks_this_frame, self.frame_ended) = (self.clock, 0, false);
        (self.in_tick, self.may_have_drawn, self.unsteered) = (false, false, Exact::zero());
        self.frame_scale = self.game.scale.clone();
        self.frames_since_follow += 1;
        self.draw();
        self.time_freezes_from_now();

        let offered = &real * &self.frame_scale;
        let skip = self.limits.skip_frames_over.map(|limit| (limit, self.in_game_time(limit)));
        let lag = self.limits.max_lag.map(|limit| self.in_game_time(limit));
        let overlong = skip.as_ref().is_some_and(|(limit, game_limit)| {
            let flowing = (&real - self.frozen_before_next_tick().ceil()).max(Exact::zero());
            flowing > nanos(*limit)
                && (self.game.period.is_none() || flowing * &self.frame_scale > *game_limit)
        });
        let skipped = overlong && !self.last_was_overlong;
        self.last_was_overlong = overlong;
        if self.game.paused {
            return Frame { game: Exact::zero(), skipped };
        }

        let (before, backlog) = (self.game.owed.clone(), self.whole_ticks_owed());
        let room = lag.iter().map(|lag| (lag - &backlog).max(Exact::zero()));
        let admitted = match skipped {
            true => Exact::zero(),
            false => room.chain(skip.map(|(_, limit)| limit)).fold(offered.clone(), Exact::min),
        };
        self.game.owed += &admitted;
        let refused = self.stand(&real, &before, offered - admitted);
        self.game.dropped += refused;
        self.unsteered = (&self.game.owed - before).max(Exact::zero());

        if self.cuts_at_next_frame || self.cuts_before_next_tick {
            self.cut_backlog();
        }
        Frame { game: self.unsteered.clone(), skipped }
    }

    fn cut_backlog(&mut self) {
        (self.cuts_at_next_frame, self.cuts_before_next_tick) = (false, false);
        let tick = self.game.period.clone().unwrap_or(self.grain());
        let lag = self
            .limits
            .max_lag
            .filter(|_| self.owes_too_much())
            .map(|limit| self.in_game_time(limit));
        if let Some(lag) = lag.filter(|lag| self.whole_ticks_owed() >= lag + &tick) {
            self.give_up(((&self.game.owed - lag) / &tick).ceil() * tick);
        }
    }

    /// Whether more is owed than `max_lag` allows at the scale that is set, and at normal speed.
    fn owes_too_much(&self) -> bool {
        let frame_scale = self.game.scale.clone().max(Exact::one());
        let limited = Self { frame_scale, ..self.clone() };
        self.limits.max_lag.is_some_and(|lag| self.whole_ticks_owed() > limited.in_game_time(lag))
    }

    /// No setting takes the picture back, or leaves time owed past a stop.
    pub fn set(&mut self, change: impl FnOnce(&mut Self)) {
        self.draw_if_ticks_are_over();
        let has_ticked = !timers::nearest(&self.game.simulated).is_zero();
        let was_at_end = !self.in_tick && has_ticked && self.is_drawn_to_end();
        change(self);
        self.take_back(&self.game.owed.clone(), Exact::zero());
        if was_at_end && !self.is_due() {
            self.game.last_length = None;
        }
    }

    pub fn set_scale(&mut self, scale: Exact) {
        let ends_fast_forward = self.frame_scale > Exact::one() && scale < self.frame_scale;
        self.game.scale = scale;
        self.cuts_at_next_frame |= ends_fast_forward && self.owes_too_much();
    }

    pub fn set_max_lag(&mut self, limit: Option<Duration>) {
        let is_lower = limit.is_some_and(|new| self.limits.max_lag.is_none_or(|old| new < old));
        self.limits.max_lag = limit;
        self.cuts_at_next_frame |= is_lower && self.owes_too_much();
    }

    /// A limit is at least two ticks.
    fn in_game_time(&self, limit: Duration) -> Exact {
        (nanos(limit) * &self.frame_scale)
            .max(self.game.period.clone().unwrap_or_default() * exact(2))
    }

    fn give_up(&mut self, time: Exact) {
        self.game.owed -= &time;
        self.game.dropped += time;
    }

    /// A part of a femtosecond that divides a tick.
    fn grain(&self) -> Exact {
        exact(self.single_tick().denom() * 1_000_000).recip()
    }

    fn in_grains(&self, time: Exact) -> Exact {
        (time / self.grain()).floor() * self.grain()
    }

    /// A tick is due when less than this is missing.
    fn allowance(&self, scale: &Exact) -> Exact {
        scale.clone().max(Exact::one()).min(self.single_tick() / exact(2))
    }

    fn whole_ticks_owed(&self) -> Exact {
        let Game { period, owed, .. } = &self.game;
        let whole = period.as_ref().map_or(owed.clone(), |period| {
            (((owed + self.allowance(&self.frame_scale)) / period).ceil() - Exact::one()) * period
        });
        whole.max(Exact::zero())
    }

    fn is_due(&self) -> bool {
        !self.whole_ticks_owed().is_zero()
    }

    fn single_tick(&self) -> Exact {
        self.game.period.clone().unwrap_or(exact(1_000_000_000) / exact(60))
    }

    /// The tick's length.
    pub fn next_tick(&mut self) -> Option<Exact> {
        self.draw_if_ticks_are_over();
        if self.cuts_before_next_tick && !self.game.paused {
            self.cut_backlog();
        }
        let length = self.take_tick();
        self.in_tick = length.is_some();
        self.may_have_drawn = !self.in_tick && (!self.is_due() || self.withholds_due_tick());
        if self.in_tick {
            self.shown = Exact::zero();
        } else {
            self.draw();
            if self.is_drawn_to_end() {
                self.game.last_length = None;
            }
        }
        length
    }

    fn take_tick(&mut self) -> Option<Exact> {
        let length = if self.game.paused {
            self.time_freezes_from_now();
            self.game.single_ticks =
                self.game.single_ticks.checked_sub(1).filter(|_| !self.is_held())?;
            self.single_tick()
        } else if !self.is_due()
            || self.is_stopped()
            || (self.game.period.is_some() && self.ends_early())
        {
            return None;
        } else {
            let length = self.game.period.clone().unwrap_or(self.game.owed.clone());
            self.game.owed -= &length;
            length
        };
        self.game.ticks += 1;
        self.game.simulated += &length;
        self.game.last_length = self.game.period.clone();
        Some(length)
    }

    fn ends_early(&mut self) -> bool {
        let capped =
            self.limits.max_ticks_per_frame.is_some_and(|cap| self.ticks_this_frame >= cap);
        let late = self.limits.budget.is_some_and(|budget| self.clock >= self.frame_began + budget);
        self.frame_ended |= self.ticks_this_frame > 0 && (capped || late);
        self.ticks_this_frame += 1;
        if self.frame_ended && !self.limits.keep_backlog {
            self.give_up(self.whole_ticks_owed());
        }
        self.frame_ended
    }

    fn owed_or_zero(&self) -> Exact {
        self.game.owed.clone().max(Exact::zero())
    }

    pub fn owed(&self) -> Exact {
        self.owed_or_zero() + self.single_tick() * exact(self.game.single_ticks)
    }

    pub fn until_next_tick(&self) -> Option<Exact> {
        let Game { period, scale, owed, .. } = &self.game;
        let to_freezes = self.game_time_to_freezes();
        let flowing = match period {
            _ if self.is_held() => return None,
            _ if self.game.paused => return (self.game.single_ticks > 0).then(Exact::zero),
            _ if scale.is_zero() && (!self.is_due() || !to_freezes.is_zero()) => return None,
            Some(period) if !self.is_due() => {
                ((period - self.allowance(scale) - owed) / scale).floor().max(Exact::zero())
                    + Exact::one()
            }
            _ => Exact::zero(),
        };
        let to_freezes =
            if to_freezes.is_zero() { to_freezes } else { (to_freezes / scale).ceil() };
        Some(flowing.max(to_freezes) + self.frozen_before_next_tick().ceil())
    }

    pub fn pause(&mut self) {
        self.game.paused = true;
    }

    pub fn tick_once(&mut self) {
        self.game.single_ticks += u32::from(self.game.paused);
    }

    pub fn resume(&mut self) {
        let untaken = self.single_tick() * exact(self.game.single_ticks);
        self.game.owed += untaken;
        (self.game.paused, self.game.single_ticks) = (false, 0);
    }

    pub fn resync(&mut self) {
        (self.resyncing, self.last_reading) = (true, None);
    }

    pub fn set_owed(&mut self, owed: Duration) {
        self.draw_if_ticks_are_over();
        self.shown = Exact::zero();
        let taken = (self.owed_or_zero() - nanos(owed)).max(Exact::zero());
        self.game.dropped += taken;
        let before = std::mem::replace(&mut self.game.owed, nanos(owed));
        self.cuts_at_next_frame |= self.owes_too_much();
        self.take_back(&before, Exact::zero());
    }

    pub fn set_period(&mut self, new: Exact) {
        if self.game.period.as_ref() == Some(&new) {
            return;
        }
        let (before, whole) = (self.owed_or_zero(), self.whole_ticks_owed());
        let drawn = (!self.shown.is_zero()).then(|| {
            let mut earlier = self.clone();
            earlier.game.owed = Exact::zero();
            timers::nearest(&earlier.drawn_time())
        });
        let old = self.game.period.replace(new.clone());
        let after = old.map_or(before.clone(), |old| {
            let alpha = (&before - &whole).max(Exact::zero()) / old;
            let not_yet_due = &new - self.allowance(&self.frame_scale);
            (whole / &new).floor() * &new + (alpha * &new).min(not_yet_due)
        });
        self.game.owed = self.in_grains(after);
        let lost = self.in_grains(before) - &self.game.owed;
        self.game.dropped += lost.max(Exact::zero());
        self.unsteered = self.in_grains(self.unsteered.clone());
        self.game.last_length = match self.game.last_length.take() {
            _ if timers::nearest(&self.game.simulated).is_zero() => Some(new),
            _ if drawn == Some(timers::nearest(&self.game.simulated)) => None,
            length => length.map(|length| self.in_grains(length)),
        };
        self.shown = Exact::zero();
        let is_crossing =
            self.game.last_length.is_some() && !timers::nearest(&self.game.simulated).is_zero();
        if let Some(drawn) = drawn.filter(|_| is_crossing) {
            let is_behind = timers::nearest(&self.drawn_time()) < drawn;
            self.draw();
            let needed = self.owed_at(&drawn);
            self.shown = if is_behind { needed } else { needed.min(self.shown.clone()) };
        }
    }

    pub fn preview(&self, span: Duration) -> Self {
        let Game { period, ticks, simulated, last_length, .. } = self.game.clone();
        let mut owed = nanos(span);
        if let Some(period) = &period {
            let periods = &owed / timers::nearest(period);
            let lacking = &periods * period - &owed;
            if periods.is_integer() && lacking < period / exact(2) {
                owed += lacking.max(Exact::zero());
            }
        }
        let mut ahead = Self::new(period, Limits::default());
        ahead.game = Game { owed, ticks, simulated, last_length, ..ahead.game };
        ahead
    }

    pub fn save(&self) -> Game {
        let mut copy = self.clone();
        copy.time_freezes_from_now();
        copy.game
    }

    pub fn restore(&mut self, game: &Game) {
        (self.game, self.frame_scale) = (game.clone(), game.scale.clone());
        (self.in_tick, self.unsteered, self.target) = (false, Exact::zero(), None);
        (self.may_have_drawn, self.shown, self.held_for) = (!self.is_due(), exact(0), exact(0));
        (self.cuts_at_next_frame, self.cuts_before_next_tick) = (false, self.owes_too_much());
        self.resync();
    }
}
