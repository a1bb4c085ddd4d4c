//! When each frame is due.

use core::time::Duration;

use crate::time::Rate;

/// The coarsest common sleep, Windows' 15.6 ms timer. To be this late from a sleep is no stall.
pub(super) const ORDINARY_OVERSLEEP: Duration = Duration::from_millis(16);

#[derive(Clone, Debug)]
pub(super) struct Schedule {
    /// Exactly `frames` frames take `nanos` nanoseconds.
    nanos: u64,
    frames: u64,
    /// What rounding `due` down to nanoseconds has left over, in `frames`ths of one.
    remainder: u64,
    due: Duration,
    /// When the last frame was due, and when it really went.
    last_due: Duration,
    last_released: Duration,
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
            last_due: Duration::ZERO,
            last_released: Duration::ZERO,
            last_seen: None,
            time_away: Duration::MAX,
            time_away_before: Duration::MAX,
        }
    }

    pub(super) fn unstarted(self) -> Self {
        Self { last_seen: None, ..self }
    }

    /// Makes the next frame due one new period after the last.
    pub(super) fn set_rate(&mut self, rate: Rate) {
        let (nanos, frames) = rate.nanos_per_ticks();
        if (nanos, frames) == (self.nanos, self.frames) {
            return;
        }
        (self.nanos, self.frames, self.remainder) = (nanos, frames, 0);
        let Some(last_seen) = self.last_seen else { return };
        // Being early or late by part of a long period must not become many short ones.
        let last_due = self.last_due.min(last_seen.saturating_add(self.period()));
        self.due = last_due.saturating_add(self.period()).max(self.due.min(last_seen));
    }

    /// Notes that the caller is back, and says how long it is until the next frame.
    pub(super) fn arrive(&mut self, now: Duration) -> Duration {
        let last_seen = self.last_seen.replace(now);
        self.time_away_before = self.time_away;
        self.time_away = last_seen.map_or(Duration::MAX, |last_seen| now.saturating_sub(last_seen));
        match last_seen {
            // A clock that goes backwards takes the schedule with it.
            Some(last_seen) => {
                for time in [&mut self.due, &mut self.last_due, &mut self.last_released] {
                    *time = time.saturating_sub(last_seen.saturating_sub(now));
                }
            }
            None => self.due = now,
        }
        self.due.saturating_sub(now)
    }

    /// Whether the callback at `now` suits the next frame better than the one after it will.
    pub(super) fn suits(&self, now: Duration) -> bool {
        // One long absence may only have been a frame's work.
        let interval = self.time_away.min(self.time_away_before);
        // A frame due midway between two callbacks would go to either, as noise decides. Leaning
        // towards an even gap keeps it on one side, until the schedule has clearly moved on.
        let lean = interval / 4;
        let even = self.last_released.saturating_add(self.period());
        let aim = even.clamp(self.due.saturating_sub(lean), self.due.saturating_add(lean));
        aim.saturating_sub(now) <= interval / 2
    }

    /// Lets the frame go at `now`, and schedules the next.
    pub(super) fn release(&mut self, now: Duration) {
        let period = self.period();
        let forgivable =
            if self.time_away > period { period } else { period.max(ORDINARY_OVERSLEEP) };
        // To be over a frame early takes a clock that stopped or went backwards during the wait.
        if now.saturating_sub(self.due) > forgivable || self.due.saturating_sub(now) > period {
            self.due = now;
        }
        (self.last_due, self.last_released, self.last_seen) = (self.due, now, Some(now));
        let parts = self.nanos + self.remainder;
        self.due = self.due.saturating_add(Duration::from_nanos(parts / self.frames));
        self.remainder = parts % self.frames;
    }

    fn period(&self) -> Duration {
        Duration::from_nanos(self.nanos / self.frames)
    }
}
