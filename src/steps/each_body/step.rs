//! One step of one body.

use core::time::Duration;

use crate::time::exact::duration;

/// One step of one body, from [`BodySteps::next_for`](crate::BodySteps::next_for). Move that
/// [`body`](Self::body) by [`dt`](Self::dt), and then test it for overlaps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyStep {
    pub(super) body: usize,
    pub(super) dt: f64,
    pub(super) end_nanos: u128,
    pub(super) too_coarse: bool,
}

impl BodyStep {
    /// The index of the body to move.
    #[inline]
    #[must_use]
    pub const fn body(self) -> usize {
        self.body
    }

    /// The step's length in seconds. It is 0 for a body that has just been
    /// [interrupted](crate::BodySteps::interrupt) or [spawned](crate::BodySteps::spawn), so check it
    /// before you divide by it.
    #[inline]
    #[must_use]
    pub const fn dt(self) -> f64 {
        self.dt
    }

    /// [`dt`](Self::dt) as an `f32`.
    #[inline]
    #[must_use]
    pub const fn dt_f32(self) -> f32 {
        self.dt as f32
    }

    /// The game time at which the step ends, to the nearest nanosecond. Each body's last step ends at
    /// [`Tick::end`](crate::Tick::end).
    #[inline]
    #[must_use]
    pub fn end(self) -> Duration {
        duration(self.end_nanos)
    }

    /// Whether [`min_step`](crate::Builder::min_step) let the body move too far since its last step,
    /// or the body has had thousands of contacts in this tick and has passed one. The step
    /// that follows an interruption says this of the time that
    /// [`interrupt`](crate::BodySteps::interrupt) returned.
    #[inline]
    #[must_use]
    pub const fn too_coarse(self) -> bool {
        self.too_coarse
    }
}
