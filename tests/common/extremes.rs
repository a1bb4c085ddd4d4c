//! The ends of every range.

use std::time::Duration;

use steadystep::{Rate, Tick};

use super::{FRAME, fixed, ns, secs, tick_of, unlimited, variable};

pub const TIMES: [Duration; 6] = [ns(0), ns(1), FRAME, secs(3_600), ns(u64::MAX), Duration::MAX];
pub const NUMBERS: [f64; 12] = [
    0.0,
    -0.0,
    5e-324,
    f64::MIN_POSITIVE,
    1e-9,
    1.0,
    -1.0,
    1e300,
    f64::MAX,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];

pub fn rates() -> [Rate; 5] {
    let ratios = [(1, u32::MAX), (60, 1), (u32::MAX, 4_297), (u32::MAX - 4, u32::MAX)];
    let [slowest, usual, fastest, finest] =
        ratios.map(|(ticks, seconds)| Rate::ratio(ticks, seconds).unwrap());
    [slowest, usual, fastest, finest, Rate::from_period(secs(3_600) - ns(1)).unwrap()]
}

/// A tick of each length but zero, and the last tick that 60 Hz has.
pub fn ticks() -> impl Iterator<Item = Tick> {
    let lengths = TIMES.into_iter().skip(1);
    let last = fixed(60).build().unwrap().tick_at(u64::MAX - 1).unwrap();
    lengths.map(|length| tick_of(unlimited(variable()).max_step(None), length)).chain([last])
}

pub fn pairs<T: Copy>(values: &[T]) -> impl Iterator<Item = (T, T)> {
    values.iter().flat_map(|&a| values.iter().map(move |&b| (a, b)))
}
