//! The least gap between two ticks of a game that never catches up: half of a tick.

use core::time::Duration;

use super::GameSpeed;

/// The time since the last tick, in femtoseconds. Each frame counts at its own time scale, so a gap
/// that has passed stays passed. Smoothing and the limits don't change it, because a player sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rest(u128);

impl Rest {
    pub(crate) const BEGUN: Self = Self(0);
    pub(crate) const OVER: Self = Self(u128::MAX);

    pub(crate) fn add_frame(&mut self, real_delta: Duration, millionths: u64) {
        self.0 = self.0.saturating_add(real_delta.as_nanos().saturating_mul(millionths.into()));
    }

    /// The game time until the next tick may run.
    pub(super) fn left(self, tick: u128, speed: GameSpeed) -> u128 {
        (tick / 2).saturating_sub(self.0.saturating_mul(speed.units_per_femto.into()))
    }
}
