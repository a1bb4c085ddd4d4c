//! Random calls on a stepper and on a reference, compared after each.
//!
//! For a longer run, set `STEADYSTEP_MODEL_RUNS` to the number of 100-call sequences.

mod calls;
#[path = "../common/mod.rs"]
mod common;
mod reference;

use std::time::Duration;

use calls::{Call, calls, limits, rates, times};
use common::*;
use num_traits::{Signed, ToPrimitive, Zero};
use proptest::option;
use proptest::prelude::*;
use reference::timers::{self, nearest};
use reference::{Exact, Game, Reference, exact, nanos};
use steadystep::{Cooldown, Frame, ManualClock, Rate, Saved, Stepper, Tick, Timer};

type Subject = Stepper<ManualClock>;

#[derive(Clone)]
struct Pair {
    stepper: Subject,
    reference: Reference,
    /// The float deltas given, less the whole nanoseconds that the stepper made of them.
    float_error: Exact,
    saved: (Saved, Game),
    target: Duration,
    /// A timer's first occurrence and rate, and a gun of that rate.
    timer: (Duration, Rate),
    gun: (Cooldown, timers::Cooldown),
}

impl Pair {
    fn move_clock(&mut self, by: Duration, forwards: bool) -> Duration {
        let now = if forwards {
            self.reference.clock + by
        } else {
            self.reference.clock.saturating_sub(by)
        };
        self.reference.clock = now;
        self.stepper.clock_mut().set(now);
        now
    }

    fn call(&mut self, call: Call) {
        let (drawn, ticked_until) = (self.stepper.drawn_time(), self.stepper.ticked_until());
        let was_due = self.stepper.alpha() == 1.0;
        self.make(call.clone());
        self.compare();
        match call {
            // These may take the frames' timeline back.
            Call::Begin(..) | Call::BeginAt(..) => {}
            _ => assert!(self.stepper.ticked_until() >= ticked_until),
        }
        // With a tick due, the picture has not been drawn yet.
        if matches!(call, Call::Begin(..) | Call::BeginWith(_) | Call::Take(..)) && !was_due {
            assert!(self.stepper.drawn_time() >= drawn);
        }
    }

    fn make(&mut self, call: Call) {
        let Self { stepper, reference, .. } = self;
        let (simulated, ticks) = (stepper.simulated(), stepper.ticks());
        let moment = |offset: i64| match ns(offset.unsigned_abs()) {
            by if offset < 0 => simulated.saturating_sub(by),
            by => simulated + by,
        };
        match call {
            Call::Begin(by, forwards) => {
                let now = self.move_clock(by, forwards);
                self.begin(Subject::begin_frame, |reference, _| reference.delta_to(now));
            }
            Call::BeginAt(by, forwards) => {
                let now = self.move_clock(by, forwards) + ms(1);
                self.begin(
                    |stepper| stepper.begin_frame_at(now),
                    |reference, _| reference.delta_to(now),
                );
            }
            Call::BeginWith(delta) => {
                self.begin(
                    |stepper| stepper.begin_frame_with(delta),
                    |reference, _| reference.delta_of(delta),
                );
            }
            Call::BeginWithSecs(delta) => self.begin_with_secs(delta),
            Call::Take(count, cost) => self.take(count, cost),
            Call::Pause => _ = (stepper.pause(), reference.set(Reference::pause)),
            Call::Resume => _ = (stepper.resume(), reference.set(Reference::resume)),
            Call::TickOnce => _ = (stepper.tick_once(), reference.set(Reference::tick_once)),
            Call::Resync => _ = (stepper.resync(), reference.resync()),
            Call::Rate(rate, period) => {
                stepper.set_rate(rate);
                reference.set(|reference| reference.set_period(period));
            }
            Call::Scale(millionths) => {
                stepper.set_time_scale(millionths as f64 / 1e6).unwrap();
                reference
                    .set(|reference| reference.set_scale(exact(millionths) / exact(1_000_000)));
            }
            Call::Preview(span) => {
                let (stepper, reference) = (stepper.preview(span), reference.preview(span));
                let mut ahead = Self { stepper, reference, ..self.clone() };
                ahead.call(Call::BeginWith(span));
                ahead.call(Call::Take(40, span));
            }
            Call::MaxLag(limit) => {
                stepper.set_max_lag(limit).unwrap();
                reference.set(|reference| reference.set_max_lag(limit));
            }
            Call::SkipFramesOver(limit) => {
                stepper.set_skip_frames_over(limit).unwrap();
                reference.set(|reference| reference.limits.skip_frames_over = limit);
            }
            Call::Owed(owed) => _ = (stepper.set_owed(owed), reference.set_owed(owed)),
            Call::Smoothing(on) => _ = (stepper.set_smoothing(on), reference.set(|_| {})),
            Call::Freeze(at, real) => {
                _ = (stepper.freeze(moment(at), real), reference.freeze(moment(at), real))
            }
            Call::Hold(after) => {
                let tick = after.map(|after| ticks.saturating_add_signed(after));
                _ = (stepper.hold_at(tick), reference.set(|reference| reference.hold_at(tick)));
            }
            Call::Seek(after) => self.seek(ticks.saturating_add_signed(after)),
            Call::Follow(offset) => {
                self.target = offset.map_or(self.target, moment);
                let expected = reference.follow(self.target, held(stepper));
                assert_eq!(stepper.follow(self.target), expected);
            }
            Call::Chase(offset, most_speed) => {
                reference.chase(moment(offset), most_speed, held(stepper));
                stepper.chase(moment(offset), most_speed).unwrap();
            }
            Call::Save => self.saved = (through_storage(stepper.save()), reference.save()),
            Call::Restore => _ = (stepper.restore(&self.saved.0), reference.restore(&self.saved.1)),
        }
    }

    /// Any smoothing is right that conserves time, so the reference is told what it held back.
    fn begin(
        &mut self,
        begin: impl FnOnce(&mut Subject) -> Frame,
        measure: impl FnOnce(&mut Reference, Frame) -> Duration,
    ) -> Frame {
        let held_before = held(&self.stepper);
        let frame = begin(&mut self.stepper);
        let real = measure(&mut self.reference, frame);
        let expected = self.reference.begin_frame(nanos(real) + held_before - held(&self.stepper));
        assert_eq!((frame.real_delta(), frame.skipped()), (real, expected.skipped));
        assert_nearest(frame.game_delta(), &expected.game);
        frame
    }

    /// Any rounding is right that stays within half a nanosecond of the floats' exact sum.
    fn begin_with_secs(&mut self, delta: f64) {
        if !self.reference.resyncing {
            self.float_error += Exact::from_float(delta.max(0.0)).unwrap() * nanos(secs(1));
        }
        let frame = self.begin(
            |stepper| stepper.begin_frame_with_secs(delta).unwrap(),
            |reference, frame| reference.delta_of(frame.real_delta()),
        );
        self.float_error -= nanos(frame.real_delta());
        assert!(float(&self.float_error.abs()) < 0.500_01);
    }

    fn take(&mut self, count: u32, cost: Duration) {
        for taken in 0..count {
            let (number, start) =
                (self.reference.game.ticks, self.reference.game.simulated.clone());
            let (tick, length) = (self.stepper.next_tick(), self.reference.next_tick());
            same_tick(tick, number, length.map(|length| (start.clone(), length)));
            let Some(tick) = tick else { return };
            if taken < 2 {
                self.ask_timers(tick, [start, self.reference.game.simulated.clone()]);
            }
            self.move_clock(cost, true);
        }
    }

    fn ask_timers(&mut self, tick: Tick, span: [Exact; 2]) {
        let ((first, rate), (gun, reference_gun)) = (self.timer, &mut self.gun);
        for _ in 0..2 {
            assert_eq!(gun.fire(tick).map(|shot| nanos(shot.at())), reference_gun.fire(&span));
        }
        let due = Timer::every(rate).starting_at(first).due(tick);
        let expected = timers::occurrences(nanos(first), reference_gun.period.clone(), span);
        assert!(due.map(|due| (exact(due.number()), nanos(due.at()))).take(2).eq(expected.take(2)));
    }

    fn seek(&mut self, number: u64) {
        same_tick(self.stepper.tick_at(number), number, self.reference.tick_at(number));
        assert_eq!(self.stepper.seek(number).is_ok(), self.reference.seek(number));
    }

    fn compare(&self) {
        let Self { stepper, reference, .. } = self;
        let game = &reference.game;
        assert_eq!(stepper.ticks(), game.ticks);
        assert_eq!(stepper.until_next_tick().map(nanos), reference.until_next_tick());
        approx::assert_abs_diff_eq!(stepper.alpha(), float(&reference.alpha()), epsilon = 1e-15);
        assert_nearest(stepper.simulated(), &game.simulated);
        assert_nearest(stepper.owed(), &reference.owed());
        assert_eq!(nanos(stepper.frozen_for()), reference.frozen_for());
        assert_nearest(stepper.dropped(), &game.dropped);
        assert_nearest(stepper.drawn_time(), &reference.drawn_time());
        let partial = reference.partial_tick().map(|length| (game.simulated.clone(), length));
        same_tick(stepper.partial_tick(), game.ticks, partial);
    }
}

fn held(stepper: &Subject) -> Exact {
    exact((stepper.held_back() * 1e9).round() as i64)
}

fn through_storage(saved: Saved) -> Saved {
    serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap()
}

#[track_caller]
fn same_tick(tick: Option<Tick>, number: u64, expected: Option<(Exact, Exact)>) {
    assert_eq!(tick.is_some(), expected.is_some());
    let Some((tick, (start, length))) = tick.zip(expected) else { return };
    assert_eq!(tick.number(), number);
    approx::assert_relative_eq!(
        tick.dt(),
        float(&length) / 1e9,
        epsilon = 0.0,
        max_relative = 1e-15
    );
    assert_nearest(tick.start(), &start);
    assert_nearest(tick.end(), &(start + length));
}

#[track_caller]
fn assert_nearest(time: Duration, expected: &Exact) {
    assert_eq!(nanos(time), nearest(expected), "{time:?} is not {} ns", float(expected));
}

fn float(number: &Exact) -> f64 {
    number.to_f64().unwrap()
}

fn runs() -> u32 {
    std::env::var("STEADYSTEP_MODEL_RUNS").map_or(40, |runs| runs.parse().unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_time: 5_000, ..seeded(runs()) })]

    #[test]
    fn the_stepper_agrees_with_the_reference(
        rate in option::weighted(0.75, rates()),
        limits in limits(),
        (first, (timer_rate, period)) in (times(), rates()),
        calls in proptest::collection::vec(calls(), 100),
    ) {
        let builder = rate.iter().fold(variable(), |builder, (rate, _)| builder.rate(*rate))
            .skip_frames_over(limits.skip_frames_over)
            .max_lag(limits.max_lag)
            .max_ticks_per_frame(limits.max_ticks_per_frame)
            .budget(limits.budget)
            .keep_backlog(limits.keep_backlog);
        let reference = Reference::new(rate.map(|(_, period)| period), limits);
        let stepper = builder.build().unwrap();
        let mut pair = Pair {
            saved: (stepper.save(), reference.save()),
            stepper,
            reference,
            float_error: Exact::zero(),
            target: Duration::ZERO,
            timer: (first, timer_rate),
            gun: (Cooldown::new(timer_rate), timers::Cooldown { period, ready: Exact::zero() }),
        };
        calls.into_iter().for_each(|call| pair.call(call));
    }
}
