//! Moving the `GlobalTransform`s of a smooth entity and its descendants as the entity moves.
//!
//! Bevy propagates transforms once a frame, from the drawn values, so a tick would see where the
//! last frame drew the entity. Nothing is written here that Bevy won't write again in `PostUpdate`,
//! so a game that edits a `GlobalTransform` after Bevy has the last word, as in plain Bevy.

use bevy_app::PostUpdate;
use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use bevy_transform::systems::propagate_parent_transforms;

use super::smooth::Swap;

type Node = (
    &'static Transform,
    &'static mut GlobalTransform,
    Option<&'static ChildOf>,
    Option<&'static Children>,
);

#[derive(FromWorld)]
pub(super) struct Globals {
    nodes: QueryState<Node>,
    /// The entities that are to be placed, each with all of its descendants.
    pub(super) pending: EntityHashMap<Swap>,
    /// What has come to rest in this frame: its value, and when it got that value.
    settled: Vec<(Entity, GlobalTransform, ChangeTick)>,
    /// Spare storage for a walk down a tree. Each entity comes with its parent's place.
    stack: Vec<(Entity, Option<GlobalTransform>, Swap)>,
    is_propagated: bool,
}

impl Globals {
    /// Whether the app has `TransformPlugin`'s systems. If not, every `GlobalTransform` is the game's.
    pub(super) fn are_propagated(&mut self, world: &World) -> bool {
        if !self.is_propagated {
            let schedule = world.get_resource().and_then(|all: &Schedules| all.get(PostUpdate));
            let bevys = propagate_parent_transforms.into_system_set();
            self.is_propagated = schedule.is_some_and(|it| it.graph().system_sets.contains(bevys));
        }
        self.is_propagated
    }

    pub(super) fn place_pending(&mut self, world: &mut World) {
        let mut nodes = self.nodes.query_mut(world);
        self.stack.extend(self.pending.iter().filter_map(|(&entity, &swap)| {
            // An entity is left out if the walk from an ancestor will reach it, or if Bevy's won't.
            let (mut node, mut parent) = (nodes.get(entity).ok()?, None);
            while let (_, _, Some(&ChildOf(ancestor)), _) = node {
                node =
                    nodes.get(ancestor).ok().filter(|_| !self.pending.contains_key(&ancestor))?;
                parent.get_or_insert(*node.1);
            }
            Some((entity, parent, swap))
        }));
        self.pending.clear();
        while let Some((entity, parent, swap)) = self.stack.pop() {
            let Ok((&local, mut global, _, children)) = nodes.get_mut(entity) else { continue };
            global.set_if_neq(parent.map_or_else(|| local.into(), |it| it.mul_transform(local)));
            if swap == Swap::Settled {
                self.settled.push((entity, *global, global.last_changed()));
            }
            self.stack.extend(children.into_iter().flatten().map(|&it| (it, Some(*global), swap)));
        }
    }

    /// The picture comes to rest a tick after the simulation, and Bevy then writes the value that
    /// ticks and frames have seen already. That is not to count as another change.
    pub(super) fn unmark(&mut self, world: &mut World) {
        for (entity, value, changed_at) in self.settled.drain(..) {
            if let Some(mut global) = world.get_mut::<GlobalTransform>(entity)
                && *global == value
            {
                global.set_last_changed(changed_at);
            }
        }
    }
}
