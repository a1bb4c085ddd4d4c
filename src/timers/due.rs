//! One occurrence, and which tick it belongs to.

use core::time::Duration;

use crate::time::exact::{NANOS_PER_SEC, duration};

/// What falls less than a microsecond before a tick belongs to it. That covers an `f32` number of
/// seconds up to 32, and is less than the shortest fixed tick.
pub(super) const HAIR_NANOS: u128 = 999;

/// One occurrence of a [`Timer`](crate::Timer), or one shot of a [`Cooldown`](crate::Cooldown).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Due {
    pub(super) number: u64,
    pub(super) at_nanos: u128,
    pub(super) tick_end_nanos: u128,
}

impl Due {
    /// How many came before this one.
    #[inline]
    #[must_use]
    pub const fn number(self) -> u64 {
        self.number
    }

    /// Its game time, to the nearest nanosecond.
    #[inline]
    #[must_use]
    pub fn at(self) -> Duration {
        duration(self.at_nanos)
    }

    /// The seconds from it to the end of its tick. Move a new bullet on by that much, and a stream
    /// of them is evenly spaced however the shots fall among the ticks.
    #[inline]
    #[must_use]
    pub fn age(self) -> f64 {
        (self.tick_end_nanos - self.at_nanos) as f64 / NANOS_PER_SEC as f64
    }
}
