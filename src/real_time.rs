//! The first stage: readings, timestamps and float seconds all become one real delta.

use core::time::Duration;

use crate::error::Error;
use crate::exact::{NANOS_PER_SEC, round};

#[derive(Clone, Debug, Default)]
pub(crate) struct RealTime {
    last_reading: Option<Duration>,
    /// The last reading, plus any deltas since.
    timestamp: Duration,
    resyncing: bool,
    /// What rounding float deltas to nanoseconds has left over, within ±0.5 ns.
    carried_nanos: f64,
}

impl RealTime {
    #[inline]
    pub(crate) fn delta_to(&mut self, reading: Duration) -> Duration {
        self.resyncing = false;
        self.timestamp = reading;
        let last = self.last_reading.replace(reading).unwrap_or(reading);
        reading.saturating_sub(last)
    }

    #[inline]
    pub(crate) fn delta_of(&mut self, delta: Duration) -> Duration {
        self.timestamp = self.timestamp.saturating_add(delta);
        if core::mem::take(&mut self.resyncing) { Duration::ZERO } else { delta }
    }

    /// Rounds to nanoseconds, and carries the error so that it never adds up.
    #[inline]
    pub(crate) fn round_secs(&mut self, secs: f64) -> Result<Duration, Error> {
        if !secs.is_finite() {
            return Err(Error::Delta { value: secs });
        }
        if secs <= 0.0 {
            return Ok(Duration::ZERO);
        }
        if secs >= u64::MAX as f64 {
            return Ok(Duration::MAX);
        }
        let whole = secs as u64;
        let nanos = (secs - whole as f64) * NANOS_PER_SEC as f64 + self.carried_nanos;
        let rounded = round(nanos);
        if !self.resyncing {
            self.carried_nanos = nanos - rounded as f64;
        }
        Ok(Duration::from_secs(whole).saturating_add(Duration::from_nanos(rounded)))
    }

    /// When the current frame began.
    pub(crate) fn timestamp(&self) -> Duration {
        self.timestamp
    }

    pub(crate) fn resync(&mut self) {
        self.last_reading = None;
        self.resyncing = true;
    }
}
