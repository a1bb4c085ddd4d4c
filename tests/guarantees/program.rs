//! What a game may do with a stepper, as data.

use std::time::Duration;

use steadystep::{Follower, ManualClock, Rate, Stepper};

use crate::common::{ms, variable};

/// Any list of calls is a valid program, so that a failing one can be shortened freely.
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub settings: Settings,
    pub calls: Vec<Call>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub rate: Option<Rate>,
    pub smoothing: bool,
    pub max_lag: Option<Duration>,
    pub skip_frames_over: Option<Duration>,
    pub cap: Option<u32>,
    /// Each tick takes a millisecond on the clock.
    pub budget: Option<Duration>,
    pub keep_backlog: bool,
    /// Where `follow` and `chase` get their target. With `None` it is the remote clock itself.
    pub follower: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Behind,
    Level,
    Ahead,
}

/// A way of beginning a frame. The clock and the timestamps have the same origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Clock,
    Timestamp,
    Delta,
    Seconds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    Begin(Duration),
    /// Chooses how later frames begin. Until then, they begin with a delta.
    BeginBy(Way),
    /// Takes one tick. The calls after it are made inside that tick.
    NextTick,
    /// Takes the rest of the frame's ticks.
    Drain,
    /// Leaves the loop over the ticks, if the game is inside a tick.
    Break,
    Pause,
    Resume,
    TickOnce,
    Resync,
    SetScale(f64),
    SetRate(Rate),
    SetMaxLag(Option<Duration>),
    SetSkip(Option<Duration>),
    SetSmoothing(bool),
    SetOwed(Duration),
    /// Freezes at this many microseconds after `simulated`, for this much real time.
    Freeze(i64, Duration),
    /// Holds this many ticks after the next tick, or lets go.
    Hold(Option<i64>),
    /// Seeks by this many ticks.
    Seek(i64),
    Save,
    /// Restores the last save, if there is one.
    Restore,
    /// Saves, and restores into a new stepper.
    Reload,
    /// Makes each call that can be refused, with a bad value.
    BadCalls,
    Follow,
    Chase(f64),
    /// Shows the remote clock to the follower.
    Observe,
    RemoteSpeed(f64),
    /// Moves the remote clock by this many milliseconds.
    RemoteJump(i64),
}

impl Call {
    /// Whether the call is part of the plain game loop.
    pub fn is_loop(self) -> bool {
        matches!(self, Self::Begin(_) | Self::NextTick | Self::Drain | Self::Break)
    }

    pub fn is_stop(self) -> bool {
        matches!(self, Self::Freeze(..) | Self::Hold(_))
    }

    pub fn is_steering(self) -> bool {
        matches!(self, Self::Follow | Self::Chase(_))
    }
}

impl Program {
    /// Removes every call but those of the plain loop and those that `is_wanted` accepts.
    pub fn keep(&mut self, is_wanted: impl Fn(Call) -> bool) {
        self.calls.retain(|&call| call.is_loop() || is_wanted(call));
    }

    /// A part of the program, with a flag for each optional setting and for each call.
    pub fn with_only(&self, [smoothing, cap, budget, follower]: [bool; 4], calls: &[bool]) -> Self {
        let settings = Settings {
            smoothing: self.settings.smoothing && smoothing,
            cap: self.settings.cap.filter(|_| cap),
            budget: self.settings.budget.filter(|_| budget),
            follower: self.settings.follower.filter(|_| follower),
            ..self.settings
        };
        let calls = self.calls.iter().zip(calls).filter_map(|(&call, kept)| kept.then_some(call));
        Self { settings, calls: calls.collect() }
    }

    /// Makes the game take all of its ticks in every frame.
    pub fn never_break(&mut self) {
        self.replace(Call::Break, Call::Drain);
    }

    pub fn never_smooth(&mut self) {
        self.settings.smoothing = false;
        self.keep(|call| !matches!(call, Call::SetSmoothing(_)));
    }

    /// Gives the game this `max_lag` throughout.
    pub fn fix_max_lag(&mut self, limit: Option<Duration>) {
        self.settings.max_lag = limit;
        self.keep(|call| !matches!(call, Call::SetMaxLag(_)));
    }

    /// Multiplies every time scale by `factor`, and divides real times by it. About as many ticks
    /// run as before.
    pub fn fast_forward(&mut self, factor: u32) {
        let shorten = |time: &mut Duration| *time /= factor;
        self.calls.insert(0, Call::SetScale(1.0));
        self.settings.max_lag.iter_mut().for_each(shorten);
        self.settings.skip_frames_over.iter_mut().for_each(shorten);
        for call in &mut self.calls {
            match call {
                Call::SetScale(scale) => *scale *= f64::from(factor),
                Call::Begin(time) | Call::Freeze(_, time) => shorten(time),
                Call::SetMaxLag(Some(time)) | Call::SetSkip(Some(time)) => shorten(time),
                _ => {}
            }
        }
    }

    pub fn replace(&mut self, old: Call, new: Call) {
        self.calls.iter_mut().filter(|call| **call == old).for_each(|call| *call = new);
    }
}

impl Settings {
    pub fn remove_limits(&mut self) {
        (self.max_lag, self.skip_frames_over, self.cap, self.budget) = (None, None, None, None);
    }

    pub fn stepper(self) -> Stepper<ManualClock> {
        let builder = variable()
            .smoothing(self.smoothing)
            .max_lag(self.max_lag)
            .skip_frames_over(self.skip_frames_over)
            .max_ticks_per_frame(self.cap)
            .budget(self.budget)
            .keep_backlog(self.keep_backlog);
        self.rate.into_iter().fold(builder, |builder, rate| builder.rate(rate)).build().unwrap()
    }
}

impl Side {
    pub const ALL: [Self; 3] = [Self::Behind, Self::Level, Self::Ahead];

    pub fn follower(self) -> Follower {
        match self {
            Self::Behind => Follower::behind(ms(70)),
            Self::Level => Follower::level(),
            Self::Ahead => Follower::ahead(ms(25)),
        }
    }
}
