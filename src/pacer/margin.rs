//! Learning how early to wake.

use core::time::Duration;

use super::schedule::ORDINARY_OVERSLEEP;

const REMEMBERED: usize = 128;
const FIRST_GUESS_NANOS: u32 = 200_000;
/// The sleeps in a hundred that should end before the deadline.
const PERCENTILE: usize = 95;
/// An oversleep of more than this many medians is another program's turn, not the timer's error.
/// Spinning longer wouldn't prevent it.
const OUTLIER: u32 = 3;
/// A timer is coarse if a third of its sleeps overrun by more than this, which a player would see.
const COARSE_NANOS: u32 = 3_000_000;

/// The frames without a sleep before the first trial: soon, as a busy start may have misled it.
const LEAST_PATIENCE: u32 = 32;
/// On a timer that stays coarse, this is how often a trial makes a frame late.
const MOST_PATIENCE: u32 = 512;
/// A trial asks for this small a part of the wait, to leave the rest for its oversleep.
const TRIAL_DIVISOR: u32 = 16;

/// How early to wake, from the latest oversleeps.
///
/// A margin that leaves no room to sleep would never be measured again. So now and then it tries a
/// short sleep anyway, and goes on trying until one makes a frame late.
#[derive(Clone, Debug)]
pub(super) struct Margin {
    /// In nanoseconds.
    oversleeps: [u32; REMEMBERED],
    next: usize,
    count: usize,
    nanos: u32,
    frames_to_trial: u32,
    patience: u32,
}

impl Margin {
    pub(super) fn new() -> Self {
        // The guess counts as two sleeps, so that a freak first one isn't the median.
        Self {
            oversleeps: [FIRST_GUESS_NANOS; REMEMBERED],
            next: 2,
            count: 2,
            nanos: FIRST_GUESS_NANOS,
            frames_to_trial: LEAST_PATIENCE,
            patience: LEAST_PATIENCE,
        }
    }

    /// How long to sleep when the deadline is `left` away, if at all.
    pub(super) fn nap_within(&mut self, left: Duration) -> Option<Duration> {
        let nap = left.saturating_sub(Duration::from_nanos(self.nanos.into()));
        if !nap.is_zero() {
            self.frames_to_trial = self.patience;
            Some(nap)
        } else if self.frames_to_trial == 0 {
            Some(left / TRIAL_DIVISOR)
        } else {
            self.frames_to_trial -= 1;
            None
        }
    }

    /// Notes by how much the nap overran, and whether that took it past the deadline.
    pub(super) fn learn(&mut self, oversleep: Duration, late: bool) {
        if late && self.frames_to_trial == 0 {
            self.patience = (self.patience * 2).min(MOST_PATIENCE);
            self.frames_to_trial = self.patience;
        }

        self.oversleeps[self.next] = oversleep.as_nanos().try_into().unwrap_or(u32::MAX);
        self.next = (self.next + 1) % REMEMBERED;
        self.count = (self.count + 1).min(REMEMBERED);

        let mut all = self.oversleeps;
        let seen = &mut all[..self.count];
        let mut ranked = |rank: usize| *seen.select_nth_unstable(rank).1;
        let last = self.count - 1;
        let usual = ranked(last * 2 / 3);
        self.nanos = if usual > COARSE_NANOS {
            // Such a timer's oversleeps are short or long as its beat falls. None is an outlier.
            ranked(last).min(usual.max(ORDINARY_OVERSLEEP.subsec_nanos()))
        } else {
            ranked(self.count * PERCENTILE / 100).min(ranked(last / 2).saturating_mul(OUTLIER))
        };
    }
}
