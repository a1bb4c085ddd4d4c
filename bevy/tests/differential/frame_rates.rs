//! One seeded game is played at 30, 60 and 144 fps, with and without `SmoothTransform`. Its fixed
//! updates must see the same input, states, transforms and changes every time.
//!
//! The ticks move, spawn, clone, despawn and reparent entities at random. The player acts only at
//! each sixth of a second, where all three frame rates begin a frame.

use approx::assert_abs_diff_eq;
use bevy::input::InputPlugin;
use bevy::input::mouse::{AccumulatedMouseMotion, MouseMotion};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_steadystep::prelude::*;
use fastrand::Rng;

use crate::common::keys::*;
use crate::common::*;

const KEYS: [KeyCode; 4] = [KeyCode::Space, KeyCode::KeyA, KeyCode::KeyS, KeyCode::ControlLeft];

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Play,
    Menu,
}

#[derive(Resource)]
struct Script {
    random: Rng,
    /// Oldest first. A parent is always older than its children.
    entities: Vec<Entity>,
    is_smoothing: bool,
}

fn change_the_world(world: &mut World, script: &mut Script) {
    let Script { random, entities, is_smoothing } = script;
    let place = Transform::from_xyz(random.f32() * 100.0, random.f32(), 0.0);
    let index = random.usize(..entities.len().max(1));
    let wants_smoothing = random.u32(..4) > 0 && *is_smoothing;
    let (action, Some(&chosen)) = (random.u32(..24), entities.get(index)) else {
        return entities.push(world.spawn(place).id());
    };
    let older = entities[random.usize(..index.max(1))];
    let mut entity = world.entity_mut(chosen);
    match action {
        0 => entities.push(entity.clone_and_spawn()),
        1 => {
            let clone = entity.clone_and_spawn();
            entities.push(world.entity_mut(clone).insert(place).id());
        }
        2 if index > 0 => _ = entity.set_parent_in_place(older),
        3 if index > 0 => _ = entity.insert(ChildOf(older)),
        4 | 5 => _ = entity.remove_parent_in_place(),
        6 => _ = entity.remove::<ChildOf>(),
        7 => entity.despawn(),
        8 | 9 if wants_smoothing => {
            entities.push(world.spawn((place, SmoothTransform::default())).id())
        }
        8 | 9 => entities.push(world.spawn(place).id()),
        10 if wants_smoothing => _ = entity.insert(SmoothTransform::default()),
        11 => _ = entity.remove::<SmoothTransform>().insert(MayBeMarkedAgain),
        12..16 => entity.get_mut::<Transform>().unwrap().translation += place.translation,
        16..18 => entity.get_mut::<Transform>().unwrap().rotate_z(place.translation.y),
        _ => {}
    }
    entities.retain(|&entity| world.get_entity(entity).is_ok());
}

#[derive(Debug, PartialEq)]
struct Body {
    transform: Transform,
    global: GlobalTransform,
    is_changed: bool,
    is_global_changed: Option<bool>,
}

/// `PostUpdate` may mark this entity's `GlobalTransform` as changed when no tick has moved it. Bevy
/// marks a whole tree for a change to any part, and an entity that loses its smoothing once more.
#[derive(Component, Clone, Default)]
struct MayBeMarkedAgain;

type Bodies<'w, 's> =
    Query<'w, 's, (Ref<'static, Transform>, Ref<'static, GlobalTransform>, Has<MayBeMarkedAgain>)>;

fn look_at_bodies(script: Res<Script>, bodies: Bodies) -> Vec<Body> {
    let bodies = script.entities.iter().map(|&entity| bodies.get(entity).unwrap());
    let bodies = bodies.map(|(transform, global, may_be_marked_again)| Body {
        transform: *transform,
        global: *global,
        is_changed: transform.is_changed(),
        is_global_changed: (!may_be_marked_again).then(|| global.is_changed()),
    });
    bodies.collect()
}

/// `None` in the menu, where `Update` reads the input.
fn look_at_keys(screen: Res<State<Screen>>, keys: Res<Keys>) -> Option<[String; 4]> {
    (*screen == Screen::Play).then(|| KEYS.map(|key| look(&keys, key)))
}

fn set_up(script: Script) -> App {
    let mut app = game();
    app.fixed().set_timestep_hz(64.0);
    app.add_plugins((TaskPoolPlugin::default(), TransformPlugin, InputPlugin, StatesPlugin));
    app.init_state::<Screen>().insert_resource(script);
    app.register_required_components::<ChildOf, MayBeMarkedAgain>();
    app.register_required_components::<Children, MayBeMarkedAgain>();
    app.add_systems(FixedUpdate, |world: &mut World| {
        world.resource_scope(|world, mut script: Mut<Script>| {
            (0..3).for_each(|_| change_the_world(world, &mut script));
        });
    });
    app.add_systems(Update, |keys: Res<Keys>, mut next: ResMut<NextState<Screen>>| {
        if keys.just_pressed(KeyCode::Enter) {
            next.set(Screen::Play);
        }
    });
    app.note(FixedFirst, look_at_bodies);
    app.note(FixedLast, look_at_bodies);
    app.note(FixedUpdate, look_at_keys);
    app.note(FixedUpdate, |motion: Res<AccumulatedMouseMotion>| motion.delta.x);
    app.note(FixedUpdate, |keys: Res<Keys>, screen: Res<State<Screen>>| {
        *screen == Screen::Play && keys.just_pressed(KeyCode::Enter)
    });
    app
}

/// Plays a sixth of a second. A menu is left by Enter in the last frame.
fn play_a_turn(app: &mut App, random: &mut Rng, fps: u32) {
    for code in KEYS {
        let events: [&[_]; 5] = [&[], &[DOWN], &[UP], &[DOWN, UP], &[UP, DOWN]];
        events[random.usize(..5)].iter().for_each(|&state| key(app, code, state));
    }
    let mut next = app.world_mut().resource_mut::<NextState<Screen>>();
    let is_in_menu = random.u32(..4) == 0;
    if is_in_menu {
        next.set(Screen::Menu);
    }
    let delta = Vec2::X * random.f32() * 1_000.0 / fps as f32;
    for frame in 0..fps / 6 {
        if is_in_menu && frame + 1 == fps / 6 {
            key(app, KeyCode::Enter, DOWN);
            key(app, KeyCode::Enter, UP);
        }
        app.world_mut().write_message(MouseMotion { delta });
        app.frame(frame_at(fps, frame));
    }
}

fn play(seed: u64, fps: u32, is_smoothing: bool) -> App {
    let mut random = Rng::with_seed(seed);
    let mut app = set_up(Script { random: random.fork(), entities: Vec::new(), is_smoothing });
    (0..8).for_each(|_| play_a_turn(&mut app, &mut random, fps));
    app
}

/// `STEADYSTEP_SEQUENCES` asks for more games than the usual 5.
#[test]
fn ticks_see_the_same_at_any_frame_rate_and_with_any_smoothing() {
    let count = std::env::var("STEADYSTEP_SEQUENCES").map_or(5, |count| count.parse().unwrap());
    for seed in 0..count {
        // At 144 fps no frame has two ticks, so these transforms are Bevy's own.
        let mut first = play(seed, 144, false);
        let bodies = first.noted::<Vec<Body>>();
        let (keys, motion) = (first.noted::<Option<[String; 4]>>(), first.noted::<f32>());
        assert!(bodies.iter().any(|bodies| bodies.len() > 3), "seed {seed}");

        for (fps, is_smoothing) in [(30, false), (60, false), (30, true), (60, true), (144, true)] {
            let case = format!("seed {seed}, {fps} fps, smoothing {is_smoothing}");
            let mut app = play(seed, fps, is_smoothing);
            assert_eq!(app.noted::<Option<[String; 4]>>(), keys, "{case}");
            assert!(!app.noted::<bool>().contains(&true), "{case}: the menu's press");
            assert_abs_diff_eq!(app.noted::<f32>()[..], motion[..], epsilon = 1e-3);
            let seen = app.noted::<Vec<Body>>();
            assert_eq!(seen.len(), bodies.len(), "{case}");
            for (look, (seen, bodies)) in seen.iter().zip(&bodies).enumerate() {
                for (index, (seen, body)) in seen.iter().zip(bodies).enumerate() {
                    assert_eq!(seen, body, "{case}, look {look}, body {index}");
                }
            }
        }
    }
}
