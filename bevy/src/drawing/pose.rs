//! A form of `Transform` that is quick to compare and blend, and its interpolation between two
//! ticks.

use bevy_math::{Quat, Vec3A};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

/// A `Transform` in which each field fills one SIMD register. Scenes store it just as they store a
/// `Transform`.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(super) struct Pose {
    pub(super) translation: Vec3A,
    pub(super) rotation: Quat,
    pub(super) scale: Vec3A,
}

/// Where an entity is when `alpha` of the tick has passed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waypoint {
    pub(super) alpha: f32,
    pub(super) translation: Vec3A,
}

impl Pose {
    pub(super) fn of(it: &Transform) -> Self {
        Self { translation: it.translation.into(), rotation: it.rotation, scale: it.scale.into() }
    }

    pub(super) fn transform(self) -> Transform {
        let Self { translation, rotation, scale } = self;
        Transform { translation: translation.into(), rotation, scale: scale.into() }
    }

    /// Returns the pose at the fraction `alpha` of the way to `to`. Most entities keep their
    /// rotation or scale, so an unchanged one costs only a comparison.
    #[inline]
    pub(super) fn towards(self, mut to: Self, waypoints: &[Waypoint], alpha: f32) -> Self {
        to.translation = match waypoints {
            [] => slide(self.translation, to.translation, alpha),
            _ => follow(self.translation, waypoints, to.translation, alpha),
        };
        if self.rotation != to.rotation {
            to.rotation = turn(self.rotation, to.rotation, alpha);
        }
        if self.scale != to.scale {
            // Sliding from one sign to the other would squash the entity flat on the way.
            let is_flipped = (self.scale * to.scale).cmplt(Vec3A::ZERO);
            to.scale = slide(Vec3A::select(is_flipped, -self.scale, self.scale), to.scale, alpha);
        }
        to
    }
}

/// Interpolates along a straight line. If the two ends are equal, the result is exactly that value,
/// so an entity at rest is not marked as changed.
fn slide(from: Vec3A, to: Vec3A, alpha: f32) -> Vec3A {
    from + (to - from) * alpha
}

#[cold]
fn follow(from: Vec3A, waypoints: &[Waypoint], to: Vec3A, alpha: f32) -> Vec3A {
    let (passed, ahead) = waypoints.split_at(waypoints.partition_point(|it| it.alpha < alpha));
    let (start, from) = passed.last().map_or((0.0, from), |it| (it.alpha, it.translation));
    let (end, to) = ahead.first().map_or((1.0, to), |it| (it.alpha, it.translation));
    slide(from, to, (alpha - start) / (end - start).max(f32::MIN_POSITIVE))
}

#[inline]
fn turn(mut from: Quat, to: Quat, mut alpha: f32) -> Quat {
    // A half turn has no shorter way round. Games use a half turn to mirror a sprite, so the new
    // rotation is drawn at once.
    let mut likeness = from.dot(to);
    if likeness.abs() < 0.005 {
        return to;
    }
    // For a turn under 16°, a straight blend is within 0.0001 rad of the true arc. A wider turn is
    // halved until the half that contains `alpha` is that narrow.
    let mut to = to * likeness.signum();
    likeness = likeness.abs();
    while likeness < 0.99 {
        likeness = (0.5 + 0.5 * likeness).sqrt();
        let middle = (from + to) * (0.5 / likeness);
        alpha *= 2.0;
        if alpha < 1.0 { to = middle } else { (from, alpha) = (middle, alpha - 1.0) }
    }
    (from + (to - from) * alpha).normalize()
}
