//! A glide is a gradual change of the offset, at a steady rate, to a new value.

use super::Nanos;

/// A glide takes at least this many times its distance, so the time runs at most 10% fast or slow.
const LEAST_TIME_PER_DISTANCE: Nanos = 10;

/// `start` and `length` are in scaled time, so a glide stands still at speed 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    start: Nanos,
    length: Nanos,
    from: Nanos,
    to: Nanos,
}

impl Glide {
    pub(super) fn resting_at(offset: Nanos) -> Self {
        Self { start: 0, length: 1, from: offset, to: offset }
    }

    /// A glide from this one's offset at `start` to `to`. It takes `length`, or longer if that
    /// would be too fast.
    pub(super) fn redirected(self, start: Nanos, to: Nanos, length: Nanos) -> Self {
        let from = self.offset_at(start);
        let length = length.max(LEAST_TIME_PER_DISTANCE * (to - from).abs()).max(1);
        Self { start, length, from, to }
    }

    pub(super) fn offset_at(self, scaled: Nanos) -> Nanos {
        let elapsed = (scaled - self.start).clamp(0, self.length);
        self.from + (self.to - self.from) * elapsed / self.length
    }
}
