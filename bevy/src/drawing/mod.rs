//! Giving the fixed updates the simulated transforms, and every other schedule the drawn ones.

mod blending;
mod globals;
mod smooth;
mod writes;

use std::mem;

use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use crate::time::{GameStepper, TickKind};
use globals::Propagation;
use smooth::SinceDrawing;
pub use smooth::SmoothTransform;

pub(crate) type SmoothEntities =
    QueryState<(&'static mut Transform, &'static mut SmoothTransform, Option<&'static ChildOf>)>;

/// Every entity that has a [`SmoothTransform`].
#[derive(Resource)]
pub(crate) struct SmoothTransforms {
    entities: SmoothEntities,
    drawn_at: ChangeTick,
    /// The latest tick, if it has left the simulated values in place.
    undrawn_tick: Option<TickKind>,
    has_ticked_since_post_update: bool,
    for_ticks: Propagation,
    for_frames: Propagation,
}

impl FromWorld for SmoothTransforms {
    /// Disabled entities are included, or a tick that enabled one would see its drawn value.
    fn from_world(world: &mut World) -> Self {
        let mut filters = world.get_resource_or_init::<DefaultQueryFilters>();
        let filters = mem::replace(&mut *filters, DefaultQueryFilters::empty());
        let entities = world.query();
        world.insert_resource(filters);
        Self {
            entities,
            drawn_at: world.change_tick(),
            undrawn_tick: None,
            has_ticked_since_post_update: false,
            for_ticks: Propagation::default(),
            for_frames: Propagation::default(),
        }
    }
}

/// Puts each simulated value back, and notes it as the value to draw from.
pub(crate) fn prepare_for_tick(world: &mut World, kind: TickKind) {
    world.try_resource_scope(|world, all: Mut<SmoothTransforms>| {
        let all = all.into_inner();
        let since = SinceDrawing(all.drawn_at, world.change_tick());
        all.entities.iter_mut(world).for_each(|(transform, smooth, child_of)| {
            smooth.into_inner().prepare_for_tick(transform, child_of, since);
        });
        all.undrawn_tick = Some(kind);
        if mem::replace(&mut all.has_ticked_since_post_update, true) {
            all.for_ticks.propagate_all(world);
        } else {
            all.for_ticks.propagate_smooth(world);
        }
    });
}

/// A `Transform` that was written before a replay is a whole snapshot, even if some of it equals
/// what was being drawn. A disabled entity takes no part in the rollback.
pub(crate) fn accept_rolled_back_transforms(world: &mut World, enabled: &mut SmoothEntities) {
    let Some(all) = world.get_resource::<SmoothTransforms>() else { return };
    let since = SinceDrawing(all.drawn_at, world.read_change_tick());
    for (transform, mut smooth, _) in enabled.iter_mut(world) {
        if since.was_written(&transform) {
            smooth.accept_whole_transform();
        }
    }
}

pub(crate) fn draw(world: &mut World) {
    let Some(game) = world.get_resource::<GameStepper>() else { return };
    let (alpha, is_standing) = (game.alpha_f32(), game.is_standing_in_this_frame());
    world.try_resource_scope(|world, all: Mut<SmoothTransforms>| {
        let all = all.into_inner();
        let since = SinceDrawing(all.drawn_at, world.change_tick());
        // No time will pass to carry the picture to the end of a tick that was stepped by hand.
        let is_single_step = all.undrawn_tick.take() == Some(TickKind::New) && is_standing;
        all.entities.iter_mut(world).for_each(|(transform, smooth, child_of)| {
            let smooth = smooth.into_inner();
            if is_single_step {
                smooth.skip_to_end();
            }
            smooth.draw(transform, child_of, alpha, since);
        });
        all.drawn_at = world.increment_change_tick();
        all.for_frames.propagate_smooth(world);
    });
}

/// Draws if a game has run `FixedMain` itself since the fixed loop drew.
pub(crate) fn before_post_update(world: &mut World) {
    let Some(mut all) = world.get_resource_mut::<SmoothTransforms>() else { return };
    all.has_ticked_since_post_update = false;
    if all.undrawn_tick.is_some() {
        draw(world);
    }
}
