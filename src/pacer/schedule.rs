//! When each frame is due.
//!
//! The caller *arrives* when it asks for a frame, and the frame is *released* when the pacer lets
//! it start. Each frame is due one period after the last was due, however late that one was
//! released, so small delays don't lower the rate.

use core::time::Duration;

use crate::time::Rate;

/// The step of Windows' 15.6 ms timer, the coarsest in common use. A sleep that ends this late is
/// not treated as a stall.
pub(super) const ORDINARY_OVERSLEEP: Duration = Duration::from_millis(16);
/// With a minimum gap there can be no burst of frames, so the pacer may make up a delay that is
/// longer by this many gaps. The limit keeps a run of slow frames from being followed by minutes of
/// short frames.
const EXTRA_GAPS_MADE_UP: u32 = 16;

#[derive(Clone, Debug)]
pub(super) struct Schedule {
    rate: Rate,
    pub(super) min_gap: Duration,
    /// When the next frame is due, rounded down to a nanosecond.
    due: Duration,
    /// The remainder of the division that gave `due`. It is carried, so that the rate is exact.
    remainder: u64,
    last_due: Duration,
    /// `None` before the first frame.
    last_released: Option<Duration>,
    /// The latest arrival or release.
    last_seen: Option<Duration>,
    /// How long the caller was away before its latest arrival, and before the previous arrival.
    time_away: Duration,
    time_away_before: Duration,
}

impl Schedule {
    pub(super) fn new(rate: Rate) -> Self {
        Self {
            rate,
            min_gap: Duration::ZERO,
            due: Duration::ZERO,
            remainder: 0,
            last_due: Duration::ZERO,
            last_released: None,
            last_seen: None,
            time_away: Duration::MAX,
            time_away_before: Duration::MAX,
        }
    }

    /// The same settings, with the next frame due as soon as the caller arrives.
    pub(super) fn restarted(self) -> Self {
        Self { last_released: None, last_seen: None, ..self }
    }

    /// Makes the next frame due one new period after the last.
    pub(super) fn set_rate(&mut self, rate: Rate) {
        if rate == self.rate {
            return;
        }
        (self.rate, self.remainder) = (rate, 0);
        let Some(last_seen) = self.last_seen else { return };
        // A frame that was early or late by part of a long period would be off by many short
        // periods. So at a faster rate, the last frame counts as at most one period early, and the
        // change of rate never makes the next frame more overdue than it was.
        let last_due = self.last_due.min(last_seen.saturating_add(self.period()));
        self.due = last_due.saturating_add(self.period()).max(self.due.min(last_seen));
    }

    /// Records that the caller has asked for a frame, and returns how long it has to wait.
    pub(super) fn arrive(&mut self, now: Duration) -> Duration {
        let last_seen = self.last_seen.replace(now);
        self.time_away_before = self.time_away;
        self.time_away = last_seen.map_or(Duration::MAX, |last_seen| now.saturating_sub(last_seen));
        match last_seen {
            Some(last_seen) => self.move_back(last_seen.saturating_sub(now)),
            None => self.due = now,
        }
        self.due.saturating_sub(now).max(self.gap_left(now))
    }

    /// True if the next frame should go to the callback at `now`, rather than to a later one.
    pub(super) fn is_best_callback(&self, now: Duration) -> bool {
        let Some(last_released) = self.last_released else { return true };
        // The time between callbacks. It is the shorter of the last two, because one long interval
        // may only have been a frame's work.
        let interval = self.time_away.min(self.time_away_before);
        // If a frame is due midway between two callbacks, noise would decide which one gets it.
        // Aiming a little towards an even gap makes the same choice on every frame.
        let leeway = interval / 4;
        let even = last_released.saturating_add(self.period());
        let aim = even.clamp(self.due.saturating_sub(leeway), self.due.saturating_add(leeway));
        aim.saturating_sub(now) <= interval / 2 && self.gap_left(now).is_zero()
    }

    /// Records that a frame starts at `now`, and schedules the next.
    pub(super) fn release(&mut self, now: Duration) {
        let stalled = now.saturating_sub(self.due) > self.most_delay_made_up();
        // A frame is this early only if the clock stopped or went backwards during the wait.
        let too_early = self.due.saturating_sub(now) > self.period();
        if stalled || too_early {
            self.due = now;
        }
        (self.last_due, self.last_released, self.last_seen) = (self.due, Some(now), Some(now));
        let (nanos, frames) = self.rate.nanos_per_ticks();
        let nanos = nanos + self.remainder;
        self.due = self.due.saturating_add(Duration::from_nanos(nanos / frames));
        self.remainder = nanos % frames;
    }

    /// A clock that goes backwards moves the whole schedule back with it.
    fn move_back(&mut self, by: Duration) {
        for time in [&mut self.due, &mut self.last_due].into_iter().chain(&mut self.last_released) {
            *time = time.saturating_sub(by);
        }
    }

    /// The part of the minimum gap that has yet to pass.
    fn gap_left(&self, now: Duration) -> Duration {
        let left = |released| self.min_gap.saturating_sub(now.saturating_sub(released));
        self.last_released.map_or(Duration::ZERO, left)
    }

    /// A frame that is later than this is a stall, and the schedule starts again from it.
    fn most_delay_made_up(&self) -> Duration {
        let period = self.period();
        // If the caller came back within a period, the delay is the fault of a sleep.
        let oversleep = if self.time_away > period { Duration::ZERO } else { ORDINARY_OVERSLEEP };
        period.max(oversleep).saturating_add(self.min_gap.saturating_mul(EXTRA_GAPS_MADE_UP))
    }

    /// Rounded down, as `due` is.
    fn period(&self) -> Duration {
        let (nanos, frames) = self.rate.nanos_per_ticks();
        Duration::from_nanos(nanos / frames)
    }
}
