//! How much one delta usually differs from the next: the yardstick for every error.

/// Deltas closer than this many nanoseconds are equal.
const FINEST: f64 = 1_000.0;
const MEMORY: f64 = 64.0;
/// One change counts for no more than this many of the usual one.
const OUTLIER: f64 = 3.0;

#[derive(Clone, Debug)]
pub(super) struct Jitter {
    usual_change: f64,
    changes_seen: f64,
}

impl Jitter {
    /// Until there is a change to measure, an eighth of a frame is assumed, and slowly given up.
    pub(super) fn new(delta: f64) -> Self {
        Self { usual_change: delta / 8.0, changes_seen: 0.0 }
    }

    /// Learns from one change between deltas, and returns the jitter.
    pub(super) fn observe(&mut self, change: f64, period: f64) -> f64 {
        // Equal deltas may only mean a coarse clock, and a change of a whole period isn't noise.
        if (FINEST..period).contains(&change) {
            self.changes_seen = (self.changes_seen + 1.0).min(MEMORY);
            let counted = change.min(OUTLIER * self.usual_change);
            self.usual_change += (counted - self.usual_change) / self.changes_seen;
        } else if self.changes_seen == 0.0 {
            self.usual_change -= self.usual_change / MEMORY;
        }
        self.usual_change = self.usual_change.max(FINEST);
        self.usual_change
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_assumed_jitter_fades_until_one_is_measured() {
        let mut jitter = Jitter::new(512_000.0);
        let seen =
            [0.0, 1e6, 9_000.0, 0.0, 500_000.0].map(|change| jitter.observe(change, 512_000.0));
        assert_eq!(seen, [63_000.0, 62_015.625, 9_000.0, 9_000.0, 18_000.0]);
    }
}
