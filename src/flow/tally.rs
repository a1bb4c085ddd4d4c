//! What a stepper has done, for statistics.

use core::time::Duration;

/// Counts for `Stats`. Unlike the game's own totals, they don't jump at a seek or a restore.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) ticks: u64,
    pub(crate) dropped: Duration,
    /// How often time was dropped because the game couldn't keep up.
    pub(crate) times_behind: u64,
}
