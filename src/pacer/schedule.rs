//! When each frame is due.

use core::time::Duration;

use crate::time::Rate;

/// The coarsest common sleep, Windows' 15.6 ms timer. To be this late from a sleep is no stall.
const ORDINARY_OVERSLEEP: Duration = Duration::from_millis(16);

#[derive(Clone, Debug)]
pub(super) struct Schedule {
    /// Exactly `frames` frames take `nanos` nanoseconds.
    nanos: u64,
    frames: u64,
    /// What rounding `due` down to nanoseconds has left over, in `frames`ths of one.
    remainder: u64,
    due: Duration,
    last_seen: Option<Duration>,
    /// How long the caller was gone before it last arrived, and the time before that.
    time_away: Duration,
    time_away_before: Duration,
}

impl Schedule {
    pub(super) fn new(rate: Rate) -> Self {
        let (nanos, frames) = rate.nanos_per_ticks();
        Self {
            nanos,
            frames,
            remainder: 0,
            due: Duration::ZERO,
            last_seen: None,
            time_away: Duration::MAX,
            time_away_before: Duration::MAX,
        }
    }

    pub(super) fn unstarted(self) -> Self {
        Self { last_seen: None, ..self }
    }

    /// Notes that the caller is back, and says how long it is until the next frame.
    pub(super) fn arrive(&mut self, now: Duration) -> Duration {
        let last_seen = self.last_seen.replace(now);
        self.time_away_before = self.time_away;
        self.time_away = last_seen.map_or(Duration::MAX, |last_seen| now.saturating_sub(last_seen));
        self.due = match last_seen {
            // A clock that goes backwards takes the schedule with it.
            Some(last_seen) => self.due.saturating_sub(last_seen.saturating_sub(now)),
            None => now,
        };
        self.due.saturating_sub(now)
    }

    /// How soon the caller may be back. One long absence may only have been a frame's work.
    pub(super) fn polling_interval(&self) -> Duration {
        self.time_away.min(self.time_away_before)
    }

    /// Lets the frame go at `now`, and schedules the next.
    pub(super) fn release(&mut self, now: Duration) {
        let period = Duration::from_nanos(self.nanos / self.frames);
        let forgivable =
            if self.time_away > period { period } else { period.max(ORDINARY_OVERSLEEP) };
        // To be over a frame early takes a clock that stopped or went backwards during the wait.
        if now.saturating_sub(self.due) > forgivable || self.due.saturating_sub(now) > period {
            self.due = now;
        }
        self.last_seen = Some(now);
        let parts = self.nanos + self.remainder;
        self.due = self.due.saturating_add(Duration::from_nanos(parts / self.frames));
        self.remainder = parts % self.frames;
    }
}
