//! Random calls on a stepper and on a reference, compared after each.
//!
//! For a longer run, set `STEADYSTEP_MODEL_RUNS` to the number of 100-call sequences.

#[path = "../common/mod.rs"]
mod common;
mod reference;

use std::time::Duration;

use common::*;
use num_traits::{Signed, ToPrimitive, Zero};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use reference::{Exact, Limits, Reference, exact, nanos};
use steadystep::{Frame, ManualClock, Rate, Stepper};

#[derive(Clone, Debug)]
enum Call {
    /// The clock moves by this much, forwards if true.
    Begin(Duration, bool),
    BeginAt(Duration, bool),
    BeginWith(Duration),
    BeginWithSecs(f64),
    /// At most this many ticks, each costing this much of the clock.
    Take(u32, Duration),
    Pause,
    Resume,
    TickOnce,
    Resync,
    Scale(u64),
    Rate(Rate, Exact),
    Preview(Duration),
}

/// Round times and their neighbours land on boundaries, which arbitrary ones never would.
fn times() -> impl Strategy<Value = Duration> {
    let round = select(
        &[0, 1_000, 5_000_000, 10_000_000, 16_666_666, 20_000_000, 250_000_000, 2_000_000_000][..],
    );
    let near_round = (round, select(&[-1, 0, 0, 0, 1][..]))
        .prop_map(|(time, nudge)| u64::saturating_add_signed(time, nudge));
    prop_oneof![5 => near_round, 4 => 0..40_000_000_u64, 1 => 0..20_000_000_000_u64].prop_map(ns)
}

/// Each with its period in nanoseconds.
fn rates() -> impl Strategy<Value = (Rate, Exact)> {
    let usual = select(
        &[(60, 1), (100, 1), (50, 1), (144, 1), (60_000, 1_001), (1, 5), (1_000_000, 1)][..],
    );
    let ratios = prop_oneof![6 => usual, 1 => (1..9_999_u32, 1..99_u32), 1 => (1..u32::MAX, 5_000..u32::MAX)];
    let by_ratio = |(ticks, seconds)| {
        (Rate::ratio(ticks, seconds).unwrap(), nanos(secs(seconds.into())) / exact(ticks))
    };
    let by_period = |period| (Rate::from_period(ns(period)).unwrap(), exact(period));
    prop_oneof![5 => ratios.prop_map(by_ratio), 1 => (1_000..90_000_000_u64).prop_map(by_period)]
}

fn limits() -> impl Strategy<Value = Limits> {
    let limit = |chance| option::weighted(chance, times().prop_map(|time| time.max(ns(1))));
    (limit(0.7), limit(0.8), option::weighted(0.25, 1..5_u32), limit(0.25), any::<bool>()).prop_map(
        |(skip_frames_over, max_lag, max_ticks_per_frame, budget, keep_backlog)| Limits {
            skip_frames_over,
            max_lag,
            max_ticks_per_frame,
            budget,
            keep_backlog,
        },
    )
}

fn calls() -> impl Strategy<Value = Call> {
    let moves = || (times(), proptest::bool::weighted(0.9));
    let floats =
        prop_oneof![select(&[1.0 / 60.0, 1.0 / 144.0, 0.01, -0.0][..]), -0.01..0.05, 0.0..5.0];
    let millionths = prop_oneof![
        select(&[0, 1, 500_000, 1_000_000, 1_000_000, 10_000_000_000][..]),
        0..4_000_000_u64
    ];
    let counts = prop_oneof![1 => 0..3_u32, 3 => Just(40)];
    let controls = prop_oneof![
        2 => Just(Call::Pause),
        5 => Just(Call::Resume),
        3 => Just(Call::TickOnce),
        2 => Just(Call::Resync),
        3 => millionths.prop_map(Call::Scale),
        3 => rates().prop_map(|(rate, period)| Call::Rate(rate, period)),
        1 => times().prop_map(Call::Preview),
    ];
    prop_oneof![
        1 => moves().prop_map(|(time, forwards)| Call::Begin(time, forwards)),
        1 => moves().prop_map(|(time, forwards)| Call::BeginAt(time, forwards)),
        1 => times().prop_map(Call::BeginWith),
        1 => floats.prop_map(Call::BeginWithSecs),
        4 => (counts, times()).prop_map(|(count, cost)| Call::Take(count, cost / 4)),
        2 => controls,
    ]
}

struct Pair {
    stepper: Stepper<ManualClock>,
    reference: Reference,
    /// The float deltas given, less the whole nanoseconds that the stepper made of them.
    float_error: Exact,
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
        let Self { stepper, reference, .. } = self;
        match call {
            Call::Begin(by, forwards) => {
                let now = self.move_clock(by, forwards);
                same_frame(self.stepper.begin_frame(), self.reference.begin_frame_at(now));
            }
            Call::BeginAt(by, forwards) => {
                let now = self.move_clock(by, forwards) + ms(1);
                same_frame(self.stepper.begin_frame_at(now), self.reference.begin_frame_at(now));
            }
            Call::BeginWith(delta) => {
                same_frame(stepper.begin_frame_with(delta), reference.begin_frame_with(delta))
            }
            Call::BeginWithSecs(delta) => self.begin_with_secs(delta),
            Call::Take(count, cost) => self.take(count, cost),
            Call::Pause => _ = (stepper.pause(), reference.pause()),
            Call::Resume => _ = (stepper.resume(), reference.resume()),
            Call::TickOnce => _ = (stepper.tick_once(), reference.tick_once()),
            Call::Resync => _ = (stepper.resync(), reference.resync()),
            Call::Rate(rate, period) => _ = (stepper.set_rate(rate), reference.set_period(period)),
            Call::Scale(millionths) => {
                stepper.set_time_scale(millionths as f64 / 1e6).unwrap();
                reference.scale = exact(millionths) / exact(1_000_000);
            }
            Call::Preview(span) => {
                let mut ahead = Self {
                    stepper: stepper.preview(span),
                    reference: reference.preview(span),
                    float_error: Exact::zero(),
                };
                ahead.call(Call::BeginWith(span));
                ahead.call(Call::Take(40, span));
            }
        }
        self.compare();
    }

    /// Any rounding is right that stays within half a nanosecond of the floats' exact sum.
    fn begin_with_secs(&mut self, delta: f64) {
        let frame = self.stepper.begin_frame_with_secs(delta).unwrap();
        if !self.reference.resyncing {
            self.float_error += Exact::from_float(delta.max(0.0)).unwrap() * nanos(secs(1));
        }
        self.float_error -= nanos(frame.real_delta());
        assert!(float(&self.float_error.abs()) < 0.500_01);
        same_frame(frame, self.reference.begin_frame_with(frame.real_delta()));
    }

    fn take(&mut self, count: u32, cost: Duration) {
        for _ in 0..count {
            let (tick, length) = (self.stepper.next_tick(), self.reference.next_tick());
            assert_eq!(tick.is_some(), length.is_some());
            let Some((tick, length)) = tick.zip(length) else { return };
            assert_eq!(tick.number() + 1, self.reference.ticks);
            approx::assert_relative_eq!(
                tick.dt(),
                float(&length) / 1e9,
                epsilon = 0.0,
                max_relative = 1e-15
            );
            self.move_clock(cost, true);
        }
    }

    fn compare(&self) {
        let Self { stepper, reference, .. } = self;
        assert_eq!(stepper.ticks(), reference.ticks);
        assert_eq!(stepper.until_next_tick().map(nanos), reference.until_next_tick());
        approx::assert_abs_diff_eq!(stepper.alpha(), float(&reference.alpha()), epsilon = 1e-15);
        assert_nearest(stepper.simulated(), &reference.simulated);
        assert_nearest(stepper.owed(), &reference.owed());
        assert_nearest(stepper.dropped(), &reference.dropped);
    }
}

fn same_frame(frame: Frame, expected: reference::Frame) {
    assert_eq!((frame.real_delta(), frame.skipped()), (expected.real, expected.skipped));
    assert_nearest(frame.game_delta(), &expected.game);
}

#[track_caller]
fn assert_nearest(time: Duration, expected: &Exact) {
    assert!(
        float(&(nanos(time) - expected).abs()) < 0.500_1,
        "{time:?} is not {} ns",
        float(expected)
    );
}

fn float(number: &Exact) -> f64 {
    number.to_f64().unwrap()
}

fn runs() -> u32 {
    std::env::var("STEADYSTEP_MODEL_RUNS").map_or(60, |runs| runs.parse().unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_time: 5_000, ..seeded(runs()) })]

    #[test]
    fn the_stepper_agrees_with_the_reference(
        rate in option::weighted(0.75, rates()),
        limits in limits(),
        calls in proptest::collection::vec(calls(), 100),
    ) {
        let builder = rate.iter().fold(variable(), |builder, (rate, _)| builder.rate(*rate))
            .skip_frames_over(limits.skip_frames_over)
            .max_lag(limits.max_lag)
            .max_ticks_per_frame(limits.max_ticks_per_frame)
            .budget(limits.budget)
            .keep_backlog(limits.keep_backlog);
        let reference = Reference::new(rate.map(|(_, period)| period), limits);
        let mut pair = Pair { stepper: builder.build().unwrap(), reference, float_error: Exact::zero() };
        calls.into_iter().for_each(|call| pair.call(call));
    }
}
