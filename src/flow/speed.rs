//! What real time is worth in game time.

use core::time::Duration;

/// Game time is in the accumulator's units, so that two ticks can be compared exactly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameSpeed {
    /// The game time that a real nanosecond brings.
    pub(crate) per_real_nano: u128,
    /// The length of a fixed tick.
    pub(crate) tick: Option<u128>,
}

impl GameSpeed {
    #[inline]
    pub(crate) fn game_time(self, real: Duration) -> u128 {
        match real.as_secs() {
            // Under a second can't overflow, and a checked product is slow.
            0 => u128::from(real.subsec_nanos()) * self.per_real_nano,
            _ => real.as_nanos().saturating_mul(self.per_real_nano),
        }
    }

    /// A fixed tick's length in real nanoseconds: infinite when variable or at scale 0.
    pub(crate) fn real_tick_nanos(self) -> f64 {
        self.tick.map_or(f64::INFINITY, |tick| tick as f64 / self.per_real_nano as f64)
    }
}
