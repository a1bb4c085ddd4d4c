//! How much of a long frame the game tries to make up.

use core::time::Duration;

use super::GameSpeed;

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

        let room = in_game_time(self.max_lag, speed).saturating_sub(backlog);
        let counted = offered.min(in_game_time(self.skip_frames_over, speed));
        let admitted = if skipped { 0 } else { counted.min(room) };
        LimitedFrame { admitted, refused: offered - admitted, skipped }
    }
}

/// Any limit shorter than two ticks would starve a slow stepper.
fn in_game_time(limit: Option<Duration>, speed: GameSpeed) -> u128 {
    limit.map_or(u128::MAX, |real| speed.game_time(real).max(2 * speed.tick.unwrap_or(0)))
}
