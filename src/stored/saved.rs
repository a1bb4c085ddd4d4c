//! A stored `Saved`.

use core::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::numbers::{Nanos, Text};
use super::stored_as;
use super::version::{VERSION, VersionFirst, known_version};
use crate::flow::TimeScale;
use crate::stepper::Saved;
use crate::stops::{Freeze, Freezes, Stops};
use crate::ticks::{LastTick, Ledger};
use crate::time::exact::{MILLION, signed};
use crate::time::{Rate, Total, Units};

/// `owed` is just below zero after a tick that came early. Version 0.2 could save it a quarter of a
/// second lower still, so only a value under this limit is damage.
const LEAST_OWED_NANOS: i64 = -1_000_000_000;

stored_as!(
    /// Saved time is stored as these fields, in this order. A *count* is a `u64` as text. A *time*
    /// is nanoseconds as text, with up to 19 decimal places.
    ///
    /// | Field | Holds |
    /// | --- | --- |
    /// | `version` | The number 1. Any other version is refused with an error that names it. |
    /// | `rate` | `variable`, or `fixed` with a [`Rate`]. |
    /// | `ticks` | A count: the next tick's number. |
    /// | `simulated`, `owed`, `dropped` | Times. Only `owed` can be negative, by a second at most. |
    /// | `last_tick` | The tick that alpha draws across: `usual`; `drawn`, when alpha waits at 1; or `length` with a time, after a change of rate. |
    /// | `scale_millionths` | The time scale, from 0 to 10¹². |
    /// | `pause` | `playing`, or `paused_with_single_ticks` with a number. |
    /// | `hold` | `free`, or `at_tick` with a count. |
    /// | `freezes` | Up to four freezes, each with its game time `at` and the real time `left`. |
    ///
    /// Keep `version` first if you rewrite the data as JSON text. serde_json's text parser can't
    /// always read on past a field that has changed, so the error may name that field instead. In
    /// TOML and in a `serde_json::Value`, the order of the keys doesn't matter.
    Saved,
    SavedRecord,
    VersionFirst
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Saved")]
struct SavedRecord {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    rate: RateRecord,
    ticks: Text<u64>,
    simulated: Text<Nanos>,
    owed: Text<Nanos>,
    dropped: Text<Nanos>,
    last_tick: LastTickRecord,
    scale_millionths: u64,
    pause: PauseRecord,
    hold: HoldRecord,
    #[serde(serialize_with = "write_freezes", deserialize_with = "read_freezes")]
    freezes: Freezes,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum RateRecord {
    Variable,
    Fixed(Rate),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum LastTickRecord {
    Usual,
    Drawn,
    Length(Text<Nanos>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PauseRecord {
    Playing,
    PausedWithSingleTicks(u32),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum HoldRecord {
    Free,
    AtTick(Text<u64>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Freeze")]
struct FreezeRecord {
    at: Text<Nanos>,
    left: Text<Nanos>,
}

impl SavedRecord {
    fn from(Saved { ledger, scale, stops }: &Saved) -> Self {
        let units = Units::of(ledger.rate);
        let total = |total: Total| Nanos::new(total.nanos, total.parts, units.parts_per_nano);
        let per_nano = units.per_femto * MILLION;
        Self {
            version: VERSION,
            rate: ledger.rate.map_or(RateRecord::Variable, RateRecord::Fixed),
            ticks: Text(ledger.ticks),
            simulated: total(ledger.simulated),
            owed: Nanos::of_count(ledger.owed, per_nano),
            dropped: total(ledger.dropped),
            last_tick: match ledger.last_tick {
                LastTick::Usual => LastTickRecord::Usual,
                LastTick::Drawn => LastTickRecord::Drawn,
                LastTick::OfLength(length) => {
                    LastTickRecord::Length(Nanos::of_count(signed(length), per_nano))
                }
            },
            scale_millionths: scale.millionths(),
            pause: match scale.is_paused() {
                true => PauseRecord::PausedWithSingleTicks(scale.single_ticks()),
                false => PauseRecord::Playing,
            },
            hold: stops.hold.map(Text).map_or(HoldRecord::Free, HoldRecord::AtTick),
            freezes: stops.freezes.clone(),
        }
    }

    fn checked<E: de::Error>(self) -> Result<Saved, E> {
        let single_ticks = match self.pause {
            PauseRecord::Playing => None,
            PauseRecord::PausedWithSingleTicks(ticks) => Some(ticks),
        };
        let hold = match self.hold {
            HoldRecord::Free => None,
            HoldRecord::AtTick(Text(tick)) => Some(tick),
        };
        Ok(Saved {
            ledger: self.ledger()?,
            scale: TimeScale::restored(self.scale_millionths, single_ticks).map_err(E::custom)?,
            stops: Stops { hold, freezes: self.freezes, ..Stops::default() },
        })
    }

    fn ledger<E: de::Error>(&self) -> Result<Ledger, E> {
        let rate = match self.rate {
            RateRecord::Variable => None,
            RateRecord::Fixed(rate) => Some(rate),
        };
        let units = Units::of(rate);
        let per_nano = units.per_femto * MILLION;
        let total = |name, Text(time): Text<Nanos>| {
            Ok(Total {
                nanos: time.whole(name, Total::MOST_NANOS)?,
                parts: time.parts(units.parts_per_nano),
            })
        };
        let last_tick = match self.last_tick {
            LastTickRecord::Drawn => LastTick::Drawn,
            _ if rate.is_none() => {
                return Err(E::custom("last_tick must be `drawn` when variable"));
            }
            LastTickRecord::Usual => LastTick::Usual,
            LastTickRecord::Length(Text(length)) => {
                LastTick::OfLength(length.count("last_tick", 0, per_nano)?.unsigned_abs())
            }
        };
        Ok(Ledger {
            rate,
            ticks: self.ticks.0,
            simulated: total("simulated", self.simulated)?,
            owed: self.owed.0.count("owed", LEAST_OWED_NANOS, per_nano)?,
            dropped: total("dropped", self.dropped)?,
            last_tick,
        })
    }
}

fn write_freezes<S: Serializer>(freezes: &Freezes, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(freezes.as_slice().iter().map(|freeze| FreezeRecord {
        at: Nanos::of_whole(freeze.at_nanos),
        left: Nanos::of_count(signed(freeze.length), MILLION),
    }))
}

fn read_freezes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Freezes, D::Error> {
    deserializer.deserialize_seq(FreezeList)
}

struct FreezeList;

impl<'de> Visitor<'de> for FreezeList {
    type Value = Freezes;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of at most {} freezes", Freezes::MOST)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Freezes, A::Error> {
        let mut freezes = Freezes::default();
        while let Some(FreezeRecord { at, left }) = list.next_element()? {
            if freezes.as_slice().len() == Freezes::MOST {
                return Err(de::Error::invalid_length(Freezes::MOST + 1, &self));
            }
            let left = left.0.count("a freeze's left", 0, MILLION)?.unsigned_abs();
            freezes.insert(Freeze::new(at.0.whole("a freeze's at", Total::MOST_NANOS)?, left));
        }
        Ok(freezes)
    }
}
