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

/// Makes an entity move smoothly on screen, by drawing it between its positions after the last two
/// fixed updates.
///
/// Add this component, and keep moving the entity's `Transform` in `FixedUpdate`.
/// [Drawing](crate#drawing) has examples.
///
/// The `Transform` then has two values. Fixed updates see the *simulated* value, which is exactly
/// what it would be without this component, and drawing doesn't mark it as `Changed` for them.
/// Every other schedule sees the *drawn* value, so a camera that follows the entity is smooth too.
/// While the entity moves, the plug-in also updates its `GlobalTransform`, and those of its
/// descendants, before each fixed update and before `Update`.
///
/// # Writing to the `Transform` outside a fixed update
///
/// Such a write takes effect at once, and changes the simulated value too. It replaces only the
/// parts that you changed: the rotation, or single axes of the translation or scale. Those parts
/// aren't interpolated again until the next tick, and the others stay smooth. To replace the whole
/// `Transform`, as when loading a save, also assign `SmoothTransform::default()` to this component.
///
/// If you undo a write before the next frame's fixed updates, as a camera shake does, the simulated
/// value is not affected.
///
/// # Special cases
///
/// - A new entity is drawn where its first fixed update leaves it, and moves on from there.
/// - A copy of the entity, made by cloning, by reflection or through a scene, continues from the
///   simulated value.
/// - A sprite that you mirror, by a half turn or by the sign of its scale, flips at once.
/// - Children move with their parent. A change of parent counts as a [`teleport`](Self::teleport).
/// - If you run a single fixed update while the game is paused, the entity is drawn where that
///   update leaves it.
/// - After you run `FixedMain` yourself, the `Transform` holds the simulated value until the fixed
///   loop or `PostUpdate` runs.
/// - Removing this component puts the simulated value back in the `Transform`.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[component(on_insert = forget_original, on_discard = put_back)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct SmoothTransform {
    /// This is `None` while the `Transform` holds the simulated value. The field is reflected
    /// because a copy of the entity gets the drawn `Transform`, and needs the simulated value too.
    drawing: Option<Drawing>,
    #[reflect(ignore, clone)]
    past: Past,
}

/// What the plug-in remembers about the last tick. Scenes don't store this.
#[derive(Clone, Debug, Default)]
struct Past {
    /// The simulated value before the last tick, or `None` for a new entity.
    previous: Option<Pose>,
    /// The parent that `previous` is relative to.
    parent: Option<Entity>,
    /// The last tick's waypoints, earliest first.
    waypoints: Vec<Waypoint>,
    has_teleported: bool,
    /// Whether the plug-in has moved the entity for a tick since it was last drawn, and the game
    /// has not moved it since.
    was_moving: bool,
    /// The simulated value and the drawn value each have their own time of last change. The
    /// `Transform` carries the time for the value that it holds, and this field keeps the other
    /// time.
    other_changed_at: Option<ChangeTick>,
}

/// Whether the `Transform` has moved since the previous swap between its simulated and drawn
/// values.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Swap {
    Still,
    Moved,
    /// The entity has stopped, and its drawn value has just caught up with its simulated value.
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
    /// Draws the entity at the place where this fixed update leaves it, without showing it on the
    /// way there. Call this when the entity jumps, as in a respawn.
    ///
    /// You can also call this outside a fixed update, after writing to the `Transform`. The write
    /// then counts even if it equals the drawn value, which the plug-in could not otherwise detect.
    pub fn teleport(&mut self) {
        self.past.waypoints.clear();
        self.past.has_teleported = true;
    }

    /// Draws the entity passing through `translation` at the game time `at`, which is inside the
    /// running `tick`.
    ///
    /// Without waypoints, a tick's movement is drawn as one straight line, so a ball that bounces
    /// is never seen touching the wall. Add a waypoint at each bounce, as [the
    /// breakout](crate#a-breakout) does.
    ///
    /// An entity that is new, or was [teleported](Self::teleport) earlier in the tick, is drawn at
    /// its first waypoint until the time of that waypoint. Outside a fixed update, this method does
    /// nothing.
    pub fn add_waypoint(&mut self, tick: Tick, at: Duration, translation: Vec3) {
        if self.drawing.is_none() {
            let into_tick = at.clamp(tick.start(), tick.end()) - tick.start();
            let alpha = into_tick.div_duration_f32(tick.end() - tick.start());
            let index = self.past.waypoints.partition_point(|it| it.alpha <= alpha);
            self.past.waypoints.insert(index, Waypoint { alpha, translation: translation.into() });
        }
    }

    /// Returns the simulated value of the entity's `transform`, in any schedule. Store this value
    /// when you save the game.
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
                // The game has replaced this component, so the last drawn value is unknown. Report
                // a change, in case there was one.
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

    /// If the game has written to the drawn value, marks the simulated value as changed too.
    #[inline]
    fn note_write(&mut self, transform: &Mut<Transform>, since: SinceDrawing) {
        if self.drawing.is_some() && since.includes(transform.last_changed()) {
            self.past.other_changed_at = Some(transform.last_changed());
            // Writing the drawn value again changes nothing, so such a write counts only with a
            // teleport.
            self.drawing.take_if(|it| self.past.has_teleported && it.drawn == Pose::of(transform));
        }
    }
}

/// Gives the `Transform` the later of its two times of change, because the drawn value changes
/// whenever the simulated value does.
#[inline]
fn keep_later_change(transform: &mut Mut<Transform>, other: ChangeTick, now: ChangeTick) {
    if other.is_newer_than(transform.last_changed(), now) {
        transform.set_last_changed(other);
    }
}

/// Resets a component that was cloned during a tick. Otherwise the clone would be drawn moving from
/// where the original began that tick.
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
