//! Finding the longest safe step from one pass over the bodies.

use super::Movement;
use super::peaks::Peaks;
use super::{Body, Motion};
use crate::error::Error;

impl Movement {
    /// The longest step, in seconds, in which none of `bodies` moves too far. It is infinite when
    /// nothing moves or accelerates. Needs the `std` or the `libm` feature.
    ///
    /// With `f` the allowed fraction, `R` the greatest speed over radius and `A` the greatest
    /// acceleration over radius, it is `2f / (R + sqrt(R² + 4Af))`, which holds for semi-implicit
    /// Euler too. [`Distance`](Self::Distance) takes every radius as 1. `R²` and `A` are `f64`s:
    /// if one overflows the limit is 0, and if both underflow it is infinite.
    ///
    /// ```
    /// use steadystep::{Motion, Movement};
    ///
    /// let bullet = Motion::new(800.0 * 800.0, 0.004);
    /// assert_eq!(Movement::Distance(2.0).limit([bullet])?, 0.0025);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Speed`], [`Error::Radius`] or [`Error::Acceleration`] for the first broken body,
    /// and [`Error::Movement`] unless `self` is finite and positive.
    #[inline]
    pub fn limit(self, bodies: impl IntoIterator<Item: Body>) -> Result<f64, Error> {
        let allowed = self.allowed()?;
        let bodies = bodies.into_iter();
        let peaks = match self {
            Self::Radii(_) => Peaks::of(bodies.map(|body| read(&body, body.radius()))),
            Self::Distance(_) => Peaks::of(bodies.map(|body| read(&body, 1.0))),
        }?;
        Ok(peaks.time_to_move(allowed))
    }
}

#[inline]
fn read(body: &impl Body, radius: f64) -> Motion {
    Motion::new(body.speed_squared(), radius).with_acceleration(body.acceleration())
}
