//! The least time between two ticks when `max_lag` is zero. It is half of a tick, and is called the
//! rest.

use core::time::Duration;

use super::GameSpeed;

/// The game time since the last tick, in femtoseconds. Each frame is added at its own time scale,
/// so a later change of scale doesn't alter the count. Frames are added before smoothing and the
/// limits, because the rest is about the time that the player sees pass.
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
