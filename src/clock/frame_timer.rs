//! The first stage: readings, timestamps and float seconds all become one real delta.

use core::time::Duration;

use crate::error::Error;
use crate::time::exact::NANOS_PER_SEC;

#[derive(Clone, Debug, Default)]
pub(crate) struct FrameTimer {
    last_reading: Duration,
    /// The deltas given since `last_reading`. Ordinary ones are summed apart, which is quicker.
    short_deltas_nanos: u64,
    other_deltas: Duration,
    has_reading: bool,
    resyncing: bool,
    /// What rounding float deltas to nanoseconds has left over, in 2⁻³² ns.
    carry: i32,
    /// A moment that the ticks are known to have reached.
    ticked_until: Duration,
}

impl FrameTimer {
    #[inline]
    pub(crate) fn delta_to(&mut self, reading: Duration) -> Duration {
        let delta = if self.has_reading {
            reading.saturating_sub(self.last_reading)
        } else {
            Duration::ZERO
        };
        if reading < self.ticked_until {
            self.ticked_until = Duration::ZERO; // The timeline itself has gone back.
        }
        (self.last_reading, self.short_deltas_nanos, self.other_deltas) =
            (reading, 0, Duration::ZERO);
        (self.has_reading, self.resyncing) = (true, false);
        delta
    }

    #[inline]
    pub(crate) fn delta_of(&mut self, delta: Duration) -> Duration {
        if self.resyncing || delta.as_secs() > 0 {
            return self.unusual_delta_of(delta);
        }
        self.short_deltas_nanos =
            self.short_deltas_nanos.saturating_add(delta.subsec_nanos().into());
        delta
    }

    #[cold]
    fn unusual_delta_of(&mut self, delta: Duration) -> Duration {
        self.other_deltas = self.other_deltas.saturating_add(delta);
        if core::mem::take(&mut self.resyncing) { Duration::ZERO } else { delta }
    }

    /// Rounds to nanoseconds, and carries the error so that it never adds up.
    #[inline]
    pub(crate) fn round_secs(&mut self, secs: f64) -> Result<Duration, Error> {
        // By the bits, one comparison rules out NaN and negative deltas too.
        if secs.to_bits() < 0.5_f64.to_bits() {
            Ok(Duration::new(0, self.round_fraction(secs)))
        } else {
            self.round_unusual_secs(secs)
        }
    }

    #[cold]
    fn round_unusual_secs(&mut self, secs: f64) -> Result<Duration, Error> {
        if !secs.is_finite() {
            return Err(Error::Delta { value: secs });
        }
        if secs < 0.0 {
            return Ok(Duration::ZERO);
        }
        let nanos = self.round_fraction(secs % 1.0);
        Ok(Duration::from_secs(secs as u64).saturating_add(Duration::from_nanos(nanos.into())))
    }

    /// In fixed point, where the carry is simply the low half.
    #[inline]
    fn round_fraction(&mut self, secs: f64) -> u32 {
        let parts = (secs * (NANOS_PER_SEC << 32) as f64) as i64 + i64::from(self.carry);
        if !self.resyncing {
            self.carry = parts as i32;
        }
        ((parts + (1 << 31)) >> 32) as u32
    }

    /// When the current frame began.
    pub(crate) fn timestamp(&self) -> Duration {
        self.last_reading
            .saturating_add(self.other_deltas)
            .saturating_add(Duration::from_nanos(self.short_deltas_nanos))
    }

    pub(crate) fn ticked_until(&self) -> Duration {
        self.ticked_until
    }

    pub(crate) fn set_ticked_until(&mut self, moment: Duration) {
        self.ticked_until = moment;
    }

    pub(crate) fn resync(&mut self) {
        (self.has_reading, self.resyncing) = (false, true);
    }
}
