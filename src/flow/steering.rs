//! How far one frame may be stretched or shrunk to follow another clock.

use core::time::Duration;

use crate::time::Units;
use crate::time::exact::signed;

/// The widest gap to another clock that is closed gradually. At a tenth faster, it takes 2.5 s.
pub(crate) const WIDEST_STEERED_GAP: Duration = Duration::from_millis(250);
/// A frame is changed by at most this part of it.
const MOST_STEERED: i128 = 10;
/// A target that stays put for this long has stopped, and is not just a coarse reading.
const STOPPED_AFTER: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, Default)]
pub(crate) struct Steering {
    /// The game time that this frame added, until it has been steered.
    pub(crate) unsteered: u128,
    last_target: Option<Duration>,
    target_stood_for: Duration,
}

impl Steering {
    /// The change to this frame that comes nearest to closing `gap`.
    pub(crate) fn change(&mut self, gap: i128, target: Duration, units: &Units) -> i128 {
        let frame = core::mem::take(&mut self.unsteered);
        let most = signed(frame) / MOST_STEERED;
        let is_catching_up = self.target_stood_for > STOPPED_AFTER && gap < -most;
        if self.last_target.replace(target) == Some(target) {
            self.target_stood_for = self.target_stood_for.saturating_add(units.duration(frame));
        } else if !is_catching_up {
            self.target_stood_for = Duration::ZERO;
        }
        // Running on past a stopped target would only end in a jump back, over and over.
        let most_cut = if self.target_stood_for > STOPPED_AFTER { signed(frame) } else { most };
        gap.clamp(-most_cut, most)
    }
}
