//! The report on what happened to one frame's time.

use core::fmt;
use core::time::Duration;

use crate::time::exact::nearest_duration;

/// A report on the frame that has just begun. A game is free to ignore it.
#[derive(Clone, Copy)]
pub struct Frame {
    pub(crate) real_delta: Duration,
    /// The frame's game time, in the accumulator's units. Converting it takes a division, so that
    /// is done only if the game asks.
    pub(crate) game_units: u128,
    pub(crate) units_per_nano: u128,
    pub(crate) skipped: bool,
    /// The stepper's counts as the frame began, so that statistics can start here.
    pub(crate) tally_before: Tally,
}

impl Frame {
    /// The real time since the frame before, untouched by limits, smoothing, pause or scale. Use
    /// it for menus and whatever else moves during a pause.
    #[inline]
    #[must_use]
    pub const fn real_delta(self) -> Duration {
        self.real_delta
    }

    /// The game time that this frame added, after the limits and the time scale. It is zero while
    /// paused.
    ///
    /// A freeze that one of the frame's ticks sets later can take some of it back. To drive
    /// particles or animation, use the change in [`drawn_time`](crate::Stepper::drawn_time)
    /// instead.
    #[must_use]
    pub fn game_delta(self) -> Duration {
        nearest_duration(self.game_units, self.units_per_nano)
    }

    /// Whether the frame added nothing because it was longer than
    /// [`skip_frames_over`](crate::Builder::skip_frames_over).
    #[inline]
    #[must_use]
    pub const fn skipped(self) -> bool {
        self.skipped
    }
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        let report = |frame: &Self| (frame.real_delta, frame.game_delta(), frame.skipped);
        report(self) == report(other)
    }
}

impl Eq for Frame {}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame")
            .field("real_delta", &self.real_delta)
            .field("game_delta", &self.game_delta())
            .field("skipped", &self.skipped)
            .finish()
    }
}

/// Counts for `Stats`. Unlike the game's own totals, they don't jump at a seek or a restore.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) ticks: u64,
    pub(crate) dropped: Duration,
    /// How often time was dropped because the game couldn't keep up.
    pub(crate) times_behind: u64,
}
