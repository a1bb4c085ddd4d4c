//! Learning how early to wake, so that an oversleep doesn't make a frame late. An oversleep is the
//! time by which a sleep overruns.

use core::time::Duration;

use super::schedule::ORDINARY_OVERSLEEP;
use crate::fixed_vec::FixedVec;

const SLEEPS_REMEMBERED: usize = 128;
const FIRST_GUESS_NANOS: u32 = 200_000;
/// The percentage of sleeps that should end before the deadline.
const PERCENTILE: usize = 95;
/// An oversleep of over this many times the median means that another program had the core. Waking
/// earlier wouldn't prevent that, so the margin doesn't cover it.
const OUTLIER_FACTOR: u32 = 3;
/// A timer is coarse if a third of its sleeps overrun by more than this, which a player would see.
const COARSE_NANOS: u32 = 3_000_000;

/// How many frames may pass without a sleep before the first trial sleep. The number is small,
/// because a busy start-up can make a good timer look coarse.
const FIRST_TRIAL_INTERVAL: u32 = 32;
/// On a timer that stays coarse, a trial sleep makes one frame late in this many.
const LONGEST_TRIAL_INTERVAL: u32 = 512;
/// A trial sleep is the wait divided by this, which leaves most of the wait for its oversleep.
const TRIAL_DIVISOR: u32 = 16;

/// How long before a deadline to wake, worked out from the latest oversleeps.
///
/// If the margin grew longer than the wait, the pacer would never sleep again, and so never learn
/// that the timer had improved. So now and then it takes a short trial sleep anyway. Trials go on
/// in every frame until one of them makes its frame late.
#[derive(Clone, Debug)]
pub(super) struct Margin {
    /// In nanoseconds, oldest first.
    oversleeps: FixedVec<u32, SLEEPS_REMEMBERED>,
    nanos: u32,
    frames_to_trial: u32,
    trial_interval: u32,
}

impl Margin {
    pub(super) fn new() -> Self {
        // The guess counts as two sleeps, so that an unusual first sleep isn't the median.
        Self {
            oversleeps: FixedVec::repeating(FIRST_GUESS_NANOS, 2),
            nanos: FIRST_GUESS_NANOS,
            frames_to_trial: FIRST_TRIAL_INTERVAL,
            trial_interval: FIRST_TRIAL_INTERVAL,
        }
    }

    /// How long to sleep when the deadline is `left` away, if at all.
    pub(super) fn nap_within(&mut self, left: Duration) -> Option<Duration> {
        let nap = left.saturating_sub(Duration::from_nanos(self.nanos.into()));
        if !nap.is_zero() {
            self.frames_to_trial = self.trial_interval;
            Some(nap)
        } else if self.frames_to_trial == 0 {
            Some(left / TRIAL_DIVISOR)
        } else {
            self.frames_to_trial -= 1;
            None
        }
    }

    /// Records by how much a sleep overran. `late` is true if it ended after the deadline.
    pub(super) fn learn(&mut self, oversleep: Duration, late: bool) {
        if late && self.frames_to_trial == 0 {
            self.trial_interval = (self.trial_interval * 2).min(LONGEST_TRIAL_INTERVAL);
            self.frames_to_trial = self.trial_interval;
        }

        self.oversleeps.push(oversleep.as_nanos().try_into().unwrap_or(u32::MAX));

        let (count, mut seen) = (self.oversleeps.len(), self.oversleeps);
        let mut ranked = |rank: usize| *seen.select_nth_unstable(rank).1;
        let last = count - 1;
        let usual = ranked(last * 2 / 3);
        self.nanos = if usual > COARSE_NANOS {
            // A coarse timer ends each sleep at its next step, so a long oversleep is no outlier.
            ranked(last).min(usual.max(ORDINARY_OVERSLEEP.subsec_nanos()))
        } else {
            ranked(count * PERCENTILE / 100).min(ranked(last / 2).saturating_mul(OUTLIER_FACTOR))
        };
    }
}
