//! How far a body may move in one step, and how long that lets a step be.

use crate::error::Error;

/// The farthest that any body may move in one step, beyond its
/// [clearance](crate::Body::clearance).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Movement {
    /// This fraction of the body's own radius.
    Radii(f64),
    /// This distance, in the game's units, whatever the body's size.
    Distance(f64),
}

impl Movement {
    /// The fraction or distance, if it is a usable one.
    #[inline]
    pub(crate) fn allowed(self) -> Result<f64, Error> {
        let (Self::Radii(value) | Self::Distance(value)) = self;
        if value > 0.0 && value.is_finite() { Ok(value) } else { Err(Error::Movement { value }) }
    }
}

impl Default for Movement {
    /// A quarter of a radius.
    fn default() -> Self {
        Self::Radii(0.25)
    }
}
