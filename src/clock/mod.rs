//! Where real time comes from.

mod counter;
mod frame_timer;
mod manual;
mod monotonic;
mod resolution;

use core::time::Duration;

pub use counter::CounterClock;
pub(crate) use frame_timer::FrameTimer;
pub use manual::ManualClock;
pub use monotonic::MonotonicClock;
pub use resolution::Resolution;

/// A source of real time.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{Clock, Stepper};
///
/// /// Keeps a rhythm game in time with its music.
/// struct Playhead { samples: u64 }
///
/// impl Clock for Playhead {
///     fn now(&mut self) -> Duration {
///         Duration::from_secs(self.samples) / 48_000
///     }
/// }
///
/// let mut stepper = Stepper::builder().clock(Playhead { samples: 0 }).build()?;
/// stepper.begin_frame();
/// stepper.clock_mut().samples += 480;
/// assert_eq!(stepper.begin_frame().real_delta(), Duration::from_millis(10));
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
