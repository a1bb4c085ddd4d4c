//! The first stage: readings, timestamps and float seconds all become one real delta.

use core::time::Duration;

use crate::error::Error;
use crate::time::exact::NANOS_PER_SEC;

#[derive(Clone, Debug, Default)]
pub(crate) struct FrameTimer {
    /// When the present frame began: the last reading, plus any deltas that were given since.
    timestamp: Duration,
    last_reading: Option<Duration>,
    resyncing: bool,
    /// What rounding float deltas to nanoseconds has left over, in 2⁻³² ns.
    carry: i32,
    /// The latest value that `Stepper::ticked_until` is known to have had.
    ticked_until: Duration,
}

impl FrameTimer {
    #[inline]
    pub(crate) fn delta_to(&mut self, reading: Duration) -> Duration {
        if reading < self.ticked_until.min(self.timestamp) {
            self.ticked_until = Duration::ZERO; // The timeline itself has gone back.
        }
        (self.timestamp, self.resyncing) = (reading, false);
        reading.saturating_sub(self.last_reading.replace(reading).unwrap_or(reading))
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
        if secs < 0.0 {
            return Ok(Duration::ZERO);
        }
        // In fixed point with 32 bits of fraction, the carry is simply the low half.
        let whole_secs = secs as u64;
        let fraction = if whole_secs == 0 { secs } else { secs % 1.0 };
        let parts = (fraction * (NANOS_PER_SEC << 32) as f64) as i64 + i64::from(self.carry);
        if !self.resyncing {
            self.carry = parts as i32;
        }
        let nanos = ((parts + (1 << 31)) >> 32) as u64;
        Ok(Duration::from_secs(whole_secs).saturating_add(Duration::from_nanos(nanos)))
    }

    pub(crate) fn timestamp(&self) -> Duration {
        self.timestamp
    }

    pub(crate) fn ticked_until(&self) -> Duration {
        self.ticked_until
    }

    pub(crate) fn set_ticked_until(&mut self, moment: Duration) {
        self.ticked_until = moment;
    }

    pub(crate) fn resync(&mut self) {
        (self.last_reading, self.resyncing) = (None, true);
    }
}
