//! Two apps, with and without the plug-in, make the same seeded edits to random trees of entities.
//! They must agree on every `Transform` and `GlobalTransform`, and on what `Changed` reports.

use std::collections::HashMap;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_steadystep::prelude::*;
use fastrand::Rng;

use crate::common::*;

/// What the game's smooth entities do.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Smooth {
    DoNotExist,
    Rest,
    /// Only ticks make edits, and no frame has two ticks.
    MoveInTicks,
    /// No edit reads a value that drawing changes, so both apps end in the same place.
    MoveAndStop,
}

#[derive(Resource)]
struct Script {
    smooth: Smooth,
    random: Rng,
    /// Oldest first. A parent is always older than its children.
    entities: Vec<Entity>,
    has_stopped: bool,
}

/// Bevy may mark this entity's `GlobalTransform` for a move that only the picture has made. It marks a
/// whole tree for a change to any part, and an entity that loses its smoothing once more.
#[derive(Component, Clone, Default)]
struct MayBeMarkedAgain;

/// Without the plug-in, `SmoothTransform` is a component that does nothing.
fn edit(world: &mut World, script: &mut Script, is_in_tick: bool) {
    let Script { smooth, random, entities, .. } = script;
    let place = Transform::from_xyz(random.f32() * 100.0, random.f32(), 0.0)
        .with_rotation(Quat::from_rotation_z(random.f32()))
        .with_scale(Vec3::splat(0.5 + random.f32()));
    let index = random.usize(..entities.len().max(1));
    let (action, Some(&chosen)) = (random.u32(..32), entities.get(index)) else {
        return entities.push(world.spawn(place).id());
    };
    let older = entities[random.usize(..index.max(1))];
    let mut entity = world.entity_mut(chosen);
    let is_smooth = entity.contains::<SmoothTransform>();
    let may_move = !is_smooth || *smooth != Smooth::Rest;
    let may_read_global = may_move && *smooth != Smooth::MoveAndStop;
    let may_smooth = *smooth != Smooth::DoNotExist;
    let is_at_rest = matches!(smooth, Smooth::DoNotExist | Smooth::Rest);
    match action {
        0 => entities.push(entity.clone_and_spawn()),
        1 if may_move && is_in_tick => {
            let clone = entity.clone_and_spawn();
            entities.push(world.entity_mut(clone).insert(place).id());
        }
        2 if index > 0 && may_read_global => _ = entity.set_parent_in_place(older),
        3 | 4 if index > 0 => _ = entity.insert(ChildOf(older)),
        5 if may_read_global => _ = entity.remove_parent_in_place(),
        6 => _ = entity.remove::<ChildOf>(),
        7 => entity.despawn(),
        8 if may_smooth => entities.push(world.spawn((place, SmoothTransform::default())).id()),
        8 | 9 => entities.push(world.spawn(place).id()),
        10 | 11 if may_smooth && !is_at_rest => {
            entity.insert((SmoothTransform::default(), MayBeMarkedAgain));
        }
        12 => _ = entity.remove::<SmoothTransform>().insert(MayBeMarkedAgain),
        13 if is_smooth && is_in_tick && may_move => {
            *entity.insert(MayBeMarkedAgain).get_mut().unwrap() = SmoothTransform::default();
        }
        14 if is_smooth => entity.get_mut::<SmoothTransform>().unwrap().teleport(),
        15 if is_at_rest => *entity.get_mut().unwrap() = GlobalTransform::from(place),
        16 if may_move => *entity.get_mut().unwrap() = place.with_scale(place.scale * 1.1),
        17..21 if may_move && is_in_tick => {
            entity.get_mut::<Transform>().unwrap().translation += place.translation;
        }
        21 if may_move && is_in_tick => entity.get_mut::<Transform>().unwrap().rotate_z(0.3),
        _ => {}
    }
    entities.retain(|&entity| world.get_entity(entity).is_ok());
}

fn edit_in(app: &mut App, schedule: impl ScheduleLabel, is_in_tick: bool) {
    let edits = move |world: &mut World| {
        world.resource_scope(|world, mut script: Mut<Script>| {
            let count = if script.has_stopped { 0 } else { 1 + 2 * u32::from(is_in_tick) };
            (0..count).for_each(|_| edit(world, &mut script, is_in_tick));
        });
    };
    app.add_systems(schedule, edits.after(TransformSystems::Propagate));
}

#[derive(Debug, PartialEq)]
struct Body {
    transform: Transform,
    global: GlobalTransform,
    is_changed: Option<(bool, bool)>,
    /// What a system knows that reads only the values that `Changed` reports.
    mirror: (Transform, GlobalTransform),
}

type Bodies<'w, 's> =
    Query<'w, 's, (Ref<'static, Transform>, Ref<'static, GlobalTransform>, Has<MayBeMarkedAgain>)>;

fn look(
    script: Res<Script>,
    bodies: Bodies,
    mut mirrors: Local<HashMap<Entity, (Transform, GlobalTransform)>>,
) -> Vec<Body> {
    let look_at = |&entity: &Entity| {
        let (transform, global, may_be_marked_again) = bodies.get(entity).unwrap();
        let mirror = mirrors.entry(entity).or_default();
        if transform.is_changed() {
            mirror.0 = *transform;
        }
        if global.is_changed() {
            mirror.1 = *global;
        }
        let is_exact = script.smooth != Smooth::MoveInTicks || !may_be_marked_again;
        let is_changed = is_exact.then(|| (transform.is_changed(), global.is_changed()));
        Body { transform: *transform, global: *global, is_changed, mirror: *mirror }
    };
    script.entities.iter().map(look_at).collect()
}

type Look = (&'static str, Vec<Body>);

fn play(mut app: App, seed: u64, smooth: Smooth) -> Vec<Look> {
    let mut random = Rng::with_seed(seed);
    let script = Script { smooth, random: random.fork(), entities: Vec::new(), has_stopped: false };
    app.add_plugins((TaskPoolPlugin::default(), TransformPlugin)).insert_resource(script);
    app.register_required_components::<ChildOf, MayBeMarkedAgain>();
    app.register_required_components::<Children, MayBeMarkedAgain>();
    let look_in = |name| look.map(move |bodies| (name, bodies));
    edit_in(&mut app, FixedUpdate, true);
    app.note(FixedFirst, look_in("FixedFirst"));
    app.note(FixedLast, look_in("FixedLast"));
    if smooth != Smooth::MoveInTicks {
        edit_in(&mut app, PreUpdate, false);
        edit_in(&mut app, Update, false);
        edit_in(&mut app, PostUpdate, false);
        app.note(SpawnScene, look_in("after Update"));
        app.note(Last, look_in("Last"));
    }
    let longest = if smooth == Smooth::MoveInTicks { 10 } else { 35 };
    let mut play_frames = |app: &mut App, count| {
        (0..count).for_each(|_| _ = app.frame(ms(1 + random.u64(..longest) / random.u64(1..4))));
    };
    play_frames(&mut app, 100);
    if smooth == Smooth::MoveAndStop {
        app.world_mut().resource_mut::<Script>().has_stopped = true;
        (0..4).for_each(|_| _ = app.frame(ms(10)));
        app.noted::<Look>();
        play_frames(&mut app, 10);
    }
    app.noted()
}

/// `STEADYSTEP_SEQUENCES` asks for more games than the usual 8.
fn assert_as_in_bevy(smooth: Smooth) {
    let count = std::env::var("STEADYSTEP_SEQUENCES").map_or(8, |count| count.parse().unwrap());
    let mut bodies_compared = 0;
    for seed in 0..count {
        let (bevys, ours) = (play(plain(), seed, smooth), play(game(), seed, smooth));
        assert_eq!(ours.len(), bevys.len(), "seed {seed}");
        for (number, ((name, bevys), (_, ours))) in bevys.iter().zip(&ours).enumerate() {
            assert_eq!(ours.len(), bevys.len(), "seed {seed}");
            for (index, (bevys, ours)) in bevys.iter().zip(ours).enumerate() {
                assert_eq!(ours, bevys, "seed {seed}, look {number} in {name}, body {index}");
                bodies_compared += 1;
            }
        }
    }
    assert!(bodies_compared > 100 * count);
}

#[test]
fn with_no_smooth_entity_every_transform_is_bevys() {
    assert_as_in_bevy(Smooth::DoNotExist);
}

#[test]
fn with_smooth_entities_at_rest_every_transform_is_bevys() {
    assert_as_in_bevy(Smooth::Rest);
}

#[test]
fn while_smooth_entities_move_every_tick_sees_bevys_transforms() {
    assert_as_in_bevy(Smooth::MoveInTicks);
}

#[test]
fn once_smooth_entities_have_stopped_every_transform_is_bevys_and_no_change_was_lost() {
    assert_as_in_bevy(Smooth::MoveAndStop);
}
