//! The calls that a game can make, and the settings that it can start from.

use std::time::Duration;

use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use steadystep::Rate;

use super::common::*;
use super::reference::{Exact, Limits, exact, nanos};

#[derive(Clone, Debug)]
pub enum Call {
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
    MaxLag(Option<Duration>),
    SkipFramesOver(Option<Duration>),
    Owed(Duration),
    Smoothing(bool),
    /// A place is so many nanoseconds after `simulated`, or so many ticks after the next.
    Freeze(i64, Duration),
    Hold(Option<i64>),
    Seek(i64),
    /// `None` repeats the last target.
    Follow(Option<i64>),
    Chase(i64, f64),
    Save,
    Restore,
}

/// Round times and their neighbours land on boundaries, which arbitrary ones never would.
pub fn times() -> impl Strategy<Value = Duration> {
    let round = select(
        &[0, 1_000, 5_000_000, 10_000_000, 16_666_666, 20_000_000, 250_000_000, 2_000_000_000][..],
    );
    let near_round = (round, select(&[-1, 0, 0, 0, 1][..]))
        .prop_map(|(time, nudge)| u64::saturating_add_signed(time, nudge));
    prop_oneof![5 => near_round, 4 => 0..40_000_000_u64, 1 => 0..20_000_000_000_u64].prop_map(ns)
}

/// Each with its period in nanoseconds.
pub fn rates() -> impl Strategy<Value = (Rate, Exact)> {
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

fn limit(chance: f64) -> impl Strategy<Value = Option<Duration>> {
    option::weighted(chance, times().prop_map(|time| time.max(ns(1))))
}

pub fn limits() -> impl Strategy<Value = Limits> {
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

fn places() -> impl Strategy<Value = Call> {
    let offsets =
        || (times(), select(&[-1, 1][..])).prop_map(|(time, sign)| sign * time.as_nanos() as i64);
    let lengths = times().prop_map(|time| time.min(ms(300)));
    prop_oneof![
        6 => (offsets(), lengths).prop_map(|(at, real)| Call::Freeze(at, real)),
        4 => option::weighted(0.5, -1..6_i64).prop_map(Call::Hold),
        1 => prop_oneof![-3..4_i64, -99_999..9_999_999_i64].prop_map(Call::Seek),
        4 => option::weighted(0.6, offsets()).prop_map(Call::Follow),
        2 => (offsets(), select(&[1.0, 1.5, 3.0][..])).prop_map(|(to, most)| Call::Chase(to, most)),
        1 => Just(Call::Save),
        1 => Just(Call::Restore),
    ]
}

pub fn calls() -> impl Strategy<Value = Call> {
    let moves = || (times(), proptest::bool::weighted(0.9));
    let floats =
        prop_oneof![select(&[1.0 / 60.0, 1.0 / 144.0, 0.01, -0.0][..]), -0.01..0.05, 0.0..5.0];
    let millionths = prop_oneof![
        select(&[0, 1, 500_000, 1_000_000, 1_000_000, 10_000_000_000][..]),
        0..4_000_000_u64
    ];
    let counts = prop_oneof![2 => 0..3_u32, 3 => Just(40)];
    let controls = prop_oneof![
        2 => Just(Call::Pause),
        5 => Just(Call::Resume),
        3 => Just(Call::TickOnce),
        2 => Just(Call::Resync),
        3 => millionths.prop_map(Call::Scale),
        3 => rates().prop_map(|(rate, period)| Call::Rate(rate, period)),
        1 => times().prop_map(Call::Preview),
        1 => limit(0.8).prop_map(Call::MaxLag),
        1 => limit(0.7).prop_map(Call::SkipFramesOver),
        1 => times().prop_map(Call::Owed),
        1 => any::<bool>().prop_map(Call::Smoothing),
    ];
    prop_oneof![
        1 => moves().prop_map(|(time, forwards)| Call::Begin(time, forwards)),
        1 => moves().prop_map(|(time, forwards)| Call::BeginAt(time, forwards)),
        1 => times().prop_map(Call::BeginWith),
        1 => floats.prop_map(Call::BeginWithSecs),
        4 => (counts, times()).prop_map(|(count, cost)| Call::Take(count, cost / 4)),
        2 => controls,
        3 => places(),
    ]
}
