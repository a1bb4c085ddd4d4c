//! Telling a game that can't keep up from one that had a hitch.

use core::time::Duration;

const LEAST_DROPS: u32 = 3;
const LEAST_LENGTH: Duration = Duration::from_millis(500);
/// Drops with less time than this between them belong to one run.
const LONGEST_LULL: Duration = Duration::from_secs(1);
/// Longer than a lull, so that the flag doesn't flicker.
const RECOVERY: Duration = Duration::from_secs(2);

/// The present run of frames that dropped time.
#[derive(Clone, Default)]
pub(super) struct Slowdown {
    drops: u32,
    length: Duration,
    lull: Duration,
    on: bool,
}

impl Slowdown {
    pub(super) fn record(&mut self, frame: Duration, dropped_time: bool) {
        self.length = self.length.saturating_add(frame);
        if !dropped_time {
            self.lull = self.lull.saturating_add(frame);
            self.on &= self.lull < RECOVERY;
            return;
        }
        if self.drops == 0 || self.lull >= LONGEST_LULL {
            (self.drops, self.length) = (0, frame);
        }
        (self.drops, self.lull) = (self.drops.saturating_add(1), Duration::ZERO);
        self.on |= self.drops >= LEAST_DROPS && self.length >= LEAST_LENGTH;
    }

    pub(super) fn is_on(&self) -> bool {
        self.on
    }
}
