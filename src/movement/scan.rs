//! Finding the longest safe step from one pass over the bodies.

use super::Movement;
use crate::body::Body;
use crate::error::Error;

#[cfg(not(feature = "std"))]
use libm::sqrt;

#[cfg(feature = "std")]
#[inline]
fn sqrt(value: f64) -> f64 {
    value.sqrt()
}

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
        let peaks = match self {
            Self::Radii(_) => Peaks::of(bodies, Body::radius),
            Self::Distance(_) => Peaks::of(bodies, |_| 1.0),
        }?;
        Ok(peaks.time_to_move(allowed))
    }
}

/// The greatest motion among some bodies, each measured in its own radius.
#[derive(Clone, Copy, Default)]
struct Peaks {
    speed_squared: f64,
    acceleration: f64,
}

impl Peaks {
    #[inline]
    fn of<B: Body>(
        bodies: impl IntoIterator<Item = B>,
        radius_of: impl Fn(&B) -> f64,
    ) -> Result<Self, Error> {
        bodies.into_iter().enumerate().try_fold(Self::default(), |peaks, (index, body)| {
            peaks.including(index, body.speed_squared(), radius_of(&body), body.acceleration())
        })
    }

    #[inline]
    fn including(
        self,
        index: usize,
        speed_squared: f64,
        radius: f64,
        acceleration: f64,
    ) -> Result<Self, Error> {
        if !(0.0..f64::INFINITY).contains(&speed_squared) {
            return Err(Error::Speed { index, value: speed_squared });
        }
        if radius.is_nan() || radius <= 0.0 {
            return Err(Error::Radius { index, value: radius });
        }
        if !(0.0..f64::INFINITY).contains(&acceleration) {
            return Err(Error::Acceleration { index, value: acceleration });
        }
        // The square of an extreme radius would overflow or vanish.
        let area = radius * radius;
        let relative =
            if area.is_normal() { speed_squared / area } else { speed_squared / radius / radius };
        Ok(Self {
            speed_squared: larger(self.speed_squared, relative),
            acceleration: larger(self.acceleration, acceleration / radius),
        })
    }

    /// Solves `(speed + acceleration * t) * t = distance` for `t`.
    #[inline]
    fn time_to_move(self, distance: f64) -> f64 {
        let speed = sqrt(self.speed_squared);
        if self.acceleration == 0.0 {
            return distance / speed;
        }
        let discriminant = self.speed_squared + 4.0 * self.acceleration * distance;
        if discriminant.is_normal() {
            return distance / (0.5 * (speed + sqrt(discriminant)));
        }
        // Out of an f64's range. This bound is not, and is at least 0.8 of the solution.
        distance / (speed + sqrt(self.acceleration) * sqrt(distance))
    }
}

/// Unlike `f64::max`, never swaps 0.0 for -0.0, which would make a limit negative.
#[inline]
fn larger(peak: f64, value: f64) -> f64 {
    if value > peak { value } else { peak }
}
