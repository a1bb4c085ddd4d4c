//! Hysteresis at the tick boundary.
//!
//! When frames are as long as ticks, even a smoothed timeline can wander back and forth across a
//! tick's end, giving frames of zero and two ticks. So a frame that is nearly a whole number of
//! ticks becomes exactly that, and the difference is held. Once the hold is full, real drift passes
//! through, in one direction only. Only deltas change, so the drawn moment never jumps.

use core::time::Duration;

use crate::time::exact::{NANOS_PER_SEC, offset, round, round_signed};

/// The most that one frame is changed, as a part of it.
const MOST_CHANGE: f64 = 1.0 / 64.0;
/// The most that is held, as a part of a frame or of a tick, whichever is shorter.
const MOST_HELD: f64 = 1.0 / 8.0;
/// The part of the hold that is paid back in each frame that isn't whole ticks.
const RELEASE: f64 = 1.0 / 64.0;

#[derive(Clone, Debug, Default)]
pub(super) struct TickLock {
    /// Fractional, as a tick is rarely whole nanoseconds. Its nearest integer is really held.
    held_nanos: f64,
}

impl TickLock {
    /// `tick_nanos` is a tick's length in real time: infinite if there is no such thing.
    pub(super) fn lock(&mut self, delta: Duration, tick_nanos: f64) -> Duration {
        let nanos = delta.as_secs_f64() * NANOS_PER_SEC as f64;
        let excess = nanos - round(nanos / tick_nanos) as f64 * tick_nanos;
        let most = MOST_HELD * nanos.min(tick_nanos);
        let before = self.held_nanos;
        self.held_nanos = if excess.abs() <= MOST_CHANGE * nanos.min(tick_nanos) {
            before + excess
        } else {
            before * (1.0 - RELEASE)
        }
        .min(most)
        .max(-most);

        let wanted = round_signed(before).saturating_sub(round_signed(self.held_nanos));
        let (locked, added) = offset(delta, wanted);
        self.held_nanos += wanted.saturating_sub(added) as f64;
        locked
    }

    pub(super) fn held_nanos(&self) -> i64 {
        round_signed(self.held_nanos)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hold_is_paid_back_gradually() {
        let mut lock = TickLock { held_nanos: 640_000.0 };
        assert_eq!(lock.lock(Duration::from_millis(14), 1e7), Duration::from_micros(14_010));
    }
}
