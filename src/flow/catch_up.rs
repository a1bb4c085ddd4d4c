//! How much of a long frame the game tries to make up.

use core::time::Duration;

use super::GameSpeed;

/// A frame's game time, split into the part that the limits let in and the part that they refused.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LimitedFrame {
    pub(crate) admitted: u128,
    pub(crate) refused: u128,
    pub(crate) skipped: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct CatchUp {
    pub(crate) skip_frames_over: Option<Duration>,
    pub(crate) max_lag: Option<Duration>,
    last_was_overlong: bool,
}

impl CatchUp {
    pub(crate) fn new(skip_frames_over: Option<Duration>, max_lag: Option<Duration>) -> Self {
        Self { skip_frames_over, max_lag, last_was_overlong: false }
    }

    /// `max_lag`, in game time.
    pub(crate) fn most_owed(&self, speed: GameSpeed) -> u128 {
        in_game_time(self.max_lag, speed)
    }

    /// While no tick is due, a frame shorter than this needs no call to [`Self::limit`].
    pub(crate) fn ignores_under_nanos(&self) -> u32 {
        let limits = self.skip_frames_over.into_iter().chain(self.max_lag);
        let lower = limits.filter_map(|limit| limit.as_nanos().try_into().ok()).min();
        if self.last_was_overlong { 0 } else { lower.unwrap_or(u32::MAX) }
    }

    /// Limits a frame of `real` time, while whole ticks worth `backlog` are still owed. The first
    /// `frozen` of it is spent in a freeze, so a loop that sleeps through a freeze isn't skipped.
    pub(crate) fn limit(
        &mut self,
        real: Duration,
        frozen: Duration,
        speed: GameSpeed,
        backlog: u128,
    ) -> LimitedFrame {
        let (offered, flowing) = (speed.game_time(real), real.saturating_sub(frozen));
        let overlong = self.skip_frames_over.is_some_and(|limit| flowing > limit)
            && speed.tick.is_none_or(|tick| speed.game_time(flowing) > 2 * tick);
        // One overlong frame is a suspend or a breakpoint. A run of them is a slow machine.
        let skipped = overlong && !self.last_was_overlong;
        self.last_was_overlong = overlong;

        let room = self.most_owed(speed).saturating_sub(backlog);
        let counted = offered.min(in_game_time(self.skip_frames_over, speed));
        let admitted = if skipped { 0 } else { counted.min(room) };
        LimitedFrame { admitted, refused: offered - admitted, skipped }
    }
}

/// A limit is at least two ticks, or a stepper with a slow rate would never get one.
fn in_game_time(limit: Option<Duration>, speed: GameSpeed) -> u128 {
    limit.map_or(u128::MAX, |real| speed.game_time(real).max(2 * speed.tick.unwrap_or(0)))
}
