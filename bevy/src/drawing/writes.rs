//! Finding what a game has written to a `Transform` that held a drawn value.

use bevy_math::{BVec3, Vec3, Vec3A, Vec4};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

/// What a `Transform` was last set to, and the simulated value that it stands for.
#[derive(Clone, Copy, Debug, Reflect)]
pub(super) struct Drawing {
    pub(super) simulated: Transform,
    pub(super) drawn: Transform,
}

impl Drawing {
    /// `value`, with each part that the game has changed from the drawn value to `now`.
    #[inline]
    pub(super) fn with_writes(&self, value: Transform, now: &Transform) -> Transform {
        if are_equal(now, &self.drawn) { value } else { self.with_changed_parts(value, now) }
    }

    /// Few entities are written to between ticks, so this is kept out of the loop over all of them.
    #[cold]
    fn with_changed_parts(&self, value: Transform, now: &Transform) -> Transform {
        let Self { simulated, drawn } = self;
        let axes = |part: fn(&Transform) -> Vec3| {
            let [now, drawn, simulated] = [now, drawn, simulated].map(part);
            let is_written = |axis: usize| {
                let (change, lag) = (now[axis] - drawn[axis], simulated[axis] - drawn[axis]);
                now[axis] != drawn[axis] && !is_rounding(change, drawn[axis], lag)
            };
            Vec3::select(BVec3::from([0, 1, 2].map(is_written)), now, part(&value))
        };
        let turn_to = |to: &Transform| Vec4::from(to.rotation - drawn.rotation).length();
        let is_turned =
            now.rotation != drawn.rotation && !is_rounding(turn_to(now), 1.0, turn_to(simulated));
        Transform {
            translation: axes(|it| it.translation),
            rotation: if is_turned { now.rotation } else { value.rotation },
            scale: axes(|it| it.scale),
        }
    }
}

/// The same as `==`, with a vector comparison for each part and no branch for each axis.
#[inline]
pub(super) fn are_equal(a: &Transform, b: &Transform) -> bool {
    let parts = |it: &Transform| (Vec3A::from(it.translation), it.rotation, Vec3A::from(it.scale));
    parts(a) == parts(b)
}

/// A shake that is added and later subtracted leaves a rounding error. Taking that for a write would
/// set the simulation back by `lag`, which is how far behind it the `drawn` value is.
///
/// The error grows with the size of the shake, which is unknown. So any change that is tiny beside
/// the lag counts as one too. With no lag there is nothing to lose, and every change is a write.
fn is_rounding(change: f32, drawn: f32, lag: f32) -> bool {
    lag != 0.0 && change.abs() <= (4.0 * f32::EPSILON * drawn.abs()).max(lag.abs() / 256.0)
}
