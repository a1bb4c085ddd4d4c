//! Letting an ordinary frame pass every stage in one multiplication.

use core::time::Duration;

/// What the stages would do to a short frame, worked out by the last frame that went through them
/// all. Whatever changes a setting replaces it with [`Shortcut::CLOSED`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    /// No limit touches a frame shorter than this, unless a tick is still owed.
    under_nanos: u32,
    per_real_nano: u64,
}

impl Shortcut {
    pub(super) const CLOSED: Self = Self { under_nanos: 0, per_real_nano: 0 };

    pub(super) fn open(under: Duration, per_real_nano: u128) -> Self {
        let under_nanos = under.as_nanos().try_into().unwrap_or(u32::MAX);
        per_real_nano
            .try_into()
            .map_or(Self::CLOSED, |per_real_nano| Self { under_nanos, per_real_nano })
    }

    /// While it is, nothing holds a tick back: there is no pause, cap or budget.
    #[inline]
    pub(super) fn is_open(self) -> bool {
        self.under_nanos > 0
    }

    /// The game time of a frame that can take the shortcut.
    #[inline]
    pub(super) fn game_time(self, delta: Duration) -> Option<u128> {
        let nanos = delta.subsec_nanos();
        (delta.as_secs() == 0 && nanos < self.under_nanos)
            .then(|| u128::from(nanos) * u128::from(self.per_real_nano))
    }
}
