//! One occurrence, and which tick it belongs to.

use core::time::Duration;

use crate::time::exact::{NANOS_PER_SEC, duration};

/// An occurrence up to this long before a tick's start belongs to that tick, because only rounding
/// put it earlier. This covers the error in an `f32` of up to 32 seconds, and is less than the
/// shortest fixed tick.
pub(super) const TOLERANCE_NANOS: u128 = 999;

/// Whether an occurrence at `at_nanos` belongs before a tick's start or end.
#[inline]
pub(crate) fn is_before(at_nanos: u128, edge_nanos: u128) -> bool {
    at_nanos + TOLERANCE_NANOS < edge_nanos
}

/// One occurrence of a [`Timer`](crate::Timer), one shot of a [`Cooldown`](crate::Cooldown), or the
/// firing of an [`Alarm`](crate::Alarm).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Due {
    pub(super) number: u64,
    pub(super) at_nanos: u128,
    pub(super) tick_end_nanos: u128,
}

impl Due {
    /// How many occurrences or shots came before this one. For an alarm it is 0.
    #[inline]
    #[must_use]
    pub const fn number(self) -> u64 {
        self.number
    }

    /// When it happened, to the nearest nanosecond. This is a game time, unless the tick came from
    /// a [`LocalClock`](crate::LocalClock).
    #[inline]
    #[must_use]
    pub fn at(self) -> Duration {
        duration(self.at_nanos)
    }

    /// The seconds from the occurrence to the end of its tick. When you spawn something that can't
    /// collide, such as a spark, move it on by this time, so that it is in the right place at the
    /// tick's end.
    ///
    /// The age can't time a sound, because a tick runs up to a frame after its end. Schedule a
    /// sound from [`Stepper::real_time_at`](crate::Stepper::real_time_at), as the manual's page on
    /// [audio](crate::manual::audio#sound-effects-at-their-exact-moments) shows.
    ///
    /// Don't move a new bullet on by its age, because it would jump over any wall near the muzzle.
    /// Start the bullet at the muzzle, and return [`at`](Self::at) from
    /// [`Mover::starts_at`](crate::Mover::starts_at), or fly it for that [part](crate::Tick::part)
    /// of the tick. If the gun runs on a [`LocalClock`](crate::LocalClock) and the bullets don't,
    /// convert the time first, as that type's page shows.
    #[inline]
    #[must_use]
    pub fn age(self) -> f64 {
        (self.tick_end_nanos - self.at_nanos) as f64 / NANOS_PER_SEC as f64
    }
}
