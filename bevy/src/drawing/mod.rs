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

/// Every entity that has a [`SmoothTransform`].
#[derive(Resource)]
pub(crate) struct SmoothTransforms {
    entities: SmoothEntities,
    globals: Globals,
    drawn_at: ChangeTick,
    /// The latest tick, if it has left the simulated values in place.
    undrawn_tick: Option<TickKind>,
}

impl FromWorld for SmoothTransforms {
    /// Disabled entities are included, or a tick that enabled one would see its drawn value.
    fn from_world(world: &mut World) -> Self {
        let mut filters = world.get_resource_or_init::<DefaultQueryFilters>();
        let filters = mem::replace(&mut *filters, DefaultQueryFilters::empty());
        let (entities, globals) = (world.query(), Globals::from_world(world));
        world.insert_resource(filters);
        Self { entities, globals, drawn_at: world.change_tick(), undrawn_tick: None }
    }
}

impl SmoothTransforms {
    /// Runs `swap` on each entity, and brings the `GlobalTransform`s along with what it moves.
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

/// Puts each simulated value back, and notes it as the value to draw from.
pub(crate) fn prepare_for_tick(world: &mut World, kind: TickKind) {
    world.try_resource_scope(|world, mut all: Mut<SmoothTransforms>| {
        let since = SinceDrawing(all.drawn_at, world.change_tick());
        all.swap_each(world, |mut smooth, transform, parent| {
            smooth.bypass_change_detection().prepare_for_tick(transform, parent, since)
        });
        all.undrawn_tick = Some(kind);
    });
}

/// A `Transform` that was written before a replay is a whole snapshot, even if some of it equals
/// what was being drawn. A disabled entity takes no part in the rollback.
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
        // No time will pass to carry the picture to the end of a tick that was stepped by hand.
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

/// Draws if a game has run `FixedMain` itself since the fixed loop drew.
pub(crate) fn before_post_update(world: &mut World) {
    if world.get_resource().is_some_and(|all: &SmoothTransforms| all.undrawn_tick.is_some()) {
        draw(world);
    }
}

pub(crate) fn end_frame(world: &mut World) {
    world.try_resource_scope(|world, mut it: Mut<SmoothTransforms>| it.globals.unmark(world));
}
