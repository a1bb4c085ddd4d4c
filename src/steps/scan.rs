//! Finding the longest safe step from one pass over the bodies.

use super::peaks::Peaks;
use super::reading::Reading;
use super::{Body, Movement};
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
        match self {
            Self::Radii(_) => scan(bodies, allowed, Body::radius),
            Self::Distance(_) => scan(bodies, allowed, |_| 1.0),
        }
    }
}

#[inline]
fn scan<B: Body>(
    bodies: impl IntoIterator<Item = B>,
    allowed: f64,
    radius_of: impl Fn(&B) -> f64,
) -> Result<f64, Error> {
    let mut peaks = Peaks::AT_REST;
    for (index, body) in bodies.into_iter().enumerate() {
        let reading = Reading {
            speed_squared: body.speed_squared(),
            radius: radius_of(&body),
            acceleration: body.acceleration(),
        };
        if !peaks.cover(reading) {
            reading.check(index)?;
            peaks.include(reading);
        }
    }
    Ok(peaks.time_to_move(allowed))
}
