//! Finding the longest safe step from one pass over the bodies.

use super::Body;
use super::peaks::Peaks;
use super::sample::BodySample;
use super::travel::time_to_move;
use crate::error::Error;
use crate::ticks::Movement;

/// The longest safe step for some bodies, and the index of the body that does most to shorten it.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub(super) secs: f64,
    pub(super) body: usize,
}

impl Movement {
    /// The longest step, in seconds, in which none of `bodies` moves too far. It is infinite when
    /// nothing moves or accelerates. Needs the `std` or the `libm` feature.
    ///
    /// ```
    /// use steadystep::{Motion, Movement};
    ///
    /// let bullet = Motion::from_speed_squared(800.0 * 800.0, 0.004);
    /// assert_eq!(Movement::Distance(2.0).limit([bullet])?, 0.0025);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// # The formula
    ///
    /// Let `f` be the allowed fraction of a radius, `R` the greatest speed over radius, and `A` the
    /// greatest acceleration over radius. The limit is `2f / (R + sqrt(R² + 4Af))`, which is safe for
    /// semi-implicit Euler too. [`Distance`](Self::Distance) takes every radius as 1. `R²` and `A` are
    /// `f64`s, so the limit is 0 if either overflows, and infinite if both underflow.
    ///
    /// A body with [clearance](Body::clearance) is left out of `R` and `A`, and gets a limit of its
    /// own. That limit uses the same formula with the body's own speed and acceleration, and with `f`
    /// as the distance that the body is allowed plus its clearance.
    ///
    /// # Errors
    ///
    /// [`Error::Speed`], [`Error::Spin`], [`Error::Reach`], [`Error::Radius`],
    /// [`Error::Acceleration`] or [`Error::Clearance`] for the first broken body, and
    /// [`Error::Movement`] unless `self` is finite and positive.
    #[inline]
    pub fn limit(self, bodies: impl IntoIterator<Item: Body>) -> Result<f64, Error> {
        self.need(bodies).map(|need| need.secs)
    }

    #[inline]
    pub(super) fn need(self, bodies: impl IntoIterator<Item: Body>) -> Result<Need, Error> {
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
) -> Result<Need, Error> {
    let mut peaks = Peaks::AT_REST;
    let mut with_clearance = Need { secs: f64::INFINITY, body: 0 };
    for (index, body) in bodies.into_iter().enumerate() {
        let sample = BodySample::of(&body, radius_of(&body));
        if sample.clearance <= 0.0 && peaks.already_cover(sample) {
            continue;
        }
        sample.check(&body, index)?;
        if sample.clearance > 0.0 {
            let secs = limit_with_clearance(sample, allowed);
            if secs < with_clearance.secs {
                with_clearance = Need { secs, body: index };
            }
        } else {
            peaks.include(sample, index);
        }
    }
    let secs = peaks.time_to_move(allowed);
    Ok(if with_clearance.secs < secs {
        with_clearance
    } else {
        Need { secs, body: peaks.neediest(allowed) }
    })
}

#[inline]
fn limit_with_clearance(body: BodySample, allowed: f64) -> f64 {
    let distance = allowed * body.radius + body.clearance;
    if distance == f64::INFINITY {
        return distance;
    }
    // A squared speed may be -0.0, which would make the limit negative.
    time_to_move(distance, body.speed_squared.abs(), body.acceleration)
}
