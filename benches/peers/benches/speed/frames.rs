//! One frame at 60 Hz: time in, ticks and alpha out.

use std::cell::Cell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use bevy_time::{Fixed, Real, Time, Virtual};
use game_loop::{GameLoop, TimeTrait};
use steadystep::{Rate, Stats, Stepper};

use scenes::random::noisy_deltas;
use steadystep_peers::race::Races;

const DT: f64 = 1.0 / 60.0;
const DELTA: Duration = Duration::from_nanos(16_666_667);

#[inline(always)]
fn finish_frame(stepper: &mut Stepper) -> f64 {
    while let Some(tick) = stepper.next_tick() {
        black_box(tick.dt());
    }
    stepper.alpha()
}

#[inline(always)]
fn frame(stepper: &mut Stepper) -> f64 {
    stepper.begin_frame_with(black_box(DELTA));
    finish_frame(stepper)
}

fn by_hand(accumulator: &mut f64, delta: f64) -> f64 {
    *accumulator += delta.min(0.25);
    while *accumulator >= DT {
        black_box(DT);
        *accumulator -= DT;
    }
    *accumulator / DT
}

thread_local!(static FAKE_NOW: Cell<f64> = const { Cell::new(0.0) });

/// game-loop takes no deltas, so it is given a clock that costs next to nothing.
#[derive(Clone, Copy)]
struct FakeTime(f64);

impl TimeTrait for FakeTime {
    fn now() -> Self {
        Self(FAKE_NOW.get())
    }
    fn sub(&self, other: &Self) -> f64 {
        self.0 - other.0
    }
    fn supports_sleep() -> bool {
        false
    }
    fn sleep(_: f64) {}
}

fn game_loop_frame<T: TimeTrait>(game: &mut GameLoop<(), T, ()>) -> bool {
    game.next_frame(
        |game| _ = black_box(game.fixed_time_step()),
        |game| _ = black_box(game.blending_factor()),
    )
}

/// The updates that bevy makes to its clocks in a frame, without its scheduler.
fn bevy_frame(
    (real, game, fixed, current): &mut (Time<Real>, Time<Virtual>, Time<Fixed>, Time),
) -> f64 {
    real.update_with_duration(black_box(DELTA));
    bevy_time::update_virtual_time(current, game, real);
    fixed.accumulate_overstep(game.delta());
    let timestep = fixed.timestep();
    while fixed.overstep() >= timestep {
        fixed.discard_overstep(timestep);
        fixed.advance_by(timestep);
        black_box(fixed.delta_secs_f64());
    }
    fixed.overstep_fraction_f64()
}

pub fn run(races: &mut Races) {
    with_deltas(races);
    on_the_real_clock(races);
    extras(races);
}

fn with_deltas(races: &mut Races) {
    let mut race = races.start("frame from a Duration");
    race.run("steadystep", Stepper::fixed(Rate::HZ_60), frame);
    race.run("by hand", 0.0, |accumulator| by_hand(accumulator, black_box(DELTA).as_secs_f64()));
    race.run("game-loop", GameLoop::<(), FakeTime, ()>::new((), 60, 0.25, ()), |game| {
        FAKE_NOW.set(FAKE_NOW.get() + black_box(DELTA).as_secs_f64());
        game_loop_frame(game)
    });
    let clocks = (Time::default(), Time::default(), Time::<Fixed>::from_hz(60.0), Time::default());
    race.run("bevy_time", clocks, bevy_frame);
    // With the timer noise that smoothing is for, so that its branches aren't all foreseen.
    let noisy = noisy_deltas(4_096);
    let smoothed = Stepper::builder().rate(Rate::HZ_60).smoothing(true).build().unwrap();
    race.run("steadystep, smoothing noise", (smoothed, 0), |(stepper, index)| {
        *index = (*index + 1) % 4_096;
        stepper.begin_frame_with(noisy[*index]);
        finish_frame(stepper)
    });
    drop(race);

    let mut race = races.start("frame from an f64");
    race.run("steadystep", Stepper::fixed(Rate::HZ_60), |stepper| {
        stepper.begin_frame_with_secs(black_box(DT)).unwrap();
        finish_frame(stepper)
    });
    race.run("by hand", 0.0, |accumulator| by_hand(accumulator, black_box(DT)));
}

fn on_the_real_clock(races: &mut Races) {
    let mut race = races.start("frame on the real clock");
    race.run("steadystep", Stepper::fixed(Rate::HZ_60), |stepper| {
        stepper.begin_frame();
        finish_frame(stepper)
    });
    race.run("the read alone", (), |()| Instant::now());
    race.run(
        "game-loop",
        GameLoop::<(), game_loop::Time, ()>::new((), 60, 0.25, ()),
        game_loop_frame,
    );
    race.run("fixedstep", fixedstep::FixedStep::start(60.0), |timer| {
        while timer.update() {
            black_box(DT);
        }
        timer.render_delta()
    });
}

fn extras(races: &mut Races) {
    let builder = || Stepper::builder().rate(Rate::HZ_60);
    let mut race = races.start("frame with more to do");
    race.run("defaults", builder().build().unwrap(), frame);

    // Skipped frames are the quick way to a century of uptime.
    let mut old = builder().build().unwrap();
    old.begin_frame_with(Duration::from_secs(3_155_760_000));
    race.run("after a century", old, frame);
    race.run("with a tick cap", builder().max_ticks_per_frame(5).build().unwrap(), frame);
    let mut held = builder().build().unwrap();
    held.hold_at(u64::MAX);
    race.run("with a hold ahead", held, frame);
    race.run("with statistics", (builder().build().unwrap(), Stats::new()), |(stepper, stats)| {
        let frame = stepper.begin_frame_with(black_box(DELTA));
        let alpha = finish_frame(stepper);
        stats.record(frame, stepper);
        alpha
    });
}
