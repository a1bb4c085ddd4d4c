//! Finding what a game has written to a `Transform` that held a drawn value.

use bevy_math::{BVec3A, Vec3A, Vec4};
use bevy_reflect::prelude::*;

use super::pose::Pose;

/// The drawn value that the plug-in last wrote to a `Transform`, and the simulated value at that
/// time.
#[derive(Clone, Copy, Debug, Reflect)]
pub(super) struct Drawing {
    pub(super) simulated: Pose,
    pub(super) drawn: Pose,
}

impl Drawing {
    /// Returns `value` with the game's writes applied. A part counts as written if it differs
    /// between the drawn value and `now`, which is what the `Transform` holds.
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

/// Whether a `change` to the `drawn` value is only a rounding error, such as a camera shake leaves
/// when it is added and later subtracted. Treating that error as a write would set the simulation
/// back by `lag`, which is how far the drawn value is behind the simulated value.
///
/// The error grows with the size of the shake, which is unknown. So any change that is tiny
/// compared with the lag also counts as rounding. If there is no lag, the simulation can't be set
/// back, so every change counts as a write.
fn is_rounding(change: f32, drawn: f32, lag: f32) -> bool {
    lag != 0.0 && change.abs() <= (4.0 * f32::EPSILON * drawn.abs()).max(lag.abs() / 256.0)
}
