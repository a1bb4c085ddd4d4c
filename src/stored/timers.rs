//! A stored `Timer` or `Cooldown`.

use serde::{Deserialize, Serialize, de};

use super::numbers::{Nanos, Text};
use super::stored_as;
use crate::time::Rate;
use crate::time::exact::{MOST_NANOS, duration};
use crate::timers::{Cooldown, Timer};

stored_as!(Timer, TimerRecord);
stored_as!(Cooldown, CooldownRecord);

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
            run_start: Nanos::of_whole(cooldown.run_start_nanos),
            shots_in_run: Text(cooldown.shots_in_run),
            shots: Text(cooldown.shots),
        }
    }

    fn checked<E: de::Error>(self) -> Result<Cooldown, E> {
        let mut cooldown = Cooldown::new(self.rate);
        cooldown.run_start_nanos = self.run_start.0.whole("run_start", MOST_NANOS)?;
        (cooldown.shots_in_run, cooldown.shots) = (self.shots_in_run.0, self.shots.0);
        Ok(cooldown)
    }
}
