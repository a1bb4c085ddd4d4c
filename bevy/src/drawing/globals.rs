//! Updates the `GlobalTransform`s of a moving smooth entity and its descendants.
//!
//! Bevy propagates transforms once a frame, from the drawn values. Without this module, a tick
//! would see the entity where the last frame drew it. Bevy writes all of these values again in
//! `PostUpdate`, so a game that edits a `GlobalTransform` after that still decides what is drawn.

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
    /// The entities whose `GlobalTransform` must be updated, along with those of their descendants.
    pub(super) pending: EntityHashMap<Swap>,
    /// The entities that have come to rest in this frame, each with its value and the time at which
    /// that value last changed.
    settled: Vec<(Entity, GlobalTransform, ChangeTick)>,
    /// Reused storage for walking down a tree. Each entity is stored with its parent's
    /// `GlobalTransform`.
    stack: Vec<(Entity, Option<GlobalTransform>, Swap)>,
    is_propagated: bool,
}

impl Globals {
    /// Whether the app has the systems of `TransformPlugin`. If it doesn't, the plug-in leaves
    /// every `GlobalTransform` alone.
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
            // Skip an entity if the walk from one of its ancestors will reach it, or if Bevy's own
            // propagation would not reach it.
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

    /// Removes a needless `Changed` mark from the entities that have just come to rest.
    ///
    /// The drawn value stops moving a tick after the simulated value does. Bevy then writes a
    /// `GlobalTransform` that ticks and frames have seen already, which should not count as another
    /// change.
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
