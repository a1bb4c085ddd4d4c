//! What differs between following from behind, from ahead and level.

use super::{MILLISECOND, Nanos};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Behind,
    Ahead,
    Level,
}

impl Side {
    /// Which end of the usual range of offsets to follow. A slow snapshot has a low offset. A slow
    /// input has a high offset, and so has a fresh reading of a playhead.
    pub(super) fn followed_end(self, (low, high): (Nanos, Nanos)) -> Nanos {
        if self == Self::Behind { low } else { high }
    }

    /// One offset in this many may lie beyond the followed end. A link's slowest packets aren't
    /// worth waiting for, but a playhead's freshest readings are its most accurate.
    pub(super) fn rarity(self) -> usize {
        if self == Self::Level { 50 } else { 25 }
    }

    /// The slow end of a link's delays is noisy, so it is followed more gently than a playhead.
    pub(super) fn slowest_glide(self) -> Nanos {
        MILLISECOND * if self == Self::Level { 500 } else { 3_000 }
    }
}
