//! Integer arithmetic that rounds in a known way and saturates instead of overflowing.

use core::time::Duration;

/// The millionths in a time scale of 1, and so the femtoseconds in a nanosecond.
pub(crate) const MILLION: u64 = 1_000_000;
pub(crate) const NANOS_PER_SEC: u64 = 1_000_000_000;
pub(crate) const MOST_NANOS: u128 = Duration::MAX.as_nanos();

/// Whether a local clock or a followed clock may run this fast. NaN is not allowed.
#[inline]
pub(crate) fn is_allowed_speed(speed: f64) -> bool {
    (0.0..=10_000.0).contains(&speed)
}

pub(crate) const fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// `value * numerator / denominator`, rounded down, without overflowing on the way.
pub(crate) fn mul_div(value: u128, numerator: u64, denominator: u64) -> u128 {
    let (numerator, denominator) = (u128::from(numerator), u128::from(denominator));
    (value / denominator)
        .saturating_mul(numerator)
        .saturating_add(value % denominator * numerator / denominator)
}

/// `part * to / from`, rounded down. It needs `part <= from <= i128::MAX`.
pub(crate) fn same_part(part: u128, from: u128, to: u128) -> u128 {
    if from == to {
        return part;
    }
    // Long multiplication, dividing as it goes, since the product may need 256 bits.
    let carried = |quotient: u128, rest: u128| {
        if rest >= from { (quotient + 1, rest - from) } else { (quotient, rest) }
    };
    let add_bit = |(quotient, rest): (u128, u128), bit: u32| {
        let (quotient, rest) = carried(2 * quotient, 2 * rest);
        carried(quotient, rest + part * (to >> bit & 1))
    };
    (0..u128::BITS - to.leading_zeros()).rev().fold((0, 0), add_bit).0
}

/// The `Duration` nearest to `count` parts, of which `per_nano` make a nanosecond.
pub(crate) fn nearest_duration(count: u128, per_nano: u128) -> Duration {
    duration(count.saturating_add(per_nano / 2) / per_nano)
}

pub(crate) fn femtos(time: Duration) -> u128 {
    time.as_nanos() * u128::from(MILLION)
}

/// Converts a count to `i128`, giving `i128::MAX` if it doesn't fit.
#[inline]
pub(crate) fn signed(count: u128) -> i128 {
    count.try_into().unwrap_or(i128::MAX)
}

/// How far `value` is over `limit`, or 0 if it isn't.
pub(crate) fn excess(value: i128, limit: i128) -> u128 {
    value.max(limit).abs_diff(limit)
}

#[inline]
pub(crate) fn duration(nanos: u128) -> Duration {
    u64::try_from(nanos).map_or_else(|_| long_duration(nanos), Duration::from_nanos)
}

#[cold]
fn long_duration(nanos: u128) -> Duration {
    let per_sec = u128::from(NANOS_PER_SEC);
    match u64::try_from(nanos / per_sec) {
        Ok(secs) => Duration::new(secs, (nanos % per_sec) as u32),
        Err(_) => Duration::MAX,
    }
}

/// The nearest whole number, or 0 for a negative value. `f64::round` isn't there without `std`.
#[inline]
pub(crate) fn round(value: f64) -> u64 {
    (value + 0.5) as u64
}

/// The nearest whole number, of either sign.
pub(crate) fn round_signed(value: f64) -> i64 {
    (value + 0.5_f64.copysign(value)) as i64
}

/// Adds signed `nanos` to `time`, as far as a `Duration` can go. Also returns how many were added.
pub(crate) fn offset(time: Duration, nanos: i64) -> (Duration, i64) {
    let change = Duration::from_nanos(nanos.unsigned_abs());
    let moved = if nanos < 0 { time.saturating_sub(change) } else { time.saturating_add(change) };
    (moved, (moved.as_nanos() as i128 - time.as_nanos() as i128) as i64)
}
