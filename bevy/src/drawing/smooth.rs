//! One entity's simulated and drawn `Transform`, and swapping one for the other.

use std::mem;
use std::time::Duration;

use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use steadystep::Tick;

use super::pose::{Pose, Waypoint};
use super::writes::Drawing;

/// Draws an entity's `Transform` between its last two fixed updates.
///
/// Fixed updates see the simulated `Transform`, bit for bit as without this component, and drawing
/// doesn't make it `Changed` there. Every other schedule sees the drawn one, so a camera that follows
/// the entity is smooth too. While the entity moves, its `GlobalTransform` and those of its
/// descendants are set to match, before each fixed update and before `Update`.
///
/// - A new entity stands where its first fixed update leaves it, and moves from there.
/// - A copy of the entity, made by cloning, by reflection or through a scene, goes on from the
///   simulated `Transform`.
/// - A write from outside the fixed updates takes effect at once, in the simulation too. Only what
///   it changed stops being interpolated until the next tick: one axis of the translation or scale,
///   or the rotation. To replace the whole `Transform`, as a load does, also assign
///   `SmoothTransform::default()` to this component.
/// - A write that is undone before the next fixed loop, as a camera shake is, doesn't count.
/// - A sprite that is mirrored, by a half turn or by the sign of its scale, flips at once.
/// - Children move with their parent. A change of parent counts as a [`teleport`](Self::teleport).
/// - A fixed update that is run while the game is paused is drawn at its end.
/// - After a game has run `FixedMain` itself, the `Transform` stays the simulated one until the
///   fixed loop or `PostUpdate`.
/// - Removing the component puts the simulated `Transform` back.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[component(on_insert = forget_original, on_discard = put_back)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct SmoothTransform {
    /// `None` while the `Transform` holds the simulated value itself. It is reflected, because a
    /// copy of the entity gets the drawn `Transform`.
    drawing: Option<Drawing>,
    #[reflect(ignore, clone)]
    past: Past,
}

/// What is known of the last tick. A scene doesn't hold it.
#[derive(Clone, Debug, Default)]
struct Past {
    /// The value before the last tick. `None` for a new entity.
    previous: Option<Pose>,
    /// Whose space `previous` is in.
    parent: Option<Entity>,
    /// In the order of time.
    waypoints: Vec<Waypoint>,
    has_teleported: bool,
    /// Whether the entity has been moved for a tick since it was drawn, and by nothing else.
    was_moving: bool,
    /// The simulated and the drawn value each have their own time of last change. The `Transform`
    /// has the time of the value that it holds, and this is the other.
    other_changed_at: Option<ChangeTick>,
}

/// How the `Transform` that one swap leaves compares with what the swap before it left.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Swap {
    Still,
    Moved,
    /// The picture has caught up with a simulation that has stopped.
    Settled,
}

/// The span of Bevy's change ticks from the last drawing until now.
#[derive(Clone, Copy)]
pub(super) struct SinceDrawing(pub(super) ChangeTick, pub(super) ChangeTick);

impl SinceDrawing {
    pub(super) fn includes(self, moment: ChangeTick) -> bool {
        moment.is_newer_than(self.0, self.1)
    }
}

impl SmoothTransform {
    /// Draws the entity where this fixed update leaves it, and not on the way there.
    ///
    /// Outside a fixed update it also makes a write count that set the `Transform` to the very value
    /// that was being drawn.
    pub fn teleport(&mut self) {
        self.past.waypoints.clear();
        self.past.has_teleported = true;
    }

    /// Draws the entity passing through `translation` at the game time `at`, inside the running `tick`.
    ///
    /// Without waypoints a tick is drawn as one straight line, which cuts the corner of a bounce. An
    /// entity that is new, or was [teleported](Self::teleport) earlier in the tick, stands at its first
    /// waypoint until that time. Outside a fixed update this does nothing.
    pub fn add_waypoint(&mut self, tick: Tick, at: Duration, translation: Vec3) {
        if self.drawing.is_none() {
            let into_tick = at.clamp(tick.start(), tick.end()) - tick.start();
            let alpha = into_tick.div_duration_f32(tick.end() - tick.start());
            let index = self.past.waypoints.partition_point(|it| it.alpha <= alpha);
            self.past.waypoints.insert(index, Waypoint { alpha, translation: translation.into() });
        }
    }

    /// The simulated value of the entity's `transform`, in any schedule. This is the one to save.
    #[must_use]
    pub fn simulated(&self, transform: &Transform) -> Transform {
        let simulated = self.drawing.map(|it| it.with_writes(it.simulated, Pose::of(transform)));
        simulated.map_or(*transform, Pose::transform)
    }

    pub(super) fn accept_whole_transform(&mut self) {
        if let Some(drawing) = self.drawing.take() {
            self.past.previous = Some(drawing.drawn);
        }
    }

    #[inline]
    pub(super) fn prepare_for_tick(
        &mut self,
        transform: &mut Mut<Transform>,
        parent: Option<Entity>,
        since: SinceDrawing,
    ) -> (Swap, Pose) {
        let shown = Pose::of(transform);
        self.note_write(transform, since);
        let (past, mut now) = (&mut self.past, shown);
        let mut has_moved = past.previous.is_some_and(|it| it != now);
        if let Some(it @ Drawing { simulated, drawn }) = &self.drawing {
            now = if shown == *drawn { *simulated } else { it.with_writes(*simulated, shown) };
            has_moved = now != shown;
            if has_moved {
                **transform = now.transform();
            }
            if let Some(changed_at) = past.other_changed_at.replace(transform.last_changed()) {
                transform.set_last_changed(changed_at);
            }
            self.drawing = None;
        }
        (past.previous, past.parent, past.has_teleported) = (Some(now), parent, false);
        past.waypoints.clear();
        past.was_moving |= has_moved;
        (if has_moved { Swap::Moved } else { Swap::Still }, now)
    }

    #[inline]
    pub(super) fn draw(
        &mut self,
        transform: &mut Mut<Transform>,
        parent: Option<Entity>,
        alpha: f32,
        since: SinceDrawing,
        added_at: ChangeTick,
    ) -> (Swap, Pose) {
        self.note_write(transform, since);
        let (past, now) = (&mut self.past, Pose::of(transform));
        let has_tick_moved = self.drawing.is_none() && past.previous.is_some_and(|it| it != now);
        if self.drawing.is_none() {
            past.was_moving &= !since.includes(transform.last_changed());
            match past.other_changed_at.replace(transform.last_changed()) {
                Some(drawn_at) => keep_later_change(transform, drawn_at, since.1),
                // A game has assigned a new value to this component, so what frames saw is unknown.
                None if !since.includes(added_at) => transform.set_changed(),
                None => {}
            }
        }
        if mem::replace(&mut past.parent, parent) != parent && past.previous.take().is_some() {
            past.waypoints.clear();
        }
        if mem::take(&mut past.has_teleported) {
            past.previous = None;
        }

        let mut to = self.drawing.as_ref().map_or(now, |it| it.simulated);
        let from = past.previous.get_or_insert_with(|| {
            let first = past.waypoints.first();
            Pose { translation: first.map_or(to.translation, |it| it.translation), ..to }
        });
        if let Some(drawing) = self.drawing.as_ref().filter(|it| it.drawn != now) {
            for it in &mut past.waypoints {
                let pose = Pose { translation: it.translation, ..now };
                it.translation = drawing.with_writes(pose, now).translation;
            }
            (*from, to) = (drawing.with_writes(*from, now), drawing.with_writes(to, now));
        }
        let drawn = from.towards(to, &past.waypoints, alpha);
        self.drawing = Some(Drawing { simulated: to, drawn });
        if drawn != now {
            **transform = drawn.transform();
        }
        let at_rest = if mem::take(&mut past.was_moving) { Swap::Settled } else { Swap::Still };
        (if drawn != now || has_tick_moved { Swap::Moved } else { at_rest }, drawn)
    }

    /// A game's write to the drawn value is a change to the simulated one too.
    #[inline]
    fn note_write(&mut self, transform: &Mut<Transform>, since: SinceDrawing) {
        if self.drawing.is_some() && since.includes(transform.last_changed()) {
            self.past.other_changed_at = Some(transform.last_changed());
            // A write of the drawn value changes nothing, so only a teleport shows that it was meant.
            self.drawing.take_if(|it| self.past.has_teleported && it.drawn == Pose::of(transform));
        }
    }
}

/// The drawn value changes whenever the simulated one does, so frames are shown the later time.
#[inline]
fn keep_later_change(transform: &mut Mut<Transform>, other: ChangeTick, now: ChangeTick) {
    if other.is_newer_than(transform.last_changed(), now) {
        transform.set_last_changed(other);
    }
}

/// A clone that is made in a tick has not come from where its original began that tick.
fn forget_original(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(mut smooth) = world.get_mut::<SmoothTransform>(entity)
        && smooth.drawing.is_none()
        && smooth.past.previous.is_some()
    {
        *smooth = SmoothTransform::default();
    }
}

fn put_back(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let (smooth, now) = (world.get::<SmoothTransform>(entity).cloned(), world.read_change_tick());
    if let Some((smooth, mut transform)) = smooth.zip(world.get_mut::<Transform>(entity)) {
        transform.set_if_neq(smooth.simulated(&transform));
        if let Some(other) = smooth.past.other_changed_at {
            keep_later_change(&mut transform, other, now);
        }
    }
}
