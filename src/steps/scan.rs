//! Finding the longest safe step from one pass over the bodies.

use super::peaks::Peaks;
use super::sample::BodySample;
use super::travel::time_to_move;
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
    /// A body with [clearance](Body::clearance) is left out of `R` and `A`. It has a limit of its
    /// own: the same formula, with its own speed and acceleration, and with `f` the distance that
    /// it is allowed plus its clearance.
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
    /// [`Error::Speed`], [`Error::Spin`], [`Error::Reach`], [`Error::Radius`],
    /// [`Error::Acceleration`] or [`Error::Clearance`] for the first broken body, and
    /// [`Error::Movement`] unless `self` is finite and positive.
    #[inline]
    pub fn limit(self, bodies: impl IntoIterator<Item: Body>) -> Result<f64, Error> {
        let allowed = self.allowed()?;
        match self {
            Self::Radii(_) => scan(bodies, allowed, Body::radius),
            Self::Distance(_) => scan(bodies, allowed, |_| 1.0),
        }
    }

    /// [`limit`](Self::limit) for one body, with its clearance ignored. An error names `index`.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn limit_alone(self, body: &impl Body, index: usize) -> Result<f64, Error> {
        let (allowed, radius) = match self {
            Self::Radii(fraction) => (fraction, body.radius()),
            Self::Distance(distance) => (distance, 1.0),
        };
        let sample = BodySample::without_clearance(body, radius);
        sample.check(body, index)?;
        let mut peaks = Peaks::AT_REST;
        peaks.include(sample);
        Ok(peaks.time_to_move(allowed))
    }
}

#[inline]
fn scan<B: Body>(
    bodies: impl IntoIterator<Item = B>,
    allowed: f64,
    radius_of: impl Fn(&B) -> f64,
) -> Result<f64, Error> {
    let mut peaks = Peaks::AT_REST;
    let mut limit_in_the_open = f64::INFINITY;
    for (index, body) in bodies.into_iter().enumerate() {
        let sample = BodySample::without_clearance(&body, radius_of(&body));
        let sample = BodySample { clearance: body.clearance(), ..sample };
        if sample.clearance <= 0.0 && peaks.cover(sample) {
            continue;
        }
        sample.check(&body, index)?;
        if sample.clearance > 0.0 {
            limit_in_the_open = limit_in_the_open.min(own_limit(sample, allowed));
        } else {
            peaks.include(sample);
        }
    }
    Ok(peaks.time_to_move(allowed).min(limit_in_the_open))
}

#[inline]
fn own_limit(body: BodySample, allowed: f64) -> f64 {
    let room = allowed * body.radius + body.clearance;
    if room == f64::INFINITY {
        return room;
    }
    // A squared speed may be -0.0, which would make the limit negative.
    time_to_move(room, body.speed_squared.abs(), body.acceleration)
}
