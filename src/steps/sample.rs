//! A body's numbers, read once and checked.

use super::body::{Body, BodyIndex, is_magnitude};
use crate::error::Error;

#[derive(Clone, Copy)]
pub(super) struct BodySample {
    pub(super) speed_squared: f64,
    pub(super) radius: f64,
    pub(super) acceleration: f64,
    pub(super) clearance: f64,
}

impl BodySample {
    /// A valid body that never shortens a step.
    pub(super) const AT_REST: Self =
        Self { speed_squared: 0.0, radius: f64::INFINITY, acceleration: 0.0, clearance: 0.0 };

    /// The caller gives the radius, because `Movement::Distance` must not read the body's own.
    #[inline]
    pub(super) fn of(body: &impl Body, radius: f64) -> Self {
        let (speed_squared, acceleration) = (body.speed_squared(), body.acceleration());
        Self { speed_squared, radius, acceleration, clearance: body.clearance() }
    }

    /// Checks the numbers that were read from `body`. If the body is a `Motion`, the error names the
    /// value that the game gave, and not the squared speed that was worked out from that value.
    #[inline]
    pub(super) fn check(self, body: &impl Body, index: usize) -> Result<(), Error> {
        self.check_numbers(index)
            .map_err(|error| body.bad_motion_input(BodyIndex(index)).unwrap_or(error))
    }

    #[inline]
    fn check_numbers(self, index: usize) -> Result<(), Error> {
        let Self { speed_squared, radius, acceleration, clearance } = self;
        if !is_magnitude(speed_squared) {
            Err(Error::Speed { index, value: speed_squared, squared: true })
        } else if radius.is_nan() || radius <= 0.0 {
            Err(Error::Radius { index, value: radius })
        } else if !is_magnitude(acceleration) {
            Err(Error::Acceleration { index, value: acceleration })
        } else if clearance.is_nan() {
            Err(Error::Clearance { index })
        } else {
            Ok(())
        }
    }
}
