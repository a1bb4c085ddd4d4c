//! The latest local time that a follower was asked about.
//!
//! A follower must not take back a time that it has given out. Its observations can't tell it how
//! far it has got, because an echo is a whole round trip old. So `time_at` leaves a note here.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use super::Nanos;

/// It is atomic because `time_at` takes `&self` and a follower is `Sync`. It is in two halves
/// because small processors have no 64-bit atomics. Threads that ask at once may mix their halves,
/// which at worst misplaces one change of course.
#[derive(Debug)]
pub(super) struct LastAsked {
    high: AtomicU32,
    low: AtomicU32,
}

impl LastAsked {
    pub(super) const fn new() -> Self {
        Self { high: AtomicU32::new(0), low: AtomicU32::new(0) }
    }

    pub(super) fn get(&self) -> Nanos {
        (Nanos::from(self.high.load(Relaxed)) << u32::BITS) + Nanos::from(self.low.load(Relaxed))
    }

    /// A time past 584 years is noted as that much.
    pub(super) fn set(&self, local: Nanos) {
        let nanos = u64::try_from(local).unwrap_or(u64::MAX);
        self.high.store((nanos >> u32::BITS) as u32, Relaxed);
        self.low.store(nanos as u32, Relaxed);
    }
}

impl Clone for LastAsked {
    fn clone(&self) -> Self {
        let copy = Self::new();
        copy.set(self.get());
        copy
    }
}
