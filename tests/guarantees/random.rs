//! Seeded random programs.

use std::ops::Range;
use std::time::Duration;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use steadystep::Rate;

use super::program::{Call, Program, Settings, Side, Way};
use crate::common::{FRAME, hz, ms, ns, secs, us};

/// Each maker gives one family of calls.
type Maker = fn(&mut Random) -> Call;

const MAKERS: [Maker; 14] = [
    |random| random.pick(&[Call::Pause, Call::Resume, Call::Resume]),
    |random| random.pick(&[Call::Pause, Call::TickOnce, Call::TickOnce, Call::Resume]),
    |random| Call::SetScale(random.pick(&[0.0, 0.1, 0.333_333, 0.5, 1.0, 1.0, 1.5, 4.0, 20.0])),
    |random| Call::SetRate(random.rate()),
    |random| Call::Freeze(random.moment(), random.time(0..60)),
    |random| Call::Hold(random.maybe(75, |random| random.pick(&[-2, 0, 0, 1, 1, 2, 3, 8]))),
    |random| Call::SetSmoothing(random.chance(50)),
    |random| {
        let limit = random.limit();
        let max_lag = random.pick(&[limit, limit, Some(Duration::ZERO)]);
        random.pick(&[Call::SetMaxLag(max_lag), Call::SetSkip(limit)])
    },
    |random| {
        let (owed, ticks) = (random.time(0..80), random.pick(&[-40, -3, -1, 0, 1, 5, 40]));
        random.pick(&[Call::SetOwed(owed), Call::Seek(ticks), Call::Save, Call::Restore])
    },
    |random| Call::BeginBy(random.pick(&[Way::Clock, Way::Timestamp, Way::Delta, Way::Seconds])),
    |_| Call::Resync,
    |_| Call::BadCalls,
    |random| Call::RemoteSpeed(random.pick(&[0.0, 0.0, 0.5, 0.8, 1.0, 1.0, 1.5])),
    |random| Call::RemoteJump(random.pick(&[-2_000, -300, -40, 40, 200, 300, 2_000])),
];

/// The seed is fixed unless one is given, so that CI fails only for a change.
pub fn seed() -> u64 {
    let parse = |seed: String| seed.parse().expect("STEADYSTEP_SEED is a whole number");
    std::env::var("STEADYSTEP_SEED").map_or(60, parse)
}

pub struct Random(TestRng);

impl Random {
    pub fn seeded() -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&seed().to_le_bytes());
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &bytes))
    }

    pub fn number(&mut self, range: Range<u64>) -> u64 {
        self.0.random_range(range)
    }

    pub fn chance(&mut self, percent: u64) -> bool {
        self.number(0..100) < percent
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    /// A time in this range of milliseconds. Half are whole milliseconds, which often end exactly
    /// on a tick.
    pub fn time(&mut self, millis: Range<u64>) -> Duration {
        ms(self.number(millis))
            + self.maybe(50, |random| us(random.number(0..1_000))).unwrap_or_default()
    }

    fn maybe<T>(&mut self, percent: u64, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(percent).then(|| make(self))
    }

    fn rate(&mut self) -> Rate {
        let ntsc = Rate::ratio(60_000, 1_001).unwrap();
        let odd = Rate::from_period(ns(7_654_321)).unwrap();
        self.pick(&[hz(2), hz(20), hz(30), hz(60), hz(60), ntsc, odd, hz(100), hz(100), hz(240)])
    }

    fn limit(&mut self) -> Option<Duration> {
        self.pick(&[None, Some(ms(40)), Some(ms(250)), Some(secs(2))])
    }

    /// Microseconds from the last tick's end: mostly that end, or a moment within the tick.
    fn moment(&mut self) -> i64 {
        let (before, after) = (self.time(0..20).as_micros(), self.time(0..50).as_micros());
        self.pick(&[0, -(before as i64), -(before as i64), after as i64, -100_000])
    }

    fn settings(&mut self) -> Settings {
        let rate = self.maybe(85, Self::rate);
        let max_lag = self.maybe(40, Self::limit).unwrap_or(Some(ms(250)));
        Settings {
            rate,
            smoothing: self.chance(25),
            max_lag: if rate.is_some() && self.chance(15) { Some(Duration::ZERO) } else { max_lag },
            skip_frames_over: self.maybe(20, Self::limit).unwrap_or(Some(secs(2))),
            cap: self.maybe(25, |random| random.pick(&[1, 2, 5])),
            budget: self.maybe(15, |random| random.time(1..4)),
            keep_backlog: self.chance(50),
            follower: self.maybe(50, |random| random.pick(&Side::ALL)),
        }
    }

    fn delta(&mut self, usual: Duration) -> Duration {
        match self.number(0..100) {
            0..40 => usual,
            40..45 => self.pick(&[usual - ns(1), usual + ns(1)]),
            45..85 => self.time(0..45),
            85..88 => Duration::ZERO,
            88..99 => self.time(45..500),
            _ => secs(3),
        }
    }

    /// Each program uses only some families of calls, so that one family can't always hide what
    /// another does.
    pub fn program(&mut self) -> Program {
        let mut makers: Vec<Maker> = MAKERS.into_iter().filter(|_| self.chance(35)).collect();
        let steering = self.pick(&[None, None, Some(Call::Follow), Some(Call::Chase(3.0))]);
        if steering.is_some() && self.chance(25) {
            makers.push(|random| random.pick(&[Call::Follow, Call::Chase(1.0), Call::Chase(8.0)]));
        }
        let usual = self.pick(&[ms(4), ms(10), FRAME, FRAME, ms(50), ms(200)]);
        let (busyness, breaks) = (self.pick(&[5, 20, 45]), self.pick(&[0, 0, 30]));
        let some_calls = |random: &mut Self, calls: &mut Vec<Call>| {
            while !makers.is_empty() && random.chance(busyness) {
                calls.push(random.pick(&makers)(random));
            }
        };

        let mut calls = Vec::new();
        for _ in 0..self.number(1..40) {
            some_calls(self, &mut calls);
            calls.push(Call::Begin(self.delta(usual)));
            some_calls(self, &mut calls);
            if let Some(steer) = steering {
                calls.extend(self.maybe(80, |_| Call::Observe));
                calls.extend(self.maybe(97, |_| steer));
            }
            for _ in 0..self.number(1..4) {
                some_calls(self, &mut calls);
                calls.push(Call::NextTick);
            }
            some_calls(self, &mut calls);
            calls.push(if self.chance(breaks) { Call::Break } else { Call::Drain });
        }
        some_calls(self, &mut calls);
        let mut program = Program { settings: self.settings(), calls };
        if self.chance(10) {
            // This takes the highest scale above to 1,000,000.
            program.fast_forward(50_000);
        }
        program
    }
}
