//! One seeded game is played at 30, 60 and 144 fps. Its fixed updates must see the same input and
//! states every time.
//!
//! The player acts only at each sixth of a second, where all three frame rates begin a frame.

use approx::assert_abs_diff_eq;
use bevy::input::InputPlugin;
use bevy::input::mouse::{AccumulatedMouseMotion, MouseMotion};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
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

/// `None` in the menu, where `Update` reads the input.
fn look_at_keys(screen: Res<State<Screen>>, keys: Res<Keys>) -> Option<[String; 4]> {
    (*screen == Screen::Play).then(|| KEYS.map(|key| look(&keys, key)))
}

fn set_up() -> App {
    let mut app = game();
    app.fixed().set_timestep_hz(64.0);
    app.add_plugins((InputPlugin, StatesPlugin));
    app.init_state::<Screen>();
    app.add_systems(Update, |keys: Res<Keys>, mut next: ResMut<NextState<Screen>>| {
        if keys.just_pressed(KeyCode::Enter) {
            next.set(Screen::Play);
        }
    });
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

fn play(seed: u64, fps: u32) -> App {
    let (mut app, mut random) = (set_up(), Rng::with_seed(seed));
    (0..8).for_each(|_| play_a_turn(&mut app, &mut random, fps));
    app
}

/// `STEADYSTEP_SEQUENCES` asks for more games than the usual 5.
#[test]
fn ticks_see_the_same_input_at_any_frame_rate() {
    let count = std::env::var("STEADYSTEP_SEQUENCES").map_or(5, |count| count.parse().unwrap());
    for seed in 0..count {
        let mut first = play(seed, 144);
        let (keys, motion) = (first.noted::<Option<[String; 4]>>(), first.noted::<f32>());
        for fps in [30, 60, 144] {
            let (mut app, case) = (play(seed, fps), format!("seed {seed}, {fps} fps"));
            assert_eq!(app.noted::<Option<[String; 4]>>(), keys, "{case}");
            assert!(!app.noted::<bool>().contains(&true), "{case}: the menu's press");
            assert_abs_diff_eq!(app.noted::<f32>()[..], motion[..], epsilon = 1e-3);
        }
    }
}
