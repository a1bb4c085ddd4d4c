//! The server: it moves the target, runs each input in its own tick, and judges shots.

use std::collections::BTreeMap;
use std::time::Duration;

use steadystep::{Builder, Error, History, ManualClock, Stepper, Tick};

use super::{Echo, Inputs, RATE, Shot, Snapshot};

/// The match is over four hours old when the client joins.
const FIRST_TICK: u64 = 1_000_000;
const TICKS_PER_SNAPSHOT: u64 = 3;
const ECHOES_PER_SNAPSHOT: usize = 8;
/// A second: how far back a shot may be judged, and how far ahead an input may be kept.
const TICKS_KEPT: usize = 60;
const TARGET_RADIUS: f64 = 0.25;

/// How far a shot was from the target's centre, in metres.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub rewound: f64,
    pub not_rewound: f64,
}

impl Verdict {
    pub fn is_hit(self) -> bool {
        self.rewound <= TARGET_RADIUS
    }
}

/// When a tick's input came.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    InTime,
    Late,
    /// Not yet, or the client jumped over the tick.
    Never,
}

pub struct Server {
    stepper: Stepper<ManualClock>,
    /// How long a tick's work is taken to last. A real server keeps the default clock instead.
    pub tick_cost: Duration,
    target: History<f64, TICKS_KEPT>,
    inputs: BTreeMap<u64, Option<Shot>>,
    echoes: Vec<Echo>,
    /// The clock's reading and the game time, as they were at the last snapshot.
    last_snapshot: (Duration, Duration),
    /// For each tick so far: when it ended, and when its input came.
    pub ticks: Vec<(Duration, Arrival)>,
    pub verdict: Option<Verdict>,
}

impl Server {
    /// A server that can't keep up should slow down, and go on sending and reading as it does.
    pub fn limits() -> Builder<ManualClock> {
        Stepper::builder().clock(ManualClock::new()).budget(Duration::from_millis(16))
    }

    /// A server whose clock reads zero now.
    pub fn new(limits: Builder<ManualClock>) -> Result<Self, Error> {
        let mut stepper = limits.rate(RATE).build()?;
        stepper.seek(FIRST_TICK)?;
        stepper.begin_frame_at(Duration::ZERO);
        Ok(Self {
            last_snapshot: (Duration::ZERO, stepper.simulated()),
            stepper,
            tick_cost: Duration::ZERO,
            target: History::new(),
            inputs: BTreeMap::new(),
            echoes: Vec::new(),
            ticks: Vec::new(),
            verdict: None,
        })
    }

    pub fn game_time(&self) -> Duration {
        self.stepper.game_time()
    }

    pub fn until_next_tick(&self) -> Duration {
        self.stepper.until_next_tick().unwrap_or_default()
    }

    /// Runs the ticks that have ended by `now`, and returns a snapshot if one is due.
    pub fn update(&mut self, now: Duration) -> Option<Snapshot> {
        self.stepper.begin_frame_at(now);
        let mut is_snapshot_due = false;
        while let Some(tick) = self.stepper.next_tick() {
            let arrival = self.run(tick);
            self.ticks.push((now.saturating_sub(self.stepper.owed()), arrival));
            is_snapshot_due |= tick.number() % TICKS_PER_SNAPSHOT == 0;
        }
        let (game_time, &target) = self.target.newest().filter(|_| is_snapshot_due)?;
        let (then, game_time_then) = self.last_snapshot;
        self.last_snapshot = (now, self.game_time());
        let speed = (self.game_time() - game_time_then).div_duration_f64(now - then);
        Some(Snapshot { game_time, speed, target, echoes: std::mem::take(&mut self.echoes) })
    }

    /// Takes a packet that had arrived by the last update.
    pub fn receive(&mut self, inputs: Inputs) {
        let to_come = self.stepper.ticks()..self.stepper.ticks() + TICKS_KEPT as u64;
        for (tick, input) in inputs.recent {
            if to_come.contains(&tick) {
                self.inputs.insert(tick, input);
            } else if let Some((_, arrival @ Arrival::Never)) = self.past_tick(tick) {
                *arrival = Arrival::Late;
            }
        }
        if self.echoes.len() == ECHOES_PER_SNAPSHOT {
            self.echoes.remove(0);
        }
        self.echoes.push(Echo { sent: inputs.sent, arrived: self.game_time() });
    }

    fn past_tick(&mut self, number: u64) -> Option<&mut (Duration, Arrival)> {
        self.ticks.get_mut(usize::try_from(number.checked_sub(FIRST_TICK)?).ok()?)
    }

    fn run(&mut self, tick: Tick) -> Arrival {
        self.stepper.clock_mut().advance(self.tick_cost);
        let target = target_at(tick.end());
        self.target.insert(tick.end(), target);

        let input = self.inputs.remove(&tick.number());
        if let Some(Shot { aim, seen_at }) = input.flatten() {
            // Lag compensation: judge the shot against what its player saw.
            let seen = self.target.at(seen_at).unwrap_or(target);
            self.verdict =
                Some(Verdict { rewound: (aim - seen).abs(), not_rewound: (aim - target).abs() });
        }
        input.map_or(Arrival::Never, |_| Arrival::InTime)
    }
}

/// The target crosses a 40 m gallery at 5 m/s, and comes back.
fn target_at(game_time: Duration) -> f64 {
    (5.0 * game_time.as_secs_f64() % 80.0 - 40.0).abs()
}
