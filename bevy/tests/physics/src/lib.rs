//! Real physics engines, unchanged, reach the same world under the plug-in as without it.

#![cfg(test)]

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_steadystep::prelude::*;

const FIXED_UPDATES: usize = 150;
const BOXES: u8 = 12;

/// A box of the pile, by its number.
#[derive(Component)]
struct Piled(u8);

/// Every box's transform after each fixed update.
#[derive(Resource, Default)]
struct Worlds(Vec<Vec<Transform>>);

fn note_world(boxes: Query<(&Piled, &Transform)>, mut worlds: ResMut<Worlds>) {
    let by_number = boxes.iter().sort_by_key::<&Piled, _>(|piled| piled.0);
    worlds.0.push(by_number.map(|(_, transform)| *transform).collect());
}

/// Tilted boxes that fall on one another.
fn pile() -> impl Iterator<Item = (Piled, Transform)> {
    (0..BOXES).map(|number| {
        let (column, row) = (f32::from(number % 3), f32::from(number / 3));
        let place = Transform::from_xyz(column * 1.5 + row * 0.3, 1.5 + row * 1.5, 0.0);
        (Piled(number), place.with_rotation(Quat::from_rotation_z(f32::from(number) * 0.3)))
    })
}

fn avian(app: &mut App) {
    use avian2d::prelude::*;
    app.add_plugins(PhysicsPlugins::default());
    let world = app.world_mut();
    world.spawn((RigidBody::Static, Collider::rectangle(100.0, 1.0)));
    for piled in pile() {
        world.spawn((piled, RigidBody::Dynamic, Collider::rectangle(1.0, 1.0)));
    }
}

fn rapier(app: &mut App) {
    use bevy_rapier2d::prelude::*;
    app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule());
    let world = app.world_mut();
    world.spawn((Transform::default(), Collider::cuboid(50.0, 0.5)));
    for piled in pile() {
        world.spawn((piled, RigidBody::Dynamic, Collider::cuboid(0.5, 0.5)));
    }
}

fn plug_in(app: &mut App) {
    app.add_plugins(SteadyStepPlugin::default());
}

fn plug_in_and_draw_smoothly(app: &mut App) {
    plug_in(app.register_required_components::<Piled, SmoothTransform>());
}

fn play(
    engine: fn(&mut App),
    timing: fn(&mut App),
    hz: f64,
    frames: &[u64],
) -> Vec<Vec<Transform>> {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin)).insert_resource(Time::<Fixed>::from_hz(hz));
    timing(&mut app);
    engine(&mut app);
    app.init_resource::<Worlds>().add_systems(FixedLast, note_world).finish();
    for &millis in frames.iter().cycle() {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis)));
        app.update();
        if let Some(worlds) = app.world().resource::<Worlds>().0.get(..FIXED_UPDATES) {
            return worlds.to_vec();
        }
    }
    Vec::new()
}

fn assert_same_worlds(engine: fn(&mut App), timing: fn(&mut App)) {
    for hz in [60.0, 64.0] {
        let without = play(engine, |_| {}, hz, &[16]);
        let heights = || without[FIXED_UPDATES - 1].iter().map(|it| it.translation.y);
        assert!(heights().all(|y| (0.9..5.0).contains(&y)), "the boxes fall, and land");
        assert!(heights().any(|y| y > 1.5), "some land on others");

        let with = play(engine, timing, hz, &[7, 16, 3, 45, 17, 1, 90]);
        for (number, (with, without)) in with.iter().zip(&without).enumerate() {
            assert_eq!(with, without, "fixed update {number} at {hz} Hz");
        }
    }
}

#[test]
fn avian_reaches_the_same_world() {
    assert_same_worlds(avian, plug_in);
}

#[test]
fn avian_reaches_the_same_world_when_drawn_smoothly() {
    assert_same_worlds(avian, plug_in_and_draw_smoothly);
}

#[test]
fn rapier_reaches_the_same_world() {
    assert_same_worlds(rapier, plug_in);
}

#[test]
fn rapier_reaches_the_same_world_when_drawn_smoothly() {
    assert_same_worlds(rapier, plug_in_and_draw_smoothly);
}
