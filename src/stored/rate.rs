//! A stored `Rate`.

use core::time::Duration;

use serde::{Deserialize, Serialize, de};

use super::stored_as;
use crate::time::Rate;
use crate::time::exact::NANOS_PER_SEC;

stored_as!(
    /// A rate is stored as the numbers `ticks` and `seconds`, in that order.
    Rate,
    RateRecord
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rate")]
struct RateRecord {
    ticks: u64,
    seconds: u64,
}

impl RateRecord {
    fn from(rate: &Rate) -> Self {
        let (ticks, seconds) = rate.as_ratio();
        Self { ticks, seconds }
    }

    /// A stored rate is valid if `Rate::ratio` or `Rate::from_period` could have made it.
    fn checked<E: de::Error>(self) -> Result<Rate, E> {
        let Self { ticks, seconds } = self;
        let by_ratio = || Rate::ratio(ticks.try_into().ok()?, seconds.try_into().ok()?).ok();
        let by_period = || {
            let nanos =
                NANOS_PER_SEC.checked_div(ticks).filter(|nanos| nanos * ticks == NANOS_PER_SEC)?;
            Rate::from_period(Duration::from_nanos(nanos.checked_mul(seconds)?)).ok()
        };
        by_ratio().or_else(by_period).ok_or_else(|| {
            E::custom(format_args!(
                "rate is {ticks} ticks in {seconds} s; it must be above 0 and at most 1 MHz, and \
                 either 32-bit numbers or a period of whole nanoseconds, up to 4,294,967,295 s"
            ))
        })
    }
}
