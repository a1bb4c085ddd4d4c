//! Drawing a `Transform` between its last two ticks.

use std::mem;

use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::{Quat, Vec3};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

use crate::time::GameStepper;

/// Draws an entity's `Transform` between its last two fixed updates.
///
/// Fixed updates see the simulated `Transform`, bit for bit as without this component. Every other
/// schedule sees the drawn one, so a camera that follows the entity is smooth too.
///
/// - A new entity stands where its first fixed update leaves it, and moves from there.
/// - A write from outside the fixed updates takes effect at once, in the simulation too. Only what
///   it changed stops being interpolated until the next tick: one axis of the translation or scale,
///   or the rotation. To replace the whole `Transform`, as a load does, also assign
///   `SmoothTransform::default()` to this component.
/// - An axis of the scale that changes its sign flips at once, as a mirrored sprite should.
/// - Children move with their parent. A change of parent counts as a [`teleport`](Self::teleport).
/// - `GlobalTransform` is the drawn one, in a fixed update too, until something propagates
///   transforms. Avian and Rapier do that.
/// - After a game has run `FixedMain` itself, the `Transform` stays the simulated one until the
///   fixed loop or `PostUpdate`.
/// - Removing the component puts the simulated `Transform` back.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[component(on_discard = put_back)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct SmoothTransform {
    /// The value before the last tick. `None` for a new entity, and after a teleport.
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
    ///
    /// Outside a fixed update it also makes a write count that set the `Transform` to the very value
    /// that was being drawn.
    pub fn teleport(&mut self) {
        self.previous = None;
    }

    /// The simulated value of the entity's `transform`, in any schedule. This is the one to save.
    #[must_use]
    pub fn simulated(&self, transform: &Transform) -> Transform {
        self.drawing.map_or(*transform, |it| with_writes(it.simulated, &it.drawn, transform))
    }

    /// A write of the drawn value changes nothing, so only a teleport shows that it was meant.
    fn accept_teleport_to_drawn(&mut self, transform: &Mut<Transform>, since: SinceDrawing) {
        if self.previous.is_none() && since.was_written(transform) {
            self.drawing.take_if(|drawing| drawing.drawn == **transform);
        }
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
        let scale = slide(flipped_like(from.scale, to.scale), to.scale, alpha);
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

/// Sliding from one sign to the other would squash the entity flat on the way.
#[inline]
fn flipped_like(from: Vec3, to: Vec3) -> Vec3 {
    Vec3::select((from * to).cmplt(Vec3::ZERO), -from, from)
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

pub(crate) type SmoothEntities =
    QueryState<(&'static mut Transform, &'static mut SmoothTransform, Option<&'static ChildOf>)>;

/// Every entity that has a [`SmoothTransform`].
#[derive(Resource)]
pub(crate) struct SmoothTransforms {
    entities: SmoothEntities,
    drawn_at: ChangeTick,
    /// Whether a tick has left the simulated values in place.
    needs_drawing: bool,
}

impl FromWorld for SmoothTransforms {
    /// Disabled entities are included, or a tick that enabled one would see its drawn value.
    fn from_world(world: &mut World) -> Self {
        let mut filters = world.get_resource_or_init::<DefaultQueryFilters>();
        let filters = mem::replace(&mut *filters, DefaultQueryFilters::empty());
        let entities = world.query();
        world.insert_resource(filters);
        Self { entities, drawn_at: world.change_tick(), needs_drawing: false }
    }
}

/// The span of Bevy's change ticks from the last drawing until now.
#[derive(Clone, Copy)]
struct SinceDrawing(ChangeTick, ChangeTick);

impl SinceDrawing {
    fn was_written(self, transform: &Mut<Transform>) -> bool {
        transform.last_changed().is_newer_than(self.0, self.1)
    }
}

/// Puts each simulated value back, and notes it as the value to draw from.
pub(crate) fn prepare_for_tick(world: &mut World) {
    world.try_resource_scope(|world, mut all: Mut<SmoothTransforms>| {
        let since = SinceDrawing(all.drawn_at, world.change_tick());
        all.entities.iter_mut(world).for_each(|(mut transform, smooth, child_of)| {
            let smooth = smooth.into_inner();
            smooth.accept_teleport_to_drawn(&transform, since);
            let simulated = smooth.simulated(&transform);
            transform.set_if_neq(simulated);
            smooth.previous = Some(simulated);
            smooth.drawing = None;
            smooth.parent = child_of.map(ChildOf::parent);
        });
        all.needs_drawing = true;
    });
}

/// A `Transform` that was written before a replay is a whole snapshot, even if some of it equals
/// what was being drawn. A disabled entity takes no part in the rollback.
pub(crate) fn accept_rolled_back_transforms(world: &mut World, enabled: &mut SmoothEntities) {
    let Some(all) = world.get_resource::<SmoothTransforms>() else { return };
    let since = SinceDrawing(all.drawn_at, world.read_change_tick());
    for (transform, mut smooth, _) in enabled.iter_mut(world) {
        if since.was_written(&transform) {
            smooth.drawing = None;
        }
    }
}

pub(crate) fn draw(world: &mut World) {
    let alpha = world.get_resource::<GameStepper>().map_or(1.0, |game| game.alpha_f32());
    world.try_resource_scope(|world, mut all: Mut<SmoothTransforms>| {
        let since = SinceDrawing(all.drawn_at, world.change_tick());
        all.entities.iter_mut(world).for_each(|(transform, smooth, child_of)| {
            let smooth = smooth.into_inner();
            smooth.accept_teleport_to_drawn(&transform, since);
            if smooth.parent != child_of.map(ChildOf::parent) {
                smooth.teleport();
            }
            smooth.draw(transform, alpha);
        });
        (all.drawn_at, all.needs_drawing) = (world.increment_change_tick(), false);
    });
}

/// Draws if a game has run `FixedMain` itself since the fixed loop drew.
pub(crate) fn draw_if_needed(world: &mut World) {
    let is_needed = world.get_resource::<SmoothTransforms>().is_some_and(|all| all.needs_drawing);
    if is_needed && world.contains_resource::<GameStepper>() {
        draw(world);
    }
}
