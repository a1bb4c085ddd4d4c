//! One spherical interpolation for every crate's quaternion, so that all of them turn alike.

use libm::{atan2, sin, sqrt};

use crate::interpolate::Interpolate;

/// An arc of fewer radians than this equals a straight line, to the precision of an `f64`.
const SHORTEST_ARC: f64 = 1e-8;

/// Turns from one unit quaternion to another at a steady rate, by the shortest arc.
pub(super) fn slerp<T: Into<f64>>(from: [T; 4], to: [T; 4], alpha: f64) -> [f64; 4] {
    let (from, to) = (from.map(T::into), to.map(T::into));
    let blend = |a: f64, b: f64| [0, 1, 2, 3].map(|index| a * from[index] + b * to[index]);
    let length = |parts: [f64; 4]| sqrt(parts.iter().map(|part| part * part).sum());

    // `to` and `-to` are the same rotation, and the nearer one is the short way round.
    let (apart, opposite) = (length(blend(1.0, -1.0)), length(blend(1.0, 1.0)));
    let sign = 1_f64.copysign(opposite - apart);
    let arc = 2.0 * atan2(apart.min(opposite), apart.max(opposite));
    if arc < SHORTEST_ARC {
        return from.interpolate(&blend(0.0, sign), alpha);
    }
    blend(sin((1.0 - alpha) * arc) / sin(arc), sign * sin(alpha * arc) / sin(arc))
}
