//! Finding the longest safe step from one pass over the bodies.

use super::body::BodyIndex;
use super::peaks::Peaks;
use super::reading::Reading;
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
        let reading = Reading {
            speed_squared: body.speed_squared(),
            radius: radius_of(&body),
            acceleration: body.acceleration(),
            clearance: body.clearance(),
        };
        if reading.clearance <= 0.0 && peaks.cover(reading) {
            continue;
        }
        reading
            .check(index)
            .map_err(|error| body.bad_motion_input(BodyIndex(index)).unwrap_or(error))?;
        if reading.clearance > 0.0 {
            limit_in_the_open = limit_in_the_open.min(own_limit(reading, allowed));
        } else {
            peaks.include(reading);
        }
    }
    Ok(peaks.time_to_move(allowed).min(limit_in_the_open))
}

#[inline]
fn own_limit(body: Reading, allowed: f64) -> f64 {
    let room = allowed * body.radius + body.clearance;
    if room == f64::INFINITY {
        return room;
    }
    // A squared speed may be -0.0, which would make the limit negative.
    time_to_move(room, body.speed_squared.abs(), body.acceleration)
}
