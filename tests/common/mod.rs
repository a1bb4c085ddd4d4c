#![allow(dead_code, reason = "each test file uses a part")]

pub mod displays;
pub mod extremes;
pub mod first_overlap;
pub mod things;

use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};
use steadystep::{Builder, ManualClock, Rate, Stepper, Tick};

/// 1/60 s, as an engine would round it.
pub const FRAME: Duration = Duration::from_nanos(16_666_667);

pub const fn ns(nanos: u64) -> Duration {
    Duration::from_nanos(nanos)
}

pub const fn us(micros: u64) -> Duration {
    Duration::from_micros(micros)
}

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

pub fn hz(ticks: u32) -> Rate {
    Rate::hz(ticks).unwrap()
}

pub fn variable() -> Builder<ManualClock> {
    Stepper::builder().clock(ManualClock::new())
}

pub fn fixed(ticks_per_second: u32) -> Builder<ManualClock> {
    variable().rate(hz(ticks_per_second))
}

pub fn unlimited(builder: Builder<ManualClock>) -> Builder<ManualClock> {
    builder.skip_frames_over(None).max_lag(None)
}

/// The stepper, with its clock's first reading taken.
pub fn started(builder: Builder<ManualClock>) -> Stepper<ManualClock> {
    let mut stepper = builder.build().unwrap();
    stepper.begin_frame();
    stepper
}

pub fn drain<C>(stepper: &mut Stepper<C>) -> u64 {
    std::iter::from_fn(|| stepper.next_tick()).count() as u64
}

/// Runs one frame on the clock, and counts its ticks.
pub fn frame(stepper: &mut Stepper<ManualClock>, delta: Duration) -> u64 {
    stepper.clock_mut().advance(delta);
    stepper.begin_frame();
    drain(stepper)
}

pub fn frames(stepper: &mut Stepper<ManualClock>, count: u32, delta: Duration) -> u64 {
    (0..count).map(|_| frame(stepper, delta)).sum()
}

/// One tick of a variable stepper's preview.
pub fn tick_of(builder: Builder<ManualClock>, length: Duration) -> Tick {
    builder.build().unwrap().preview(length).next_tick().unwrap()
}

pub fn accounted<C>(stepper: &Stepper<C>) -> Duration {
    stepper.simulated() + stepper.owed() + stepper.dropped()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(60), failure_persistence: None, ..Config::default() }
}
