//! The value of each part of a `Transform` between two ticks.

use bevy_math::{Quat, Vec3};

/// Equal ends give that value exactly, so that what is at rest is not marked as changed.
#[inline]
pub(super) fn slide(from: Vec3, to: Vec3, alpha: f32) -> Vec3 {
    from + (to - from) * alpha
}

/// Sliding from one sign to the other would squash the entity flat on the way.
#[inline]
pub(super) fn flipped_like(from: Vec3, to: Vec3) -> Vec3 {
    Vec3::select((from * to).cmplt(Vec3::ZERO), -from, from)
}

#[inline]
pub(super) fn turn(from: Quat, to: Quat, alpha: f32) -> Quat {
    if from == to {
        to
    } else if from.dot(to).abs() > 0.99 {
        // Under 16° a tick, the chord is within 0.0001 rad of the arc, and needs no trigonometry.
        from.lerp(to, alpha)
    } else {
        from.slerp(to, alpha)
    }
}
