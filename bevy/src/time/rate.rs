//! Finding the exact rate that a timestep stands for.

use std::time::Duration;

use steadystep::{Error, Rate};

const NANOS_PER_SEC: u128 = 1_000_000_000;

/// Returns the rate for a period. If the period is that of a whole rate, rounded up or down to
/// nanoseconds, the result is that whole rate.
pub(crate) fn rate_of(period: Duration) -> Result<Rate, Error> {
    let as_given = Rate::from_period(period)?;
    let hz = period.as_secs_f64().recip().round() as u32;
    let is_whole = (period.as_nanos() * u128::from(hz)).abs_diff(NANOS_PER_SEC) < hz.into();
    if is_whole { Rate::hz(hz) } else { Ok(as_given) }
}

/// If `time` is a whole number of timesteps, returns how many seconds that many ticks take at the
/// exact rate.
pub(super) fn exact_secs_of(time: Duration, timestep: Duration) -> Option<f64> {
    let is_whole = time.as_nanos().checked_rem(timestep.as_nanos())? == 0;
    let rate = is_whole.then(|| rate_of(timestep))?.ok()?;
    Some((time.as_nanos() / timestep.as_nanos()) as f64 / rate.as_hz())
}
