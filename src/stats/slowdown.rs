//! Telling a game that can't keep up from one that had a hitch.

use core::time::Duration;

/// A run must have this many drops, and last this long, to count as running slowly.
const LEAST_DROPS: u32 = 3;
const LEAST_LENGTH: Duration = Duration::from_millis(500);
/// This long without a drop ends a run.
const RUN_ENDS_AFTER: Duration = Duration::from_secs(1);
/// This long without a drop ends the state of running slowly. It is longer than `RUN_ENDS_AFTER`,
/// so that the state doesn't flicker.
const RECOVERY: Duration = Duration::from_secs(2);

/// The present run of drops. A drop is a frame that dropped game time.
#[derive(Clone, Default)]
pub(super) struct Slowdown {
    drops: u32,
    length: Duration,
    since_drop: Duration,
    on: bool,
}

impl Slowdown {
    pub(super) fn record(&mut self, frame: Duration, dropped_time: bool) {
        self.length = self.length.saturating_add(frame);
        if !dropped_time {
            self.since_drop = self.since_drop.saturating_add(frame);
            self.on &= self.since_drop < RECOVERY;
            return;
        }
        if self.drops == 0 || self.since_drop >= RUN_ENDS_AFTER {
            (self.drops, self.length) = (0, frame);
        }
        (self.drops, self.since_drop) = (self.drops.saturating_add(1), Duration::ZERO);
        self.on |= self.drops >= LEAST_DROPS && self.length >= LEAST_LENGTH;
    }

    pub(super) fn is_on(&self) -> bool {
        self.on
    }
}
