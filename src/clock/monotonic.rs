//! The operating system's clock.

/// The system's monotonic clock, [`std::time::Instant`], and a stepper's default.
///
/// Every `MonotonicClock` counts from the first reading in the process, so a reading taken on an
/// input thread can be compared with a stepper's.
///
/// It implements [`Clock`](crate::Clock) only with the `std` feature, and on
/// `wasm32-unknown-unknown` only with the `web` feature. In other builds, code that reads the clock
/// doesn't compile, but a stepper that is given timestamps or deltas works as usual.
///
/// Whether time spent suspended counts depends on the platform.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct MonotonicClock;

impl MonotonicClock {
    /// Makes the clock. The system's time isn't read until you call [`now`](crate::Clock::now).
    #[must_use]
    pub const fn new() -> Self {
        Self
    }
}

#[cfg(all(
    feature = "std",
    any(feature = "web", not(all(target_family = "wasm", target_os = "unknown")))
))]
impl super::Clock for MonotonicClock {
    #[inline]
    fn now(&mut self) -> core::time::Duration {
        #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
        use std::time::Instant;
        #[cfg(all(target_family = "wasm", target_os = "unknown"))]
        use web_time::Instant;

        static ORIGIN: std::sync::OnceLock<Instant> = std::sync::OnceLock::new();
        let now = Instant::now();
        now.saturating_duration_since(*ORIGIN.get_or_init(|| now))
    }
}
