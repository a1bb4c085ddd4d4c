//! Turns clock readings, timestamps and float seconds into a frame's real delta. This comes before
//! every other stage.

use core::time::Duration;

use crate::error::Error;
use crate::time::exact::NANOS_PER_SEC;

/// The clock and a game's timestamps may or may not share an origin. When a game changes from one
/// to the other, a gap of this length or more is taken to be the difference between two origins.
const LONGEST_FRAME_ACROSS_SOURCES: Duration = Duration::from_millis(250);

/// Where a reading came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Clock,
    Timestamps,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FrameTimer {
    /// When the present frame began: the last reading, plus any deltas that were given since.
    timestamp: Duration,
    /// The source of the last reading, unless there has been none since the last resync.
    source: Option<Source>,
    began_by_clock: bool,
    resyncing: bool,
    /// What rounding float deltas to nanoseconds has left over, in 2⁻³² ns.
    carry: i32,
}

impl FrameTimer {
    #[inline]
    pub(crate) fn delta_to(&mut self, reading: Duration, source: Source) -> Duration {
        let delta = reading.saturating_sub(self.timestamp);
        let is_measured = (self.source.replace(source))
            .is_some_and(|last| last == source || delta < LONGEST_FRAME_ACROSS_SOURCES);
        (self.timestamp, self.resyncing) = (reading, false);
        self.began_by_clock = source == Source::Clock;
        if is_measured { delta } else { Duration::ZERO }
    }

    #[inline]
    pub(crate) fn delta_of(&mut self, delta: Duration) -> Duration {
        self.timestamp = self.timestamp.saturating_add(delta);
        self.began_by_clock = false;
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

    /// The clock's reading at the beginning of this frame, if the frame began by reading it.
    pub(crate) fn clock_reading(&self) -> Option<Duration> {
        self.began_by_clock.then_some(self.timestamp)
    }

    #[inline]
    pub(crate) fn timestamp(&self) -> Duration {
        self.timestamp
    }

    pub(crate) fn resync(&mut self) {
        (self.source, self.resyncing) = (None, true);
    }
}
