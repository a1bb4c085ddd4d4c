//! One guess at the display's beat: an alpha-beta filter on the timestamps, in nanoseconds.

/// A frame this many periods late has missed a refresh. Over a half, as noise mostly delays.
const MISSED_REFRESH: f64 = 2.0 / 3.0;
/// A long frame that ends more than this many jitters off the beat is a hitch.
const HITCH: f64 = 2.0;
/// One timestamp counts for no more than this many jitters.
const OUTLIER: f64 = 4.0;
const SHORTEST_PERIOD: f64 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Beat {
    period: f64,
    /// How long after its beat the last timestamp came.
    lateness: f64,
    timestamps_seen: f64,
}

/// How one frame sits on a beat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    /// How far it came from where it was expected. Infinite once the beat is plainly lost.
    pub(super) miss: f64,
    /// The time to hold back, so that the frame is drawn on the beat.
    pub(super) hold: f64,
}

impl Beat {
    pub(super) fn new(period: f64) -> Self {
        Self { period, lateness: 0.0, timestamps_seen: 2.0 }
    }

    pub(super) fn period(&self) -> f64 {
        self.period
    }

    /// Fits a frame of `delta` to the beat, and corrects the beat by it.
    pub(super) fn follow(&mut self, delta: f64, held: f64, jitter: f64, memory: f64) -> Fit {
        // The gain of a least-squares line through the timestamps remembered.
        let seen = (self.timestamps_seen + 1.0).min(memory);
        let gain = (4.0 * seen - 2.0) / (seen * (seen + 1.0));
        self.timestamps_seen = seen;

        let since_beat = self.lateness + delta;
        let periods = ((since_beat / self.period + 1.0 - MISSED_REFRESH) as u64).max(1) as f64;
        let on_beat = periods * self.period;
        let error = since_beat - on_beat;
        let miss = error.abs() + on_beat - self.period;
        if periods > 1.0 && error.abs() > HITCH * jitter {
            return Fit { miss, hold: held };
        }

        // Noise comes back towards the beat. A new frame rate goes on moving away from it.
        let outlier = OUTLIER * jitter;
        let moved_away = (error - self.lateness) * self.lateness.signum();
        let lost = self.lateness.abs() > outlier && moved_away > jitter;

        let correction = gain * error.min(outlier).max(-outlier);
        self.lateness = (error - correction).min(self.period).max(-self.period);
        self.period = (self.period + gain * correction / periods).max(SHORTEST_PERIOD);
        Fit {
            miss: if lost { f64::INFINITY } else { miss },
            hold: (held + delta - on_beat) * (1.0 - gain),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fits one frame to a beat of 1,000 with a jitter of 10, and a memory that gives a gain of 0.7.
    fn follow(lateness: f64, delta: f64) -> (Fit, Beat) {
        let mut beat = Beat { period: 1_000.0, lateness, timestamps_seen: 9.0 };
        (beat.follow(delta, lateness, 10.0, 4.0), beat)
    }

    #[test]
    fn an_outlier_corrects_the_beat_by_only_four_jitters() {
        let (fit, beat) = follow(0.0, 1_100.0);
        assert_eq!((fit.miss, beat.lateness, beat.period), (100.0, 72.0, 1_019.6));
    }

    #[test]
    fn a_long_frame_is_a_missed_refresh_within_two_jitters_and_a_hitch_beyond() {
        let (fit, beat) = follow(0.0, 2_020.0);
        assert_eq!((fit.miss, beat.lateness, beat.period), (1_020.0, 6.0, 1_004.9));
        let (fit, beat) = follow(5.0, 2_016.0);
        assert_eq!((fit.hold, beat.lateness, beat.period), (5.0, 5.0, 1_000.0));
    }

    #[test]
    fn the_beat_is_lost_when_an_outlier_moves_farther_out() {
        for side in [1.0, -1.0] {
            let is_lost = |lateness: f64, change: f64| {
                follow(side * lateness, 1_000.0 + side * change).0.miss.is_infinite()
            };
            assert!(is_lost(41.0, 11.0));
            assert!(!is_lost(40.0, 11.0) && !is_lost(41.0, 10.0) && !is_lost(41.0, -30.0));
        }
    }
}
