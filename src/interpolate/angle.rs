//! An angle that turns the short way round.

use core::f64::consts::{PI, TAU};

use super::{Interpolate, exact_end};

/// An angle that interpolates the short way round, so that a turn from 358° to 2° passes through
/// 0°. With the `serde` feature, it is stored as a number of radians.
///
/// ```
/// use steadystep::{Angle, Interpolate};
///
/// let [from, to] = [358_f64, 2.0].map(|degrees| Angle::from_radians(degrees.to_radians()));
/// assert!(from.interpolate(&to, 0.5).radians().abs() < 1e-12);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Angle(f64);

impl Angle {
    /// Creates an angle of any size. The value is kept as given, and isn't wrapped.
    #[must_use]
    pub const fn from_radians(radians: f64) -> Self {
        Self(radians)
    }

    /// The angle in radians. After interpolating between angles that are more than half a turn
    /// apart, it is from -π to π.
    #[must_use]
    pub const fn radians(self) -> f64 {
        self.0
    }
}

impl Interpolate for Angle {
    fn interpolate(&self, next: &Self, alpha: f64) -> Self {
        if (next.0 - self.0).abs() <= PI {
            return Self(self.0.interpolate(&next.0, alpha));
        }
        exact_end(self, next, alpha).unwrap_or_else(|| {
            let from = wrapped(self.0);
            Self(wrapped(from + wrapped(wrapped(next.0) - from) * alpha))
        })
    }
}

/// The same direction, from -π to π.
fn wrapped(radians: f64) -> f64 {
    let within_turn = radians % TAU;
    if within_turn.abs() > PI { within_turn - TAU.copysign(within_turn) } else { within_turn }
}
