//! `SmoothTransform`, and the walker that its tests share.

mod between_ticks;
mod change_detection;
mod copies;
mod global_transforms;
mod shaking;
mod single_steps;
mod waypoints;

use bevy::prelude::*;
use bevy_steadystep::prelude::*;

use crate::common::*;

#[derive(Component, Clone)]
struct Walker;

/// A game in which a walker goes 10 along x each tick, so that x is the time in milliseconds. It
/// has played 25 ms, so the walker is at 20 and is drawn at 15.
fn walking() -> (App, Entity) {
    let mut app = game();
    app.add_systems(FixedUpdate, |mut walkers: Query<&mut Transform, With<Walker>>| {
        walkers.iter_mut().for_each(|mut walker| walker.translation.x += 10.0);
    });
    let walker = app.world_mut().spawn((Walker, SmoothTransform::default())).id();
    app.frame(ms(25));
    (app, walker)
}

fn transform(app: &mut App, entity: Entity) -> Mut<'_, Transform> {
    app.world_mut().get_mut(entity).unwrap()
}

/// Where `entity` is drawn after each of some frames.
fn xs<const N: usize>(app: &mut App, entity: Entity, frames: [u64; N]) -> [f32; N] {
    frames.map(|millis| {
        app.frame(ms(millis));
        (transform(app, entity).translation.x * 1e3).round() / 1e3
    })
}

/// Notes the walker's x as each fixed update begins.
fn note_starts(app: &mut App) {
    app.note(FixedFirst, |it: Single<&Transform, With<Walker>>| it.translation.x);
}
