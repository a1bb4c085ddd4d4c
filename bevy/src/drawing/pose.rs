//! A `Transform` in a form that is quick to compare and blend, and its value between two ticks.

use bevy_math::{Quat, Vec3A};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

/// Each part fills one of the processor's vectors. Scenes store it just as they store a `Transform`.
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

    /// Most entities change only one part, and the other parts then cost a comparison each.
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

/// Equal ends give that value exactly, so that what is at rest is not marked as changed.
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
    // A half turn has no shorter way round. It is how a game mirrors a sprite, so it is drawn at once.
    let mut likeness = from.dot(to);
    if likeness.abs() < 0.005 {
        return to;
    }
    // Under 16°, the chord is within 0.0001 rad of the arc. A wider arc is halved until it is so narrow.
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
