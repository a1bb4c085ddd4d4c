//! Where real time comes from.

mod counter;
mod frame_timer;
mod manual;
mod monotonic;
mod resolution;

use core::time::Duration;

pub use counter::CounterClock;
pub(crate) use frame_timer::{FrameTimer, Source};
pub use manual::ManualClock;
pub use monotonic::MonotonicClock;
pub use resolution::Resolution;

/// A source of real time.
///
/// Implement it to give a stepper or a pacer your platform's timer. A clock should advance evenly.
/// For a time that advances in bursts, such as a song's position or a server's time, keep the
/// default clock and use a [`Follower`](crate::Follower).
///
/// ```
/// use std::time::Duration;
/// use steadystep::{Clock, Stepper};
///
/// /// The timer of a platform library, such as SDL.
/// struct PlatformTimer;
///
/// impl Clock for PlatformTimer {
///     fn now(&mut self) -> Duration {
///         Duration::from_nanos(platform::nanoseconds_since_start())
///     }
/// }
/// # mod platform {
/// #     use std::sync::atomic::{AtomicU64, Ordering};
/// #     static NOW: AtomicU64 = AtomicU64::new(0);
/// #     pub fn nanoseconds_since_start() -> u64 { NOW.load(Ordering::Relaxed) }
/// #     pub fn delay_ms(millis: u64) { NOW.fetch_add(millis * 1_000_000, Ordering::Relaxed); }
/// # }
///
/// let mut stepper = Stepper::builder().clock(PlatformTimer).build()?;
/// stepper.begin_frame();
/// platform::delay_ms(10);
/// assert!(stepper.begin_frame().real_delta() >= Duration::from_millis(10));
/// # Ok::<(), steadystep::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a clock that this build can read",
    note = "`MonotonicClock` needs steadystep's `std` feature, and its `web` feature in a browser",
    note = "without it, use `begin_frame_at` or `begin_frame_with`, or give the builder a `clock` first"
)]
pub trait Clock {
    /// The time since any fixed origin. A reading that goes backwards counts as no time passing.
    fn now(&mut self) -> Duration;
}

impl<T: Clock + ?Sized> Clock for &mut T {
    fn now(&mut self) -> Duration {
        T::now(self)
    }
}

#[cfg(feature = "std")]
impl<T: Clock + ?Sized> Clock for std::boxed::Box<T> {
    fn now(&mut self) -> Duration {
        T::now(self)
    }
}
