//! leafwing-input-manager reads input once a frame, so its short taps need the manual's recipe.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy_steadystep::steadystep::ButtonLatch;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

use crate::{frame, game};

#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
enum Action {
    Jump,
}

#[derive(Resource, Default)]
struct Jumps {
    latch: ButtonLatch,
    latched: u32,
    read_directly: u32,
}

fn fill_latch(actions: Single<&ActionState<Action>>, mut jumps: ResMut<Jumps>) {
    jumps.latch.set(actions.pressed(&Action::Jump));
}

fn jump(actions: Single<&ActionState<Action>>, mut jumps: ResMut<Jumps>) {
    jumps.latched += jumps.latch.take().presses();
    jumps.read_directly += u32::from(actions.just_pressed(&Action::Jump));
}

#[test]
fn taps_between_ticks_are_lost_unless_they_are_latched() {
    let mut app = game();
    app.add_plugins((InputPlugin, InputManagerPlugin::<Action>::default()));
    app.init_resource::<Jumps>().add_systems(FixedUpdate, jump);
    app.add_systems(PreUpdate, fill_latch.after(InputManagerSystem::Update));
    app.world_mut().spawn(InputMap::new([(Action::Jump, KeyCode::Space)]));
    app.finish();
    frame(&mut app, 0);

    for _ in 0..40 {
        for (state, frames) in [(ButtonState::Pressed, 1), (ButtonState::Released, 6)] {
            app.world_mut().write_message(KeyboardInput {
                key_code: KeyCode::Space,
                logical_key: Key::Space,
                state,
                text: None,
                repeat: false,
                window: Entity::PLACEHOLDER,
            });
            (0..frames).for_each(|_| frame(&mut app, 7));
        }
    }
    let jumps = app.world().resource::<Jumps>();
    assert_eq!(jumps.latched, 40);
    assert!(jumps.read_directly < 40, "the manual's warning is out of date");
}
