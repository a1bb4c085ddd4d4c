//! Converting between lengths of real time and lengths of game time.

use core::time::Duration;

use crate::time::exact::{MILLION, mul_div};

/// Converts between real time and game time, which is in the accumulator's units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameSpeed {
    pub(crate) units_per_femto: u64,
    /// The time scale.
    pub(crate) millionths: u64,
    /// The length of a fixed tick.
    pub(crate) tick: Option<u128>,
}

impl GameSpeed {
    /// The game time that a real nanosecond brings.
    #[inline]
    pub(crate) fn per_real_nano(self) -> u128 {
        u128::from(self.units_per_femto) * u128::from(self.millionths)
    }

    pub(crate) fn game_time(self, real: Duration) -> u128 {
        real.as_nanos().saturating_mul(self.per_real_nano())
    }

    /// [`game_time`](Self::game_time) for femtoseconds, rounded down.
    pub(crate) fn game_time_of_femtos(self, real: u128) -> u128 {
        mul_div(real.saturating_mul(self.units_per_femto.into()), self.millionths, MILLION)
    }

    /// The real femtoseconds that `game_time` takes, rounded down. It is 0 at scale 0.
    pub(crate) fn real_femtos(self, game_time: u128) -> u128 {
        match self.millionths {
            0 => 0,
            scale => mul_div(game_time, MILLION, scale) / u128::from(self.units_per_femto),
        }
    }
}
