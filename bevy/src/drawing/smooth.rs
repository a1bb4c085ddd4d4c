//! One entity's simulated and drawn `Transform`, and swapping one for the other.

use std::mem;

use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

use super::blending::{flipped_like, slide, turn};
use super::writes::{Drawing, are_equal};

/// Draws an entity's `Transform` between its last two fixed updates.
///
/// Fixed updates see the simulated `Transform` and `GlobalTransform`, bit for bit as without this
/// component, and drawing doesn't make them `Changed` there. Every other schedule sees the drawn
/// ones, so a camera that follows the entity is smooth too.
///
/// - A new entity stands where its first fixed update leaves it, and moves from there.
/// - A copy of the entity, made by cloning, by reflection or through a scene, goes on from the
///   simulated `Transform`.
/// - A write from outside the fixed updates takes effect at once, in the simulation too. Only what
///   it changed stops being interpolated until the next tick: one axis of the translation or scale,
///   or the rotation. To replace the whole `Transform`, as a load does, also assign
///   `SmoothTransform::default()` to this component.
/// - A write that is undone before the next fixed loop, as a camera shake is, doesn't count.
/// - An axis of the scale that changes its sign flips at once, as a mirrored sprite should.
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
    /// The value before the last tick. `None` for a new entity, and after a teleport.
    #[reflect(ignore, clone)]
    previous: Option<Transform>,
    /// Whose space `previous` is in.
    #[reflect(ignore, clone)]
    parent: Option<Entity>,
    #[reflect(ignore, clone)]
    has_teleported: bool,
    /// The simulated and the drawn value each have their own time of last change. The `Transform`
    /// has the time of the value that it holds, and this is the other.
    #[reflect(ignore, clone)]
    other_changed_at: Option<ChangeTick>,
}

/// The span of Bevy's change ticks from the last drawing until now.
#[derive(Clone, Copy)]
pub(super) struct SinceDrawing(pub(super) ChangeTick, pub(super) ChangeTick);

impl SinceDrawing {
    pub(super) fn was_written(self, transform: &Mut<Transform>) -> bool {
        transform.last_changed().is_newer_than(self.0, self.now())
    }

    fn now(self) -> ChangeTick {
        self.1
    }
}

impl SmoothTransform {
    /// Draws the entity where this fixed update leaves it, and not on the way there.
    ///
    /// Outside a fixed update it also makes a write count that set the `Transform` to the very value
    /// that was being drawn.
    pub fn teleport(&mut self) {
        self.skip_to_end();
        self.has_teleported = true;
    }

    /// The simulated value of the entity's `transform`, in any schedule. This is the one to save.
    #[must_use]
    pub fn simulated(&self, transform: &Transform) -> Transform {
        self.drawing.as_ref().map_or(*transform, |it| it.with_writes(it.simulated, transform))
    }

    pub(super) fn skip_to_end(&mut self) {
        self.previous = None;
    }

    pub(super) fn accept_whole_transform(&mut self) {
        self.drawing = None;
    }

    #[inline]
    pub(super) fn prepare_for_tick(
        &mut self,
        mut transform: Mut<Transform>,
        child_of: Option<&ChildOf>,
        since: SinceDrawing,
    ) {
        self.note_write(&transform, since);
        if let Some(drawing) = self.drawing.take() {
            transform.set_if_neq(drawing.with_writes(drawing.simulated, &transform));
            if let Some(changed_at) = self.other_changed_at.replace(transform.last_changed()) {
                transform.set_last_changed(changed_at);
            }
        }
        (self.previous, self.parent) = (Some(*transform), child_of.map(ChildOf::parent));
    }

    #[inline]
    pub(super) fn draw(
        &mut self,
        mut transform: Mut<Transform>,
        child_of: Option<&ChildOf>,
        alpha: f32,
        since: SinceDrawing,
    ) {
        self.note_write(&transform, since);
        if self.parent != child_of.map(ChildOf::parent) {
            self.skip_to_end();
        }
        // The drawn value changes whenever the simulated one does, so it gets the later time.
        if self.drawing.is_none()
            && let Some(changed_at) = self.other_changed_at.replace(transform.last_changed())
            && changed_at.is_newer_than(transform.last_changed(), since.now())
        {
            transform.set_last_changed(changed_at);
        }

        let now = *transform;
        let drawing = self.drawing.get_or_insert(Drawing { simulated: now, drawn: now });
        let previous = self.previous.get_or_insert(drawing.simulated);
        if !are_equal(&drawing.drawn, &now) {
            *previous = drawing.with_writes(*previous, &now);
            drawing.simulated = drawing.with_writes(drawing.simulated, &now);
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

    /// A game's write to the drawn value is a change to the simulated one too.
    #[inline]
    fn note_write(&mut self, transform: &Mut<Transform>, since: SinceDrawing) {
        let has_teleported = mem::take(&mut self.has_teleported);
        if self.drawing.is_some() && since.was_written(transform) {
            self.other_changed_at = Some(transform.last_changed());
            // A write of the drawn value changes nothing, so only a teleport shows that it was meant.
            self.drawing.take_if(|drawing| has_teleported && drawing.drawn == **transform);
        }
    }
}

/// A clone that is made in a tick has not come from where its original began that tick.
fn forget_original(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(mut smooth) = world.get_mut::<SmoothTransform>(entity)
        && smooth.drawing.is_none()
    {
        *smooth = SmoothTransform::default();
    }
}

fn put_back(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let smooth = world.get::<SmoothTransform>(entity).cloned();
    if let Some((smooth, mut transform)) = smooth.zip(world.get_mut::<Transform>(entity)) {
        transform.set_if_neq(smooth.simulated(&transform));
    }
}
