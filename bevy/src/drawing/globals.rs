//! Keeping each `GlobalTransform` in step with the `Transform`s that a tick or a frame is given.
//!
//! Bevy propagates transforms once a frame, from the drawn values. A tick would then see where the
//! last frame happened to draw an entity, or where it was several ticks ago. Bevy's own systems
//! can't be run again instead, as they would mark as changed what only the drawing has moved.

use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::{SystemChangeTick, SystemParam, SystemState};
use bevy_transform::components::{GlobalTransform, Transform};
use bevy_transform::systems::StaticTransformOptimizations;

use super::smooth::SmoothTransform;

/// Propagates the transforms that have changed since its last run.
#[derive(Default)]
pub(super) struct Propagation {
    /// Made at the first run, by when a game has said which components disable an entity.
    state: Option<SystemState<Nodes<'static, 'static>>>,
    /// Entities to be brought up to date, with all their descendants.
    pending: EntityHashSet,
    /// The entities without smoothing that `propagate_all` has moved. `PostUpdate` marks those as
    /// changed again, which the next tick is not to see.
    moved_early: EntityHashSet,
    /// Spare storage for a walk down a tree.
    stack: Vec<(Entity, Option<Parent>)>,
}

#[derive(SystemParam)]
struct Nodes<'w, 's> {
    queries: ParamSet<'w, 's, (Query<'w, 's, Node>, SmoothInTrees<'w, 's>, SmoothAlone<'w, 's>)>,
    orphans: RemovedComponents<'w, 's, ChildOf>,
    ticks: SystemChangeTick,
}

type SmoothInTrees<'w, 's> =
    Query<'w, 's, Node, (With<SmoothTransform>, Or<(With<ChildOf>, With<Children>)>)>;

/// Most smooth entities have no parent and no child, and a query of their own is twice as quick.
type SmoothAlone<'w, 's> = Query<
    'w,
    's,
    (Ref<'static, Transform>, &'static mut GlobalTransform),
    (With<SmoothTransform>, Without<ChildOf>, Without<Children>),
>;

#[derive(QueryData)]
#[query_data(mutable)]
struct Node {
    entity: Entity,
    transform: Ref<'static, Transform>,
    global: &'static mut GlobalTransform,
    child_of: Option<Ref<'static, ChildOf>>,
    children: Option<&'static Children>,
    is_smooth: Has<SmoothTransform>,
}

/// What an entity's children are placed by.
#[derive(Clone, Copy)]
struct Parent {
    global: GlobalTransform,
    has_moved: bool,
}

impl Propagation {
    /// For when `PostUpdate` has dealt with every entity that has no [`SmoothTransform`].
    pub(super) fn propagate_smooth(&mut self, world: &mut World) {
        let Some(mut nodes) = nodes(&mut self.state, world) else { return };
        let last_run = nodes.ticks.last_run();
        nodes.orphans.clear();
        self.pending.extend(self.moved_early.drain());
        nodes.queries.p1().iter_mut().for_each(|node| {
            if node.transform.is_changed() || node.global.is_changed() {
                self.pending.insert(node.entity);
            }
        });
        nodes.queries.p2().iter_mut().for_each(|(transform, mut global)| {
            let has_moved = transform.is_changed();
            if has_moved || global.is_changed() {
                place(&mut global, transform.compute_affine().into(), has_moved, last_run);
            }
        });
        update_trees(&mut nodes.queries.p0(), &mut self.pending, &mut self.stack, last_run);
    }

    /// For a tick that follows another with no `PostUpdate` between them.
    pub(super) fn propagate_all(&mut self, world: &mut World) {
        let Some(mut nodes) = nodes(&mut self.state, world) else { return };
        let last_run = nodes.ticks.last_run();
        self.pending.extend(nodes.orphans.read());
        nodes.queries.p0().iter_mut().for_each(|node| {
            if has_moved(&node.transform, &node.child_of) {
                if !node.is_smooth {
                    self.moved_early.insert(node.entity);
                }
                node.update_or_put_off(&mut self.pending, last_run);
            }
        });
        update_trees(&mut nodes.queries.p0(), &mut self.pending, &mut self.stack, last_run);
    }
}

/// Gives `None` in an app that propagates no transforms, which has no `TransformPlugin`.
fn nodes<'w, 's>(
    state: &'s mut Option<SystemState<Nodes<'static, 'static>>>,
    world: &'w mut World,
) -> Option<Nodes<'w, 's>> {
    world.get_resource::<StaticTransformOptimizations>()?;
    state.get_or_insert_with(|| SystemState::new(world)).get_mut(world).ok()
}

fn has_moved(transform: &Ref<Transform>, child_of: &Option<Ref<ChildOf>>) -> bool {
    transform.is_changed() || child_of.as_ref().is_some_and(Ref::is_changed)
}

impl NodeItem<'_, '_> {
    #[inline]
    fn update_or_put_off(mut self, pending: &mut EntityHashSet, last_run: ChangeTick) {
        if self.child_of.is_none() && self.children.is_none() {
            self.update(None, last_run);
        } else {
            pending.insert(self.entity);
        }
    }

    #[inline]
    fn update(&mut self, parent: Option<Parent>, last_run: ChangeTick) -> Parent {
        let local = *self.transform;
        let global = parent.map_or_else(|| local.into(), |it| it.global.mul_transform(local));
        let has_moved =
            has_moved(&self.transform, &self.child_of) || parent.is_some_and(|it| it.has_moved);
        Parent { global, has_moved: place(&mut self.global, global, has_moved, last_run) }
    }
}

/// Gives whether the entity has moved since `last_run`. If it hasn't, it is no longer marked as
/// changed since then.
#[inline]
fn place(
    global: &mut Mut<GlobalTransform>,
    value: GlobalTransform,
    has_moved: bool,
    last_run: ChangeTick,
) -> bool {
    let has_moved = has_moved || **global != value;
    if has_moved {
        **global = value;
    } else if global.is_changed() {
        global.set_last_changed(last_run);
    }
    has_moved
}

fn update_trees(
    nodes: &mut Query<Node>,
    pending: &mut EntityHashSet,
    stack: &mut Vec<(Entity, Option<Parent>)>,
    last_run: ChangeTick,
) {
    stack.extend(pending.iter().filter_map(|&entity| start_of_walk(nodes, pending, entity)));
    pending.clear();
    while let Some((entity, parent)) = stack.pop() {
        let Ok(mut node) = nodes.get_mut(entity) else { continue };
        let parent = Some(node.update(parent, last_run));
        stack.extend(node.children.into_iter().flatten().map(|&child| (child, parent)));
    }
}

/// Gives `None` if the walk from an ancestor will reach `entity`, or if no walk of Bevy's would.
fn start_of_walk(
    nodes: &Query<Node>,
    pending: &EntityHashSet,
    entity: Entity,
) -> Option<(Entity, Option<Parent>)> {
    let (mut node, mut parent) = (nodes.get(entity).ok()?, None);
    while let Some(ancestor) = node.child_of.as_deref().map(ChildOf::parent) {
        node = nodes.get(ancestor).ok().filter(|_| !pending.contains(&ancestor))?;
        let parent = parent.get_or_insert(Parent { global: *node.global, has_moved: false });
        parent.has_moved |= has_moved(&node.transform, &node.child_of);
    }
    Some((entity, parent))
}
