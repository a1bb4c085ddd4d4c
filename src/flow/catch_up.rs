//! How much of a long frame the game tries to make up.

use core::time::Duration;

use super::GameSpeed;
use crate::error::Error;

/// What the limits made of a frame, in game time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LimitedFrame {
    pub(crate) admitted: u128,
    pub(crate) refused: u128,
    pub(crate) skipped: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct CatchUp {
    skip_frames_over: Option<Duration>,
    max_lag: Option<Duration>,
    last_was_overlong: bool,
}

impl CatchUp {
    pub(crate) fn new(skip_frames_over: Option<Duration>, max_lag: Option<Duration>) -> Self {
        Self { skip_frames_over, max_lag, last_was_overlong: false }
    }

    pub(crate) fn set_max_lag(&mut self, limit: Option<Duration>) -> Result<(), Error> {
        self.max_lag = above_zero("max_lag", limit)?;
        Ok(())
    }

    pub(crate) fn set_skip_frames_over(&mut self, limit: Option<Duration>) -> Result<(), Error> {
        self.skip_frames_over = above_zero("skip_frames_over", limit)?;
        Ok(())
    }

    /// `max_lag`, in game time.
    pub(crate) fn most_owed(&self, speed: GameSpeed) -> u128 {
        in_game_time(self.max_lag, speed)
    }

    /// With no backlog, a next frame shorter than this would be admitted whole and leave no mark.
    pub(crate) fn ignores_under_nanos(&self) -> u32 {
        let limits = self.skip_frames_over.into_iter().chain(self.max_lag);
        let lower = limits.filter_map(|limit| limit.as_nanos().try_into().ok()).min();
        if self.last_was_overlong { 0 } else { lower.unwrap_or(u32::MAX) }
    }

    /// Limits a frame of `real` time, while whole ticks worth `backlog` are still owed.
    pub(crate) fn limit(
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

        let room = self.most_owed(speed).saturating_sub(backlog);
        let counted = offered.min(in_game_time(self.skip_frames_over, speed));
        let admitted = if skipped { 0 } else { counted.min(room) };
        LimitedFrame { admitted, refused: offered - admitted, skipped }
    }
}

/// Any limit shorter than two ticks would starve a slow stepper.
fn in_game_time(limit: Option<Duration>, speed: GameSpeed) -> u128 {
    limit.map_or(u128::MAX, |real| speed.game_time(real).max(2 * speed.tick.unwrap_or(0)))
}

fn above_zero(setting: &'static str, limit: Option<Duration>) -> Result<Option<Duration>, Error> {
    if limit == Some(Duration::ZERO) { Err(Error::ZeroLimit { setting }) } else { Ok(limit) }
}
