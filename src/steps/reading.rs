//! A body's numbers, read once and checked.

use super::body::is_magnitude;
use crate::error::Error;

#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) speed_squared: f64,
    pub(super) radius: f64,
    pub(super) acceleration: f64,
    pub(super) clearance: f64,
}

impl Reading {
    /// A body that limits nothing.
    pub(super) const HARMLESS: Self =
        Self { speed_squared: 0.0, radius: f64::INFINITY, acceleration: 0.0, clearance: 0.0 };

    #[inline]
    pub(super) fn check(self, index: usize) -> Result<(), Error> {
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
