//! Runs a program, and records what each call did.

use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use steadystep::{Followed, Follower, Frame, ManualClock, Saved, Stepper, Tick};

use super::program::{Call, Program, Settings, Side, Way};
use super::tolerance::Rounding;
use crate::common::ms;

pub type Subject = Stepper<ManualClock>;

/// One call, with the stepper as it was on either side.
pub struct Event {
    pub call: Call,
    pub outcome: Outcome,
    pub before: Rc<Subject>,
    pub after: Rc<Subject>,
    /// Where in the frame the game is after the call.
    pub phase: Phase,
    /// The tick that is held after the call.
    pub hold: Option<u64>,
    /// The settings, with the changes that the game has made to them.
    pub settings: Settings,
    /// When the frame began.
    pub now: Duration,
    pub way: Way,
    /// The call's place in the program.
    pub index: usize,
    rounding: Rounding,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Nothing,
    Began(Frame),
    Ticked(Tick),
    FrozeAt(Duration),
    Followed(Duration, Followed),
    Chased(Duration),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    BeforeTicks,
    InTick,
    /// `next_tick` has returned `None`.
    AfterTicks,
    AfterBreak,
}

struct Game {
    settings: Settings,
    stepper: Subject,
    phase: Phase,
    hold: Option<u64>,
    saved: Option<(Saved, Option<u64>)>,
    now: Duration,
    way: Way,
    remote: Duration,
    remote_speed: f64,
    follower: Option<Follower>,
}

/// A `Drain` is recorded as one `NextTick` for each call that it makes.
pub fn play(program: &Program) -> Vec<Event> {
    let mut game = Game::new(program.settings);
    let mut after = Rc::new(game.stepper.clone());
    let mut events = Vec::new();
    let mut rounding = Rounding::new(&game.stepper);
    for (index, &call) in program.calls.iter().enumerate() {
        let (call, repeats) =
            if call == Call::Drain { (Call::NextTick, true) } else { (call, false) };
        while game.can_make(call) {
            let outcome = game.make(call);
            let before = std::mem::replace(&mut after, Rc::new(game.stepper.clone()));
            let Game { phase, hold, settings, now, way, .. } = game;
            rounding.stretch(&after);
            let after = after.clone();
            events.push(Event {
                call,
                outcome,
                before,
                after,
                phase,
                hold,
                settings,
                now,
                way,
                index,
                rounding,
            });
            if !repeats {
                break;
            }
        }
    }
    events
}

impl Game {
    fn new(settings: Settings) -> Self {
        Self {
            settings,
            stepper: settings.stepper(),
            phase: Phase::AfterTicks,
            hold: None,
            saved: None,
            now: Duration::ZERO,
            way: Way::Delta,
            remote: Duration::ZERO,
            remote_speed: 1.0,
            follower: settings.follower.map(Side::follower),
        }
    }

    fn target(&mut self) -> Option<Duration> {
        self.follower.as_mut().map_or(Some(self.remote), |follower| follower.time_at(self.now))
    }

    fn can_make(&mut self, call: Call) -> bool {
        match call {
            Call::NextTick => matches!(self.phase, Phase::BeforeTicks | Phase::InTick),
            Call::Break => self.phase == Phase::InTick,
            Call::Seek(_) | Call::SetMaxLag(Some(Duration::ZERO)) => self.stepper.rate().is_some(),
            Call::Restore => self.saved.is_some(),
            Call::Follow | Call::Chase(_) => self.target().is_some(),
            _ => true,
        }
    }

    fn make(&mut self, call: Call) -> Outcome {
        let target = self.target().unwrap_or_default();
        let stepper = &mut self.stepper;
        match call {
            Call::SetRate(rate) => self.settings.rate = Some(rate),
            Call::SetMaxLag(limit) => self.settings.max_lag = limit,
            Call::SetSkip(limit) => self.settings.skip_frames_over = limit,
            _ => {}
        }
        match call {
            Call::Begin(delta) => {
                self.now += delta;
                self.remote += delta.mul_f64(self.remote_speed);
                self.phase = Phase::BeforeTicks;
                stepper.clock_mut().set(self.now);
                return Outcome::Began(match self.way {
                    Way::Clock => stepper.begin_frame(),
                    Way::Timestamp => stepper.begin_frame_at(self.now),
                    Way::Delta => stepper.begin_frame_with(delta),
                    Way::Seconds => stepper.begin_frame_with_secs(delta.as_secs_f64()).unwrap(),
                });
            }
            Call::BeginBy(way) => self.way = way,
            Call::NextTick | Call::Drain => {
                let tick = stepper.next_tick();
                stepper.clock_mut().advance(ms(1));
                self.phase = if tick.is_some() { Phase::InTick } else { Phase::AfterTicks };
                return tick.map_or(Outcome::Nothing, Outcome::Ticked);
            }
            Call::Freeze(micros, real) => {
                let at = shifted(stepper.simulated(), micros);
                stepper.freeze(at, real);
                return Outcome::FrozeAt(at);
            }
            Call::Follow => return Outcome::Followed(target, stepper.follow(target)),
            Call::Chase(most_speed) => {
                stepper.chase(target, most_speed).unwrap();
                return Outcome::Chased(target);
            }
            Call::Break => self.phase = Phase::AfterBreak,
            Call::Pause => stepper.pause(),
            Call::Resume => stepper.resume(),
            Call::TickOnce => stepper.tick_once(),
            Call::Resync => stepper.resync(),
            Call::SetScale(scale) => stepper.set_time_scale(scale).unwrap(),
            Call::SetRate(rate) => stepper.set_rate(rate),
            Call::SetMaxLag(limit) => stepper.set_max_lag(limit).unwrap(),
            Call::SetSkip(limit) => stepper.set_skip_frames_over(limit).unwrap(),
            Call::SetSmoothing(smooth) => stepper.set_smoothing(smooth),
            Call::SetOwed(owed) => stepper.set_owed(owed),
            Call::Hold(ticks) => {
                self.hold = ticks.map(|ticks| stepper.ticks().saturating_add_signed(ticks));
                stepper.hold_at(self.hold);
            }
            Call::Seek(ticks) => {
                stepper.seek(stepper.ticks().saturating_add_signed(ticks)).unwrap()
            }
            Call::Save => self.saved = Some((stepper.save(), self.hold)),
            Call::Restore => {
                let (saved, hold) = self.saved.as_ref().unwrap();
                stepper.restore(saved);
                self.hold = *hold;
            }
            Call::Reload => {
                let saved = stepper.save();
                #[cfg(feature = "serde")]
                let saved = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
                *stepper = self.settings.stepper();
                stepper.restore(&saved);
            }
            Call::BadCalls => make_bad_calls(stepper),
            Call::Observe => {
                self.follower.iter_mut().for_each(|it| it.observe(self.now, self.remote))
            }
            Call::RemoteSpeed(speed) => self.remote_speed = speed,
            Call::RemoteJump(millis) => self.remote = shifted(self.remote, millis * 1_000),
        }
        Outcome::Nothing
    }
}

fn make_bad_calls(stepper: &mut Subject) {
    assert!(stepper.set_time_scale(-1.0).is_err());
    assert!(stepper.begin_frame_with_secs(f64::NAN).is_err());
    assert!(stepper.rate().is_some() || stepper.set_max_lag(Duration::ZERO).is_err());
    assert!(stepper.set_skip_frames_over(Duration::ZERO).is_err());
    assert!(stepper.chase(ms(500), 0.5).is_err());
    assert!(stepper.rate().is_some() || stepper.seek(7).is_err());
}

fn shifted(time: Duration, micros: i64) -> Duration {
    let shift = Duration::from_micros(micros.unsigned_abs());
    if micros < 0 { time.saturating_sub(shift) } else { time + shift }
}

/// The game time that a game shows if it draws with `partial_tick`.
pub fn partial_picture(stepper: &Subject) -> Duration {
    stepper.partial_tick().map_or(stepper.simulated(), Tick::end)
}

/// The length of a tick, or zero when variable.
pub fn period(stepper: &Subject) -> Duration {
    stepper.rate().map_or(Duration::ZERO, |rate| rate.period())
}

/// What a game can read from a stepper, for comparing two runs.
#[derive(Debug, PartialEq)]
pub struct Readings {
    pub ticks: u64,
    pub alpha: f64,
    pub totals: [Duration; 4],
}

pub fn readings(stepper: &Subject) -> Readings {
    let totals = [stepper.simulated(), stepper.owed(), stepper.dropped(), stepper.frozen_for()];
    Readings { ticks: stepper.ticks(), alpha: stepper.alpha(), totals }
}

impl Event {
    /// How far a game time may be from its exact value.
    pub fn tolerance(&self) -> Duration {
        self.rounding.in_game_time
    }

    /// The same tolerance, for a real time.
    pub fn real_tolerance(&self) -> Duration {
        self.rounding.in_real_time
    }

    /// Whether two game times are the same, to within the tolerance.
    pub fn is_near(&self, actual: Duration, expected: Duration) -> bool {
        actual.abs_diff(expected) <= self.tolerance()
    }

    /// Whether the call moved the game to another place in game time.
    pub fn is_jump(&self) -> bool {
        matches!(self.call, Call::Seek(_) | Call::Restore)
            || matches!(self.outcome, Outcome::Followed(_, Followed::Jumped))
    }
}

impl fmt::Display for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stepper = &*self.after;
        let call = match (self.call, self.outcome) {
            (_, Outcome::Ticked(tick)) => format!("tick {}", tick.number()),
            (Call::NextTick, _) => "no more ticks".to_owned(),
            (Call::Freeze(_, real), Outcome::FrozeAt(at)) => format!("freeze({at:?}, {real:?})"),
            (_, Outcome::Followed(target, how)) => format!("follow({target:?}) {how:?}"),
            (Call::Chase(most), Outcome::Chased(target)) => format!("chase({target:?}, {most})"),
            (Call::Hold(_), _) => format!("hold_at({:?})", self.hold),
            (Call::SetRate(rate), _) => format!("set_rate({} Hz)", rate.as_hz()),
            (call, _) => format!("{call:?}"),
        };
        let (simulated, owed) = (stepper.simulated(), stepper.owed());
        let (drawn, partial) = (stepper.drawn_time(), partial_picture(stepper));
        write!(
            formatter,
            "{call:32} {simulated:?} + {owed:?}, drawn {drawn:?}, partial {partial:?}"
        )
    }
}
