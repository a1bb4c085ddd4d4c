//! Made-up displays, with seeded noise.

use std::time::Duration;

/// A small seeded generator, whose numbers no dependency update can change.
pub struct Random(pub u64);

impl Random {
    /// From `low` up to `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// What comes between a display and the timestamps that a loop reads. Times are milliseconds.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    None,
    Noise(f64),
    WholeMillis,
    /// The part of frames that miss a refresh, and the noise.
    Drops(f64, f64),
}

/// For each period, the delta that a loop measures and the milliseconds that the frame was shown.
pub fn measure(
    periods: impl IntoIterator<Item = f64>,
    fault: Fault,
    seed: u64,
) -> Vec<(Duration, f64)> {
    let mut random = Random(seed);
    let (drops, noise) = match fault {
        Fault::Noise(noise) => (0.0, noise),
        Fault::Drops(drops, noise) => (drops, noise),
        Fault::None | Fault::WholeMillis => (0.0, 0.0),
    };
    let (mut shown_at, mut last) = (0.0, Duration::ZERO);
    let frame = |period: f64| {
        let shown = if random.between(0.0, 1.0) < drops { 2.0 * period } else { period };
        shown_at += shown;
        let read = shown_at + random.between(-noise, noise);
        let read = if matches!(fault, Fault::WholeMillis) { read.floor() } else { read };
        let now = Duration::from_secs_f64(read.max(0.0) / 1e3).max(last);
        (now - std::mem::replace(&mut last, now), shown)
    };
    periods.into_iter().map(frame).collect()
}

pub fn vsync(hz: f64, frames: usize) -> impl Iterator<Item = f64> {
    std::iter::repeat_n(1e3 / hz, frames)
}
