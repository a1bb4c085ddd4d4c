//! How much of a long frame the game tries to make up.

use core::time::Duration;

/// Game time is in the accumulator's units, so that two ticks can be compared exactly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameSpeed {
    /// The game time that a real nanosecond buys at the current scale.
    pub(crate) per_real_nano: u128,
    /// The length of a fixed tick.
    pub(crate) tick: Option<u128>,
}

impl GameSpeed {
    pub(crate) fn game_time(self, real: Duration) -> u128 {
        real.as_nanos().saturating_mul(self.per_real_nano)
    }

    /// A fixed tick's length in real nanoseconds: infinite when variable or at scale 0.
    pub(crate) fn real_tick_nanos(self) -> f64 {
        self.tick.map_or(f64::INFINITY, |tick| tick as f64 / self.per_real_nano as f64)
    }

    /// A limit in game time. Any shorter than two ticks would starve a slow stepper.
    fn limit(self, real: Option<Duration>) -> u128 {
        real.map_or(u128::MAX, |real| self.game_time(real).max(2 * self.tick.unwrap_or(0)))
    }
}

/// What the limits made of a frame, in game time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LimitedFrame {
    pub(crate) admitted: u128,
    pub(crate) refused: u128,
    pub(crate) skipped: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CatchUp {
    skip_frames_over: Option<Duration>,
    max_lag: Option<Duration>,
    last_was_overlong: bool,
}

impl CatchUp {
    pub(crate) fn new(skip_frames_over: Option<Duration>, max_lag: Option<Duration>) -> Self {
        Self { skip_frames_over, max_lag, last_was_overlong: false }
    }

    /// With no backlog, a next frame shorter than this would be admitted whole and leave no mark.
    pub(crate) fn free_under(&self) -> Duration {
        let limits = [self.skip_frames_over, self.max_lag].into_iter().flatten();
        if self.last_was_overlong { Duration::ZERO } else { limits.min().unwrap_or(Duration::MAX) }
    }

    /// Limits a frame of `real` time, while whole ticks worth `backlog` are still owed.
    pub(crate) fn admit(
        &mut self,
        real: Duration,
        speed: GameSpeed,
        backlog: u128,
    ) -> LimitedFrame {
        let offered = speed.game_time(real);
        let overlong = self.skip_frames_over.is_some_and(|limit| real > limit)
            && speed.tick.is_none_or(|tick| offered > 2 * tick);
        // One overlong frame is a suspend or a breakpoint. A run of them is a slow machine.
        let skipped = overlong && !self.last_was_overlong;
        self.last_was_overlong = overlong;

        let room = speed.limit(self.max_lag).saturating_sub(backlog);
        let counted = offered.min(speed.limit(self.skip_frames_over));
        let admitted = if skipped { 0 } else { counted.min(room) };
        LimitedFrame { admitted, refused: offered - admitted, skipped }
    }
}
