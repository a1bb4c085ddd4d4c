//! Seeded numbers.

use std::time::Duration;

/// SplitMix64, so that a seed gives the same run for good.
pub struct Random(pub u64);

impl Random {
    /// From 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// From `low` up to `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.fraction()
    }
}

/// The deltas that a loop measures on a 60 Hz display, when each reading is up to 1 ms out.
pub fn noisy_deltas(frames: usize) -> Vec<Duration> {
    let (mut random, mut last_error) = (Random(1), 0.0);
    let next_delta = || {
        let error = random.between(-0.001, 0.001);
        Duration::from_secs_f64(1.0 / 60.0 + error - std::mem::replace(&mut last_error, error))
    };
    std::iter::repeat_with(next_delta).take(frames).collect()
}
