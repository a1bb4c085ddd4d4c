//! A clock that can also wait.

use core::time::Duration;

use crate::clock::{Clock, ManualClock};

/// A clock that a [`Pacer`](crate::Pacer) can sleep on. Implement it for a platform's own timer,
/// or to test pacing with no real time.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't sleep in this build",
    note = "`MonotonicClock` sleeps with steadystep's `std` feature, and never on `wasm32-unknown-unknown`",
    note = "use `Pacer::poll_at`, or give `Pacer::with_clock` a clock that implements `Sleep`"
)]
pub trait Sleep: Clock {
    /// Blocks for at least `duration`.
    fn sleep(&mut self, duration: Duration);
}

/// Advances the clock by exactly that much, at once.
impl Sleep for ManualClock {
    fn sleep(&mut self, duration: Duration) {
        self.advance(duration);
    }
}

/// [`std::thread::sleep`], which never ends early but may round up to the platform's timer.
///
/// On Emscripten it sleeps only in a worker, as with `-sPROXY_TO_PTHREAD`. On a page's own thread
/// it busy-waits and freezes the tab, so use [`Pacer::poll`](crate::Pacer::poll) there.
#[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
impl Sleep for crate::clock::MonotonicClock {
    fn sleep(&mut self, duration: Duration) {
        std::thread::sleep(duration);
    }
}

impl<T: Sleep + ?Sized> Sleep for &mut T {
    fn sleep(&mut self, duration: Duration) {
        T::sleep(self, duration);
    }
}

#[cfg(feature = "std")]
impl<T: Sleep + ?Sized> Sleep for std::boxed::Box<T> {
    fn sleep(&mut self, duration: Duration) {
        T::sleep(self, duration);
    }
}
