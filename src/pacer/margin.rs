//! Learning how early to wake.

use core::time::Duration;

const REMEMBERED: usize = 128;
const FIRST_GUESS_NANOS: u32 = 200_000;
/// The sleeps in a hundred that should end before the deadline.
const PERCENTILE: usize = 95;
/// An oversleep of more than this many medians is another program's turn, not the timer's error.
/// Spinning longer wouldn't prevent it.
const OUTLIER: u32 = 3;

/// About how many frames without a sleep it takes to forget.
const FADE_FRAMES: u32 = 256;

/// The latest oversleeps, in nanoseconds.
#[derive(Clone, Debug)]
pub(super) struct Margin {
    oversleeps: [u32; REMEMBERED],
    next: usize,
    count: usize,
    nanos: u32,
}

impl Margin {
    pub(super) fn new() -> Self {
        // The guess counts as two sleeps, so that a freak first one isn't the median.
        Self {
            oversleeps: [FIRST_GUESS_NANOS; REMEMBERED],
            next: 2,
            count: 2,
            nanos: FIRST_GUESS_NANOS,
        }
    }

    /// How long to sleep when the deadline is `left` away, if there is room to.
    pub(super) fn nap_within(&mut self, left: Duration) -> Option<Duration> {
        let nap = left.saturating_sub(Duration::from_nanos(self.nanos.into()));
        if nap.is_zero() {
            // A margin that leaves no room to sleep would never be measured again, so it fades.
            for nanos in self.oversleeps.iter_mut().chain([&mut self.nanos]) {
                *nanos -= *nanos / FADE_FRAMES;
            }
            return None;
        }
        Some(nap)
    }

    pub(super) fn learn(&mut self, oversleep: Duration) {
        self.oversleeps[self.next] = oversleep.as_nanos().try_into().unwrap_or(u32::MAX);
        self.next = (self.next + 1) % REMEMBERED;
        self.count = (self.count + 1).min(REMEMBERED);

        let mut all = self.oversleeps;
        let seen = &mut all[..self.count];
        let median = *seen.select_nth_unstable((self.count - 1) / 2).1;
        let high = *seen.select_nth_unstable(self.count * PERCENTILE / 100).1;
        self.nanos = high.min(median.saturating_mul(OUTLIER));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_a_high_percentile_of_at_most_three_medians_and_fades_unused() {
        for (slow_micros, expected_micros) in [(256, 256), (9_000, 300)] {
            let mut margin = Margin::new();
            for micros in [10, 10, 100, 100, 100, 100, 100, slow_micros].repeat(16) {
                margin.learn(Duration::from_micros(micros));
            }
            let nap = margin.nap_within(Duration::from_millis(1));
            assert_eq!(nap, Some(Duration::from_micros(1_000 - expected_micros)));
        }
        let mut margin = Margin { nanos: 512, ..Margin::new() };
        assert_eq!((margin.nap_within(Duration::from_nanos(512)), margin.nanos), (None, 510));
    }
}
