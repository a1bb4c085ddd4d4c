//! A stored `Timer`, `Alarm`, `Cooldown` or `LocalClock`.

use core::time::Duration;

use serde::{Deserialize, Serialize, de};

use super::numbers::{Nanos, Text};
use super::stored_as;
use super::version::{VERSION, VersionFirst, known_version};
use crate::time::Rate;
use crate::time::exact::{MOST_NANOS, duration};
use crate::timers::{Alarm, AlarmState, Cooldown, FineTime, LocalClock, Timer};

stored_as!(
    /// A timer is stored as these fields, in this order:
    ///
    /// | Field | Holds |
    /// | --- | --- |
    /// | `first` | The time of the first occurrence in nanoseconds, as text. |
    /// | `repeats` | `every` with the numbers `ticks` and `seconds` of a [`Rate`], or `never`. |
    ///
    /// `never` is a one-off timer, which version 0.2 could store. It opens as a `Timer` that is due
    /// in the tick that covers its time, and it also opens as an [`Alarm`].
    Timer,
    TimerRecord
);

stored_as!(
    /// An alarm is stored in the record of a [`Timer`], as these fields, in this order:
    ///
    /// | Field | Holds |
    /// | --- | --- |
    /// | `first` | The alarm's time in nanoseconds, as text. |
    /// | `repeats` | `waiting_alarm`, `fired_alarm` or `never`. |
    ///
    /// `never` is a one-off `Timer`, which version 0.2 could store. It doesn't say whether the timer
    /// has been due. So if the first tick that asks the alarm starts after its time, the alarm
    /// counts as having fired before the save. Otherwise it fires as any alarm does.
    Alarm,
    AlarmRecord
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

/// Postcard stores a variant's position, so a new variant goes at the end.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Repeats {
    Never,
    Every(Rate),
    WaitingAlarm,
    FiredAlarm,
}

impl TimerRecord {
    fn from(timer: &Timer) -> Self {
        let (first, rate) = timer.parts();
        Self { first: Nanos::of_whole(first), repeats: rate.map_or(Repeats::Never, Repeats::Every) }
    }

    fn checked<E: de::Error>(self) -> Result<Timer, E> {
        let first = self.first()?;
        match self.repeats {
            Repeats::Never => Ok(Timer::stored_one_off(first)),
            Repeats::Every(rate) => Ok(Timer::every(rate).starting_at(first)),
            Repeats::WaitingAlarm | Repeats::FiredAlarm => Err(E::custom(
                "repeats is that of an `Alarm`; for a `Timer` it must be `every` or `never`",
            )),
        }
    }

    fn first<E: de::Error>(&self) -> Result<Duration, E> {
        self.first.0.whole("first", MOST_NANOS).map(duration)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct AlarmRecord(TimerRecord);

impl AlarmRecord {
    fn from(alarm: &Alarm) -> Self {
        let repeats = match alarm.state {
            AlarmState::Waiting => Repeats::WaitingAlarm,
            AlarmState::Fired => Repeats::FiredAlarm,
            AlarmState::Unknown => Repeats::Never,
        };
        Self(TimerRecord { first: Nanos::of_whole(alarm.at.as_nanos()), repeats })
    }

    fn checked<E: de::Error>(self) -> Result<Alarm, E> {
        let state = match self.0.repeats {
            Repeats::WaitingAlarm => AlarmState::Waiting,
            Repeats::FiredAlarm => AlarmState::Fired,
            Repeats::Never => AlarmState::Unknown,
            Repeats::Every(_) => {
                return Err(E::custom(
                    "repeats is `every`, as in a `Timer`; for an `Alarm` it must be \
                     `waiting_alarm`, `fired_alarm` or `never`",
                ));
            }
        };
        Ok(Alarm { at: self.0.first()?, state })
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
