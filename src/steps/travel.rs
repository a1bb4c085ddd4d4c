//! How long it takes to go a given distance.

use crate::float::sqrt;

/// Solves `(speed + acceleration * t) * t = distance` for `t`.
#[inline]
pub(super) fn time_to_move(distance: f64, speed_squared: f64, acceleration: f64) -> f64 {
    let speed = sqrt(speed_squared);
    if acceleration == 0.0 {
        return distance / speed;
    }
    let discriminant = speed_squared + 4.0 * acceleration * distance;
    if discriminant.is_normal() {
        return distance / (0.5 * (speed + sqrt(discriminant)));
    }
    // The discriminant has overflowed or underflowed. This estimate avoids that, and is safe to use
    // because it is from 0.8 to 1 times the solution.
    distance / (speed + sqrt(acceleration) * sqrt(distance))
}
