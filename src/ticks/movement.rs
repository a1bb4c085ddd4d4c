//! How far a body may move in one step, and how long that lets a step be.

use crate::error::Error;

/// The farthest that a body may move in one step, on top of its
/// [clearance](crate::Body::clearance). Set it with [`max_movement`](crate::Builder::max_movement).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Movement {
    /// Each body may move this fraction of its own radius.
    Radii(f64),
    /// Each body may move this distance, in the game's units, whatever its size. Use this when your
    /// thinnest wall matters more than the size of a body.
    Distance(f64),
}

impl Movement {
    /// The fraction or distance, or an error unless it is finite and above 0.
    #[inline]
    pub(crate) fn allowed(self) -> Result<f64, Error> {
        let (Self::Radii(value) | Self::Distance(value)) = self;
        if value > 0.0 && value.is_finite() { Ok(value) } else { Err(Error::Movement { value }) }
    }
}

impl Default for Movement {
    /// Each body may move a quarter of its radius.
    fn default() -> Self {
        Self::Radii(0.25)
    }
}
