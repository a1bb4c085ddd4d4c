//! A body's numbers, read once and checked.

use crate::error::Error;

#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) speed_squared: f64,
    pub(super) radius: f64,
    pub(super) acceleration: f64,
}

impl Reading {
    /// A body that limits nothing.
    pub(super) const HARMLESS: Self =
        Self { speed_squared: 0.0, radius: f64::INFINITY, acceleration: 0.0 };

    #[inline]
    pub(super) fn check(self, index: usize) -> Result<(), Error> {
        let Self { speed_squared, radius, acceleration } = self;
        if !is_magnitude(speed_squared) {
            Err(Error::Speed { index, value: speed_squared })
        } else if radius.is_nan() || radius <= 0.0 {
            Err(Error::Radius { index, value: radius })
        } else if !is_magnitude(acceleration) {
            Err(Error::Acceleration { index, value: acceleration })
        } else {
            Ok(())
        }
    }
}

#[inline]
fn is_magnitude(value: f64) -> bool {
    (0.0..f64::INFINITY).contains(&value)
}
