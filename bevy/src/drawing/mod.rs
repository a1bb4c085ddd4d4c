//! Giving the fixed updates the simulated transforms, and every other schedule the drawn ones.

mod globals;
mod pose;
mod smooth;
mod writes;

use std::mem;

use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform};

use crate::time::{GameStepper, TickKind};
use globals::Globals;
use pose::Pose;
pub use smooth::SmoothTransform;
use smooth::{SinceDrawing, Swap};

pub(crate) type SmoothEntities = QueryState<(
    Entity,
    &'static mut SmoothTransform,
    &'static mut Transform,
    Option<&'static mut GlobalTransform>,
    Option<&'static ChildOf>,
    Has<Children>,
)>;

/// The state for swapping the transforms of all entities that have a [`SmoothTransform`].
#[derive(Resource)]
pub(crate) struct SmoothTransforms {
    entities: SmoothEntities,
    globals: Globals,
    drawn_at: ChangeTick,
    /// The kind of the latest tick, if nothing has been drawn since that tick.
    undrawn_tick: Option<TickKind>,
}

impl FromWorld for SmoothTransforms {
    /// The queries include disabled entities. Otherwise a tick that enabled an entity would see its
    /// drawn value.
    fn from_world(world: &mut World) -> Self {
        let mut filters = world.get_resource_or_init::<DefaultQueryFilters>();
        let filters = mem::replace(&mut *filters, DefaultQueryFilters::empty());
        let (entities, globals) = (world.query(), Globals::from_world(world));
        world.insert_resource(filters);
        Self { entities, globals, drawn_at: world.change_tick(), undrawn_tick: None }
    }
}

impl SmoothTransforms {
    /// Runs `swap` on each entity, and updates the `GlobalTransform`s of the entities that it
    /// moves.
    fn swap_each(
        &mut self,
        world: &mut World,
        swap: impl Fn(Mut<SmoothTransform>, &mut Mut<Transform>, Option<Entity>) -> (Swap, Pose),
    ) {
        let are_propagated = self.globals.are_propagated(world);
        // `for_each` would not be inlined, and is a fifth slower here.
        for item in self.entities.iter_mut(world) {
            let (entity, smooth, mut transform, global, child_of, has_children) = item;
            let (swap, pose) = swap(smooth, &mut transform, child_of.map(ChildOf::parent));
            match global.filter(|_| are_propagated && swap != Swap::Still) {
                // Most smooth entities have no parent and no child, and need no walk.
                Some(mut global) if swap == Swap::Moved && child_of.is_none() && !has_children => {
                    // Reading back the `Transform` that was just written would stall the processor.
                    *global = pose.transform().compute_affine().into();
                }
                Some(_) => _ = self.globals.pending.insert(entity, swap),
                None => {}
            }
        }
        self.globals.place_pending(world);
    }
}

/// Puts the simulated value back in each `Transform`, and records it as the start of the next
/// interpolation.
pub(crate) fn prepare_for_tick(world: &mut World, kind: TickKind) {
    world.try_resource_scope(|world, mut all: Mut<SmoothTransforms>| {
        let since = SinceDrawing(all.drawn_at, world.change_tick());
        all.swap_each(world, |mut smooth, transform, parent| {
            smooth.bypass_change_detection().prepare_for_tick(transform, parent, since)
        });
        all.undrawn_tick = Some(kind);
    });
}

/// Accepts each `Transform` that was written before a replayed tick as the new simulated value. A
/// rollback writes a whole snapshot, so even the parts that equal the drawn value count. Disabled
/// entities take no part in a rollback.
pub(crate) fn accept_rolled_back_transforms(world: &mut World, enabled: &mut SmoothEntities) {
    let Some(all) = world.get_resource::<SmoothTransforms>() else { return };
    let since = SinceDrawing(all.drawn_at, world.read_change_tick());
    for (_, mut smooth, transform, ..) in enabled.iter_mut(world) {
        if since.includes(transform.last_changed()) {
            smooth.accept_whole_transform();
        }
    }
}

pub(crate) fn draw(world: &mut World) {
    let Some(game) = world.get_resource::<GameStepper>() else { return };
    let (alpha, is_standing) = (game.alpha_f32(), game.is_standing_in_this_frame());
    world.try_resource_scope(|world, mut all: Mut<SmoothTransforms>| {
        let since = SinceDrawing(all.drawn_at, world.change_tick());
        // A tick that was run during a pause is drawn at its end, because no time will pass to move
        // the picture there.
        let is_single_step = all.undrawn_tick.take() == Some(TickKind::New) && is_standing;
        all.swap_each(world, |mut smooth, transform, parent| {
            let (added_at, smooth) = (smooth.added(), smooth.bypass_change_detection());
            if is_single_step {
                smooth.teleport();
            }
            smooth.draw(transform, parent, alpha, since, added_at)
        });
        all.drawn_at = world.increment_change_tick();
    });
}

/// Puts the drawn values back if the game has run `FixedMain` itself since the fixed loop.
pub(crate) fn before_post_update(world: &mut World) {
    if world.get_resource().is_some_and(|all: &SmoothTransforms| all.undrawn_tick.is_some()) {
        draw(world);
    }
}

pub(crate) fn end_frame(world: &mut World) {
    world.try_resource_scope(|world, mut it: Mut<SmoothTransforms>| it.globals.unmark(world));
}
