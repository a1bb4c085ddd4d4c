//! A stored `Timer`, `Cooldown` or `LocalClock`.

use serde::{Deserialize, Serialize, de};

use super::numbers::{Nanos, Text};
use super::stored_as;
use super::version::{VERSION, VersionFirst, known_version};
use crate::time::Rate;
use crate::time::exact::{MOST_NANOS, duration};
use crate::timers::{Cooldown, FineTime, LocalClock, Timer};

stored_as!(
    /// A timer is stored as these fields, in this order:
    ///
    /// | Field | Holds |
    /// | --- | --- |
    /// | `first` | The time of the first occurrence in nanoseconds, as text. |
    /// | `repeats` | `never`, or `every` with the numbers `ticks` and `seconds` of a [`Rate`]. |
    Timer,
    TimerRecord
);

stored_as!(
    /// A cooldown is stored as these fields, in this order:
    ///
    /// | Field | Holds |
    /// | --- | --- |
    /// | `rate` | The numbers `ticks` and `seconds` of its [`Rate`]. |
    /// | `run_start` | When the present run of evenly spaced shots starts, in nanoseconds, as text with up to 19 decimal places. |
    /// | `shots_in_run` | The number of shots fired in that run, as text. |
    /// | `shots` | The number of shots ever fired, as text. |
    Cooldown,
    CooldownRecord
);

stored_as!(
    /// A clock is stored as these fields, in this order:
    ///
    /// | Field | Holds |
    /// | --- | --- |
    /// | `version` | The number 1. Any other version is refused with an error that names it. |
    /// | `ticks` | The next local tick's number, as text. |
    /// | `now` | The clock's time in nanoseconds, as text with up to 19 decimal places. |
    LocalClock,
    LocalClockRecord,
    VersionFirst
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Timer")]
struct TimerRecord {
    first: Text<Nanos>,
    repeats: Repeats,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Repeats {
    Never,
    Every(Rate),
}

impl TimerRecord {
    fn from(timer: &Timer) -> Self {
        let (first, rate) = timer.parts();
        Self { first: Nanos::of_whole(first), repeats: rate.map_or(Repeats::Never, Repeats::Every) }
    }

    fn checked<E: de::Error>(self) -> Result<Timer, E> {
        let first = duration(self.first.0.whole("first", MOST_NANOS)?);
        Ok(match self.repeats {
            Repeats::Never => Timer::once(first),
            Repeats::Every(rate) => Timer::every(rate).starting_at(first),
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Cooldown")]
struct CooldownRecord {
    rate: Rate,
    run_start: Text<Nanos>,
    shots_in_run: Text<u64>,
    shots: Text<u64>,
}

impl CooldownRecord {
    fn from(cooldown: &Cooldown) -> Self {
        Self {
            rate: cooldown.rate(),
            run_start: write_time(cooldown.run_start),
            shots_in_run: Text(cooldown.shots_in_run),
            shots: Text(cooldown.shots),
        }
    }

    fn checked<E: de::Error>(self) -> Result<Cooldown, E> {
        let mut cooldown = Cooldown::new(self.rate);
        cooldown.run_start = read_time("run_start", self.run_start)?;
        (cooldown.shots_in_run, cooldown.shots) = (self.shots_in_run.0, self.shots.0);
        Ok(cooldown)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "LocalClock")]
struct LocalClockRecord {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    ticks: Text<u64>,
    now: Text<Nanos>,
}

impl LocalClockRecord {
    fn from(clock: &LocalClock) -> Self {
        Self { version: VERSION, ticks: Text(clock.ticks), now: write_time(clock.now) }
    }

    fn checked<E: de::Error>(self) -> Result<LocalClock, E> {
        Ok(LocalClock { now: read_time("now", self.now)?, ticks: self.ticks.0 })
    }
}

fn write_time(time: FineTime) -> Text<Nanos> {
    Nanos::new(time.nanos, time.parts, FineTime::PARTS_PER_NANO)
}

fn read_time<E: de::Error>(field: &str, Text(time): Text<Nanos>) -> Result<FineTime, E> {
    let nanos = time.whole(field, MOST_NANOS)?;
    Ok(FineTime { nanos, parts: time.parts(FineTime::PARTS_PER_NANO) }.capped())
}
