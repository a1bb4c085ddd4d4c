//! A slow stepper that follows the documented rules to the letter, on exact fractions.
//!
//! All times are nanoseconds.

use std::time::Duration;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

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
    pub real: Duration,
    pub game: Exact,
    pub skipped: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Reference {
    /// `None` when variable.
    period: Option<Exact>,
    limits: Limits,
    pub scale: Exact,
    pub clock: Duration,
    pub ticks: u64,
    pub simulated: Exact,
    pub dropped: Exact,
    /// Just below zero after a tick that came less than a nanosecond early.
    owed: Exact,
    paused: bool,
    single_ticks: u32,
    pub resyncing: bool,
    last_reading: Option<Duration>,
    last_was_overlong: bool,
    frame_began: Duration,
    ticks_this_frame: u32,
    frame_ended: bool,
}

impl Reference {
    pub fn new(period: Option<Exact>, limits: Limits) -> Self {
        Self { period, limits, scale: Exact::one(), ..Self::default() }
    }

    pub fn begin_frame_at(&mut self, reading: Duration) -> Frame {
        let last = self.last_reading.replace(reading).unwrap_or(reading);
        self.begin_frame_with(reading.saturating_sub(last))
    }

    pub fn begin_frame_with(&mut self, delta: Duration) -> Frame {
        let real = if std::mem::take(&mut self.resyncing) { Duration::ZERO } else { delta };
        (self.frame_began, self.ticks_this_frame, self.frame_ended) = (self.clock, 0, false);

        let skip = self.limits.skip_frames_over.and_then(|limit| self.at_least_two_ticks(limit));
        let lag = self.limits.max_lag.and_then(|limit| self.at_least_two_ticks(limit));
        let overlong = skip.as_ref().is_some_and(|skip| nanos(real) > *skip);
        let skipped = overlong && !self.last_was_overlong;
        self.last_was_overlong = overlong;

        let counted = match skip {
            _ if skipped => Exact::zero(),
            Some(skip) if overlong => skip,
            _ => nanos(real),
        };
        let mut game = counted * &self.scale;
        if let Some(lag) = lag {
            game = game.min(lag * &self.scale - self.whole_ticks_owed()).max(Exact::zero());
        }
        if self.paused {
            return Frame { real, game: Exact::zero(), skipped };
        }
        self.owed += &game;
        self.dropped += nanos(real) * &self.scale - &game;
        Frame { real, game, skipped }
    }

    /// In real time. At scale 0, two ticks take for ever.
    fn at_least_two_ticks(&self, limit: Duration) -> Option<Exact> {
        match &self.period {
            None => Some(nanos(limit)),
            Some(_) if self.scale.is_zero() => None,
            Some(period) => Some(nanos(limit).max(period * exact(2) / &self.scale)),
        }
    }

    /// The length of the most ticks that lack less than a nanosecond.
    fn whole_ticks_owed(&self) -> Exact {
        match &self.period {
            None => self.owed.clone(),
            Some(period) => (((&self.owed + Exact::one()) / period).ceil() - Exact::one()) * period,
        }
    }

    fn single_tick(&self) -> Exact {
        self.period.clone().unwrap_or(exact(1_000_000_000) / exact(60))
    }

    /// The tick's length.
    pub fn next_tick(&mut self) -> Option<Exact> {
        let length = if self.paused {
            self.single_ticks = self.single_ticks.checked_sub(1)?;
            self.single_tick()
        } else if self.whole_ticks_owed().is_zero() || (self.period.is_some() && self.ends_early())
        {
            return None;
        } else {
            let length = self.period.clone().unwrap_or(self.owed.clone());
            self.owed -= &length;
            length
        };
        self.ticks += 1;
        self.simulated += &length;
        Some(length)
    }

    fn ends_early(&mut self) -> bool {
        let capped =
            self.limits.max_ticks_per_frame.is_some_and(|cap| self.ticks_this_frame >= cap);
        let late = self.limits.budget.is_some_and(|budget| self.clock >= self.frame_began + budget);
        self.frame_ended |= self.ticks_this_frame > 0 && (capped || late);
        self.ticks_this_frame += 1;
        if self.frame_ended && !self.limits.keep_backlog {
            let whole = self.whole_ticks_owed();
            self.owed -= &whole;
            self.dropped += whole;
        }
        self.frame_ended
    }

    pub fn alpha(&self) -> Exact {
        match &self.period {
            Some(period) if self.whole_ticks_owed().is_zero() => {
                self.owed.clone().max(Exact::zero()) / period
            }
            _ => Exact::one(),
        }
    }

    pub fn owed(&self) -> Exact {
        self.owed.clone().max(Exact::zero()) + self.single_tick() * exact(self.single_ticks)
    }

    pub fn until_next_tick(&self) -> Option<Exact> {
        match &self.period {
            _ if self.paused => (self.single_ticks > 0).then(Exact::zero),
            _ if !self.whole_ticks_owed().is_zero() => Some(Exact::zero()),
            _ if self.scale.is_zero() => None,
            None => Some(Exact::zero()),
            Some(period) => {
                Some(((period - Exact::one() - &self.owed) / &self.scale).floor() + Exact::one())
            }
        }
    }

    pub fn pause(&mut self) {
        self.paused = true;
    }

    pub fn tick_once(&mut self) {
        self.single_ticks += u32::from(self.paused);
    }

    pub fn resume(&mut self) {
        self.owed += self.single_tick() * exact(self.single_ticks);
        (self.paused, self.single_ticks) = (false, 0);
    }

    pub fn resync(&mut self) {
        (self.resyncing, self.last_reading) = (true, None);
    }

    pub fn set_period(&mut self, new: Exact) {
        if self.period.as_ref() == Some(&new) {
            return;
        }
        let before = self.owed.clone().max(Exact::zero());
        let after = self.period.as_ref().map_or(before.clone(), |old| {
            let whole = self.whole_ticks_owed();
            let alpha = (&self.owed - &whole).max(Exact::zero()) / old;
            (whole / &new).floor() * &new + (alpha * &new).min(&new - Exact::one())
        });
        // The one rounding there is: down to a part of a femtosecond that divides the new tick.
        let grains = exact(new.denom() * 1_000_000);
        self.owed = (after * &grains).floor() / &grains;
        self.dropped += (((before * &grains).floor() / grains) - &self.owed).max(Exact::zero());
        self.period = Some(new);
    }

    pub fn preview(&self, span: Duration) -> Self {
        let fresh = Self::new(self.period.clone(), Limits::default());
        Self { owed: nanos(span), ticks: self.ticks, simulated: self.simulated.clone(), ..fresh }
    }
}
