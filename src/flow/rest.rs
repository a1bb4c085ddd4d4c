//! The least gap between two ticks of a game that never catches up: half of a tick.

use core::time::Duration;

use super::GameSpeed;

/// The real time since the last tick. Smoothing doesn't change it, because a player sees the gap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rest(Duration);

impl Rest {
    pub(crate) const BEGUN: Self = Self(Duration::ZERO);
    pub(crate) const OVER: Self = Self(Duration::MAX);

    pub(crate) fn add_frame(&mut self, real_delta: Duration) {
        self.0 = self.0.saturating_add(real_delta);
    }

    /// The game time until the next tick may run.
    pub(super) fn left(self, tick: u128, speed: GameSpeed) -> u128 {
        if self.0 == Duration::MAX { 0 } else { (tick / 2).saturating_sub(speed.game_time(self.0)) }
    }
}
