//! Drawing a `Transform` between its last two ticks.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::{Quat, Vec3};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

/// Draws an entity's `Transform` between its last two fixed updates.
///
/// Fixed updates see the simulated `Transform`, bit for bit as without this component. Every other
/// schedule sees the drawn one, so a camera that follows it is smooth too.
///
/// - A new entity stands where its first fixed update leaves it, and moves from there.
/// - A write from outside the fixed updates takes effect at once, in the simulation too. Only what
///   it changed stops being interpolated until the next tick: one axis of the translation or scale,
///   or the rotation.
/// - Children move with their parent. A change of parent counts as a [`teleport`](Self::teleport).
/// - Removing the component puts the simulated `Transform` back.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[component(on_discard = put_back)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct SmoothTransform {
    /// Before the last tick. `None` when there is no way from there to draw.
    #[reflect(ignore, clone)]
    previous: Option<Transform>,
    /// `None` while the `Transform` holds the simulated value itself.
    #[reflect(ignore, clone)]
    drawing: Option<Drawing>,
    /// Whose space `previous` is in.
    #[reflect(ignore, clone)]
    parent: Option<Entity>,
}

#[derive(Clone, Copy, Debug)]
struct Drawing {
    simulated: Transform,
    drawn: Transform,
}

impl SmoothTransform {
    /// Draws the entity where this fixed update leaves it, and not on the way there.
    pub fn teleport(&mut self) {
        self.previous = None;
    }

    /// The simulated value of the entity's `transform`, in any schedule. This is the one to save.
    #[must_use]
    pub fn simulated(&self, transform: &Transform) -> Transform {
        self.drawing.map_or(*transform, |it| with_writes(it.simulated, &it.drawn, transform))
    }

    fn draw(&mut self, mut transform: Mut<Transform>, alpha: f32) {
        let now = *transform;
        let drawing = self.drawing.get_or_insert(Drawing { simulated: now, drawn: now });
        let previous = self.previous.get_or_insert(drawing.simulated);
        if drawing.drawn != now {
            drawing.simulated = with_writes(drawing.simulated, &drawing.drawn, &now);
            *previous = with_writes(*previous, &drawing.drawn, &now);
        }
        let (from, to) = (&*previous, &drawing.simulated);
        // Each part goes straight to its place: copying a `Transform` just built stalls the processor.
        let rotation = turn(from.rotation, to.rotation, alpha);
        let translation = slide(from.translation, to.translation, alpha);
        let scale = slide(from.scale, to.scale, alpha);
        drawing.drawn = Transform { translation, rotation, scale };
        if translation != now.translation || scale != now.scale || rotation != now.rotation {
            *transform = Transform { translation, rotation, scale };
        }
    }
}

/// `value`, with each part that the game has changed from `drawn` to `now`.
#[inline]
fn with_writes(value: Transform, drawn: &Transform, now: &Transform) -> Transform {
    if now == drawn {
        return value;
    }
    let axes = |value, drawn, now: Vec3| Vec3::select(now.cmpeq(drawn), value, now);
    Transform {
        translation: axes(value.translation, drawn.translation, now.translation),
        rotation: if now.rotation == drawn.rotation { value.rotation } else { now.rotation },
        scale: axes(value.scale, drawn.scale, now.scale),
    }
}

/// Equal ends give that value exactly, so that what is at rest is not marked as changed.
#[inline]
fn slide(from: Vec3, to: Vec3, alpha: f32) -> Vec3 {
    from + (to - from) * alpha
}

#[inline]
fn turn(from: Quat, to: Quat, alpha: f32) -> Quat {
    if from == to {
        to
    } else if from.dot(to).abs() > 0.99 {
        // Under 16° a tick, the chord is within 0.0001 rad of the arc, and needs no trigonometry.
        from.lerp(to, alpha)
    } else {
        from.slerp(to, alpha)
    }
}

fn put_back(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let smooth = world.get::<SmoothTransform>(entity).cloned();
    if let Some((smooth, mut transform)) = smooth.zip(world.get_mut::<Transform>(entity)) {
        transform.set_if_neq(smooth.simulated(&transform));
    }
}

type Parts = (&'static mut Transform, &'static mut SmoothTransform, Option<&'static ChildOf>);

/// Every entity that has a [`SmoothTransform`].
pub(crate) struct SmoothTransforms(QueryState<Parts>);

impl FromWorld for SmoothTransforms {
    fn from_world(world: &mut World) -> Self {
        Self(world.query())
    }
}

impl SmoothTransforms {
    /// Puts each simulated value back, and notes it as the start of the way to draw.
    pub(crate) fn prepare_for_tick(&mut self, world: &mut World) {
        self.0.iter_mut(world).for_each(|(mut transform, smooth, child_of)| {
            let smooth = smooth.into_inner();
            let simulated = smooth.simulated(&transform);
            transform.set_if_neq(simulated);
            smooth.previous = Some(simulated);
            smooth.drawing = None;
            smooth.parent = child_of.map(ChildOf::parent);
        });
    }

    pub(crate) fn draw(&mut self, world: &mut World, alpha: f32) {
        self.0.iter_mut(world).for_each(|(transform, smooth, child_of)| {
            let smooth = smooth.into_inner();
            if smooth.parent != child_of.map(ChildOf::parent) {
                smooth.teleport();
            }
            smooth.draw(transform, alpha);
        });
    }
}
