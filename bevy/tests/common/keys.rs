//! Pressing Space, and noting what each schedule sees of it.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;

use super::{Play, ms};

pub const WINDOW: Entity = Entity::PLACEHOLDER;
pub const DOWN: ButtonState = ButtonState::Pressed;
pub const UP: ButtonState = ButtonState::Released;

pub type Keys = ButtonInput<KeyCode>;

pub fn on_space(keys: Res<Keys>) -> bool {
    keys.just_pressed(KeyCode::Space)
}

pub fn space(app: &mut App, state: ButtonState) {
    key(app, KeyCode::Space, state);
}

pub fn key(app: &mut App, key_code: KeyCode, state: ButtonState) {
    let logical_key = match key_code {
        KeyCode::Space => Key::Space,
        _ => Key::Character(format!("{key_code:?}").as_str().into()),
    };
    app.world_mut().write_message(KeyboardInput {
        key_code,
        logical_key,
        state,
        text: None,
        repeat: false,
        window: WINDOW,
    });
}

/// A button as a system sees it: `v` for a press, `^` for a release, and `#` while it is held.
pub fn look<T: Clone + Eq + std::hash::Hash + Send + Sync>(
    input: &ButtonInput<T>,
    it: T,
) -> String {
    let signs = [
        (input.just_pressed(it.clone()), 'v'),
        (input.just_released(it.clone()), '^'),
        (input.pressed(it), '#'),
    ];
    signs.into_iter().filter_map(|(shows, sign)| shows.then_some(sign)).collect()
}

#[derive(Debug, PartialEq)]
pub struct InUpdate(pub String);

pub fn watching_space(mut app: App) -> App {
    app.add_plugins(InputPlugin);
    app.note(FixedUpdate, |keys: Res<ButtonInput<KeyCode>>| look(&keys, KeyCode::Space));
    app.note(Update, |keys: Res<ButtonInput<KeyCode>>| InUpdate(look(&keys, KeyCode::Space)));
    app
}

/// Plays frames of some key events and a length, and gives what each fixed update saw.
pub fn play(app: &mut App, frames: &[(&[ButtonState], u64)]) -> Vec<String> {
    for &(events, millis) in frames {
        events.iter().for_each(|&state| space(app, state));
        app.frame(ms(millis));
    }
    app.noted()
}
