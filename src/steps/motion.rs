//! A body made from plain numbers.

use super::body::{Body, BodyIndex, is_magnitude};
use crate::error::Error;

/// A [`Body`] made from plain numbers. Use it where you can't implement `Body`, such as in an ECS
/// query or for a type from another crate.
///
/// You can call the `with_` methods in any order, and calling one again replaces its earlier value.
/// A bad value gives an error when a step reads the body, not when you build the `Motion`.
///
/// ```
/// use steadystep::{Motion, Movement};
///
/// let (speeds, radii) = ([1.0, 8.0], [0.5, 2.0]);
/// let bodies = speeds.into_iter().zip(radii).map(|(speed, radius)| Motion::from_speed(speed, radius));
/// assert_eq!(Movement::Radii(0.25).limit(bodies)?, 0.0625);
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// The squared speed of the body's fastest point. It is NaN if there is a `bad_input`.
    speed_squared: f64,
    radius: f64,
    acceleration: f64,
    clearance: f64,
    /// The squared speed without spin, kept so that `with_spin` can replace an earlier spin.
    centre_speed_squared: f64,
    bad_input: Option<BadInput>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(any(feature = "std", feature = "libm")), expect(dead_code))]
enum BadInput {
    Speed(f64),
    Spin(f64),
    Reach(f64),
}

impl Motion {
    /// A body with this squared speed, and no acceleration, spin or clearance.
    #[inline]
    #[must_use]
    pub const fn from_speed_squared(speed_squared: f64, radius: f64) -> Self {
        Self {
            speed_squared,
            radius,
            acceleration: 0.0,
            clearance: 0.0,
            centre_speed_squared: speed_squared,
            bad_input: None,
        }
    }

    /// A body with this speed, and no acceleration, spin or clearance. A negative speed is an error,
    /// so in one dimension pass `velocity.abs()`.
    #[inline]
    #[must_use]
    pub const fn from_speed(speed: f64, radius: f64) -> Self {
        let motion = Self::from_speed_squared(speed * speed, radius);
        if is_magnitude(speed) { motion } else { motion.with_bad_input(BadInput::Speed(speed)) }
    }

    /// Sets the magnitude of the body's [acceleration](Body::acceleration).
    #[inline]
    #[must_use]
    pub const fn with_acceleration(self, acceleration: f64) -> Self {
        Self { acceleration, ..self }
    }

    /// Makes the body spin about its centre, in either direction. `reach` is the distance from the
    /// centre to the body's farthest point, and that point's speed is added to the centre's. Needs
    /// the `std` or the `libm` feature.
    ///
    /// If the spin is speeding up, add its angular acceleration times `reach` to the acceleration.
    ///
    /// ```
    /// use steadystep::{Motion, Movement};
    ///
    /// // Its pivot is at rest, but its tip moves at 4 a second.
    /// let flipper = Motion::from_speed(0.0, 0.01).with_spin(-32.0, 0.125);
    /// assert_eq!(Movement::Distance(0.5).limit([flipper])?, 0.125);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    #[cfg(any(feature = "std", feature = "libm"))]
    #[inline]
    #[must_use]
    pub fn with_spin(self, radians_per_sec: f64, reach: f64) -> Self {
        let centre = self.centre_speed_squared;
        let tip_speed = radians_per_sec.abs() * reach;
        if matches!(self.bad_input, Some(BadInput::Speed(_))) {
            self
        } else if !radians_per_sec.is_finite() {
            self.with_bad_input(BadInput::Spin(radians_per_sec))
        } else if !is_magnitude(reach) {
            self.with_bad_input(BadInput::Reach(reach))
        } else if tip_speed > 0.0 && centre >= 0.0 {
            let speed = crate::float::sqrt(centre) + tip_speed;
            Self { speed_squared: speed * speed, bad_input: None, ..self }
        } else {
            // Squaring the square root could change the speed's bits, or hide a negative value.
            Self { speed_squared: centre, bad_input: None, ..self }
        }
    }

    /// Sets how far the body is from touching anything. [`Body::clearance`] says how to measure that.
    ///
    /// ```
    /// use steadystep::{Motion, Movement};
    ///
    /// let ball = Motion::from_speed(8.0, 1.0);
    /// assert_eq!(Movement::Radii(0.25).limit([ball])?, 0.25 / 8.0);
    /// assert_eq!(Movement::Radii(0.25).limit([ball.with_clearance(3.0)])?, 3.25 / 8.0);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub const fn with_clearance(self, clearance: f64) -> Self {
        Self { clearance, ..self }
    }

    #[inline]
    const fn with_bad_input(self, input: BadInput) -> Self {
        Self { speed_squared: f64::NAN, bad_input: Some(input), ..self }
    }
}

impl Body for Motion {
    #[inline]
    fn speed_squared(&self) -> f64 {
        self.speed_squared
    }

    #[inline]
    fn radius(&self) -> f64 {
        self.radius
    }

    #[inline]
    fn acceleration(&self) -> f64 {
        self.acceleration
    }

    #[inline]
    fn clearance(&self) -> f64 {
        self.clearance
    }

    #[doc(hidden)]
    #[inline]
    fn bad_motion_input(&self, BodyIndex(index): BodyIndex) -> Option<Error> {
        self.bad_input.map(|input| match input {
            BadInput::Speed(value) => Error::Speed { index, value, squared: false },
            BadInput::Spin(value) => Error::Spin { index, value },
            BadInput::Reach(value) => Error::Reach { index, value },
        })
    }
}
