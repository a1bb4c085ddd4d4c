//! Each press and release reaches exactly one fixed update, through Bevy's own resources.

use crate::common::keys::*;
use crate::common::*;
use bevy::input::InputPlugin;
use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
use bevy::input::keyboard::{Key, KeyboardFocusLost};
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;

#[test]
fn a_press_is_neither_lost_nor_doubled() {
    let frames: &[(&[_], _)] = &[(&[DOWN], 1), (&[], 20), (&[UP], 30)];
    assert_eq!(play(&mut watching_space(plain()), frames), ["#", "#", "^", "^", "^"]);
    assert_eq!(play(&mut watching_space(game()), frames), ["v#", "#", "^", "", ""]);
}

#[test]
fn both_edges_can_reach_one_tick_in_either_order() {
    let mut app = watching_space(game());
    assert_eq!(play(&mut app, &[(&[DOWN, UP], 20)]), ["v^", ""]);
    assert_eq!(play(&mut app, &[(&[DOWN], 10), (&[UP, DOWN], 20)]), ["v#", "v^#", "#"]);
    assert_eq!(play(&mut app, &[(&[UP], 1), (&[DOWN], 1), (&[UP], 28)]), ["v^#", "^", ""]);
}

#[test]
fn a_second_press_before_a_tick_goes_to_the_next() {
    let frames: &[(&[_], _)] = &[(&[DOWN], 1), (&[UP], 1), (&[DOWN], 8), (&[], 10), (&[], 10)];
    assert_eq!(play(&mut watching_space(game()), frames), ["v^", "v#", "#"]);
}

#[test]
fn at_any_frame_rate_every_edge_arrives_and_update_sees_its_own() {
    let [(_, bevys_updates), (ticks, updates)] = [plain(), game()].map(|app| {
        let (mut app, mut random) = (watching_space(app), random());
        for state in [DOWN, UP].repeat(200) {
            space(&mut app, state);
            (0..2).for_each(|_| _ = app.frame(ms((random().powi(3) * 40.0) as u64)));
        }
        app.frame(ms(100));
        (app.noted::<String>().concat(), app.noted::<InUpdate>())
    });
    assert_eq!(['v', '^'].map(|sign| ticks.matches(sign).count()), [200, 200]);
    assert_eq!(updates, bevys_updates);
}

#[test]
fn a_pause_keeps_its_own_presses_but_not_the_release_of_an_earlier_one() {
    let stops: [fn(&mut Time<Virtual>); 2] = [|it| it.pause(), |it| it.set_relative_speed(0.0)];
    for stop in stops {
        let mut app = watching_space(game());
        assert_eq!(play(&mut app, &[(&[DOWN], 10)]), ["v#"]);
        stop(&mut app.virt());
        play(&mut app, &[(&[UP], 10), (&[DOWN], 10), (&[UP], 10), (&[DOWN, UP], 10)]);
        *app.virt() = Time::default();
        assert_eq!(play(&mut app, &[(&[], 20), (&[DOWN, UP], 10)]), ["^", "", "v^"]);
    }
}

#[test]
fn a_single_tick_gets_its_frames_press() {
    let mut app = watching_space(game());
    app.virt().pause();
    app.frame(ms(10));
    app.stepper().tick_once();
    assert_eq!(play(&mut app, &[(&[DOWN], 10)]), ["v#"]);
}

#[test]
fn presses_wait_through_a_stop_but_only_eight() {
    let mut app = watching_space(game());
    app.stepper().hold_at(0);
    play(&mut app, &[(&[DOWN, UP][..], 10); 20]);
    app.stepper().hold_at(None);
    assert_eq!(play(&mut app, &[(&[], 200)]).concat(), "v^".repeat(8));
}

#[test]
fn a_game_that_redraws_only_on_input_gets_a_press_in_the_frame_that_it_wakes() {
    for mut app in [game(), smoothed()].map(watching_space) {
        (0..30).for_each(|_| _ = app.timed_frame(ms(10)));
        app.noted::<String>();
        space(&mut app, DOWN);
        assert_eq!(app.timed_frame(ms(3_000)), 25);
        assert_eq!(app.noted::<String>()[0], "v#");
    }
}

#[test]
fn losing_focus_releases_a_key_once() {
    let mut app = watching_space(game());
    play(&mut app, &[(&[DOWN], 10)]);
    app.world_mut().write_message(KeyboardFocusLost);
    assert_eq!(play(&mut app, &[(&[], 1), (&[], 20)]), ["^", ""]);
}

#[test]
fn what_a_fixed_update_does_to_a_key_lasts() {
    type Change = fn(&mut ButtonInput<KeyCode>);
    let changes: [(Change, _); 3] = [
        (|keys| keys.reset(KeyCode::Space), ["", ""]),
        (|keys| keys.release(KeyCode::Space), ["v^", ""]),
        (|keys| keys.press(KeyCode::KeyA), ["v#", "v#"]),
    ];
    for (change, expected) in changes {
        let mut app = watching_space(game());
        app.add_systems(FixedLast, move |mut keys: ResMut<ButtonInput<KeyCode>>| change(&mut keys));
        assert_eq!(play(&mut app, &[(&[DOWN], 10)]), ["v#"]);
        let keys = app.world().resource::<ButtonInput<KeyCode>>();
        assert_eq!([KeyCode::Space, KeyCode::KeyA].map(|key| look(keys, key)), expected);
    }
}

#[test]
fn a_tick_sees_the_resource_changed_when_it_has_an_edge() {
    let mut app = watching_space(game());
    app.note(FixedUpdate, |keys: Res<ButtonInput<KeyCode>>| keys.is_changed());
    play(&mut app, &[(&[DOWN, UP], 1), (&[DOWN, UP], 30)]);
    assert_eq!(app.noted::<bool>(), [true, true, false]);
}

#[test]
fn logical_keys_mouse_buttons_and_gamepads_wait_too() {
    type Press = fn(&mut App, Entity);
    let presses: [(Press, _); 3] = [
        (|app, _| space(app, DOWN), ["v#", "", ""]),
        (
            |app, _| {
                let click =
                    MouseButtonInput { button: MouseButton::Left, state: DOWN, window: WINDOW };
                app.world_mut().write_message(click);
            },
            ["", "v#", ""],
        ),
        (
            |app, pad| {
                let press = RawGamepadButtonChangedEvent::new(pad, GamepadButton::South, 1.0);
                app.world_mut().write_message(RawGamepadEvent::Button(press));
            },
            ["", "", "v#"],
        ),
    ];
    for (press, expected) in presses {
        let mut app = game();
        app.add_plugins(InputPlugin).note(
            FixedUpdate,
            |keys: Res<ButtonInput<Key>>,
             mouse: Res<ButtonInput<MouseButton>>,
             pad: Single<&Gamepad>| {
                let pad = look(pad.digital(), GamepadButton::South);
                [look(&keys, Key::Space), look(&mouse, MouseButton::Left), pad]
            },
        );
        let pad = app.world_mut().spawn(Gamepad::default()).id();
        press(&mut app, pad);
        assert_eq!([app.frame(ms(1)), app.frame(ms(20))], [0, 2]);
        let held = expected.map(|signs| signs.trim_start_matches('v'));
        assert_eq!(app.noted::<[String; 3]>(), [expected, held]);
    }
}

#[test]
fn a_gamepad_that_a_tick_spawns_keeps_its_held_button_and_gains_no_press() {
    let mut app = game();
    let spawn = |mut commands: Commands| {
        let mut pad = Gamepad::default();
        pad.digital_mut().press(GamepadButton::South);
        pad.digital_mut().clear();
        commands.spawn(pad);
    };
    app.add_systems(FixedUpdate, spawn.run_if(run_once));
    app.note(Update, |pad: Single<&Gamepad>| InUpdate(look(pad.digital(), GamepadButton::South)));
    app.frame(ms(10));
    assert_eq!(app.noted::<InUpdate>(), [InUpdate("#".into())]);
}
