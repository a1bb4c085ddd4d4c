//! Finding what a game has written to a `Transform` that held a drawn value.

use bevy_math::{BVec3A, Vec3A, Vec4};
use bevy_reflect::prelude::*;

use super::pose::Pose;

/// What a `Transform` was last set to, and the simulated value that it stands for.
#[derive(Clone, Copy, Debug, Reflect)]
pub(super) struct Drawing {
    pub(super) simulated: Pose,
    pub(super) drawn: Pose,
}

impl Drawing {
    /// `value`, with each part that the game has changed from the drawn value to `now`.
    #[cold]
    pub(super) fn with_writes(&self, value: Pose, now: Pose) -> Pose {
        let Self { simulated, drawn } = *self;
        let axes = |part: fn(Pose) -> Vec3A| {
            let [now, drawn, simulated] = [now, drawn, simulated].map(part);
            let is_written = |axis: usize| {
                let (change, lag) = (now[axis] - drawn[axis], simulated[axis] - drawn[axis]);
                now[axis] != drawn[axis] && !is_rounding(change, drawn[axis], lag)
            };
            Vec3A::select(BVec3A::from([0, 1, 2].map(is_written)), now, part(value))
        };
        let turn_to = |to: Pose| Vec4::from(to.rotation - drawn.rotation).length();
        let is_turned =
            now.rotation != drawn.rotation && !is_rounding(turn_to(now), 1.0, turn_to(simulated));
        Pose {
            translation: axes(|it| it.translation),
            rotation: if is_turned { now.rotation } else { value.rotation },
            scale: axes(|it| it.scale),
        }
    }
}

/// A shake that is added and later subtracted leaves a rounding error. Taking that for a write would
/// set the simulation back by `lag`, which is how far behind it the `drawn` value is.
///
/// The error grows with the size of the shake, which is unknown. So any change that is tiny beside
/// the lag counts as one too. With no lag there is nothing to lose, and every change is a write.
fn is_rounding(change: f32, drawn: f32, lag: f32) -> bool {
    lag != 0.0 && change.abs() <= (4.0 * f32::EPSILON * drawn.abs()).max(lag.abs() / 256.0)
}
