//! A fixed update sees a press with the buttons that were down at that press.

use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
use bevy::input::keyboard::Key;
use bevy::input::mouse::MouseButtonInput;
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;

use crate::common::keys::*;
use crate::common::*;

const CTRL: KeyCode = KeyCode::ControlLeft;
const S: KeyCode = KeyCode::KeyS;

/// Plays each list of events in a frame of its own, all before one tick. Gives how that tick and the
/// next two see Ctrl and S.
fn ctrl_and_s(frames: &[&[(KeyCode, ButtonState)]]) -> Vec<String> {
    let mut app = game();
    app.add_plugins(InputPlugin).note(
        FixedUpdate,
        |keys: Res<Keys>, text: Res<ButtonInput<Key>>| {
            assert_eq!(look(&text, Key::Character("KeyS".into())), look(&keys, S));
            format!("{} {}", look(&keys, CTRL), look(&keys, S))
        },
    );
    for &events in frames {
        events.iter().for_each(|&(code, state)| key(&mut app, code, state));
        app.frame(ms(1));
    }
    app.frame(ms(30));
    app.noted()
}

#[test]
fn ctrl_is_still_down_for_the_press_that_it_modified() {
    let frames: [&[_]; 4] = [&[(CTRL, DOWN)], &[(S, DOWN)], &[(S, UP)], &[(CTRL, UP)]];
    assert_eq!(ctrl_and_s(&frames), ["v# v^", "^ ", " "]);
    let at_once: [&[_]; 2] = [&[(CTRL, DOWN), (S, DOWN)], &[(CTRL, UP), (S, UP)]];
    assert_eq!(ctrl_and_s(&at_once), ["v# v#", "^ ^", " "]);
}

#[test]
fn it_stays_down_for_a_second_press_that_waits_its_turn() {
    let tap: &[_] = &[(S, DOWN), (S, UP)];
    assert_eq!(ctrl_and_s(&[&[(CTRL, DOWN)], tap, tap, &[(CTRL, UP)]]), ["v# v^", "# v^", "^ "]);
}

#[test]
fn a_press_waits_for_the_second_ctrl_that_it_came_under() {
    let frames: [&[_]; 4] = [&[(CTRL, DOWN)], &[(CTRL, UP)], &[(CTRL, DOWN)], &[(S, DOWN)]];
    assert_eq!(ctrl_and_s(&frames), ["v^ ", "v# v#", "# #"]);
}

#[test]
fn ctrl_before_or_after_a_press_does_not_modify_it() {
    assert_eq!(ctrl_and_s(&[&[(S, DOWN)], &[(CTRL, DOWN)]]), [" v#", "v# #", "# #"]);
    assert_eq!(ctrl_and_s(&[&[(CTRL, DOWN)], &[(CTRL, UP)], &[(S, DOWN)]]), ["v^ v#", " #", " #"]);
}

#[test]
fn ctrl_s_is_never_a_bare_s_at_ten_ticks_a_second() {
    for fps in [30, 60, 144] {
        let mut app = game();
        app.fixed().set_timestep_hz(10.0);
        let save = |keys: Res<Keys>| keys.just_pressed(S).then(|| keys.pressed(CTRL));
        app.add_plugins(InputPlugin).note(FixedUpdate, save);
        let events = [(CTRL, DOWN), (S, DOWN), (S, UP), (CTRL, UP)];
        for frame in 0..12 * 37 {
            if let Some(&(code, state)) = events.get(frame as usize % 37) {
                key(&mut app, code, state);
            }
            app.frame(frame_at(fps, frame));
        }
        assert_eq!(
            app.noted::<Option<bool>>().into_iter().flatten().collect::<Vec<_>>(),
            [true; 12]
        );
    }
}

#[test]
fn ctrl_that_goes_up_5_ms_after_s_goes_down_is_never_a_bare_s() {
    for fps in [30, 60, 144] {
        let mut app = game();
        app.fixed().set_timestep_hz(64.0);
        let save = |keys: Res<Keys>| keys.just_pressed(S).then(|| keys.pressed(CTRL));
        app.add_plugins(InputPlugin).note(FixedUpdate, save);
        let chord = [(0, CTRL, DOWN), (80, S, DOWN), (85, CTRL, UP), (140, S, UP)];
        let all = (0..50).flat_map(|n| chord.map(|(at, code, state)| (n * 307 + at, code, state)));
        let mut events = all.peekable();
        for frame in 0..16 * fps {
            while let Some((_, code, state)) = events.next_if(|it| it.0 * fps < frame * 1_000) {
                key(&mut app, code, state);
            }
            app.frame(frame_at(fps, frame));
        }
        let saves: Vec<_> = app.noted::<Option<bool>>().into_iter().flatten().collect();
        assert_eq!(saves, [true; 50], "at {fps} fps");
    }
}

#[test]
fn the_order_of_keys_inside_one_frame_counts() {
    assert_eq!(ctrl_and_s(&[&[(S, DOWN), (CTRL, DOWN)]]), [" v#", "v# #", "# #"]);
    assert_eq!(ctrl_and_s(&[&[(CTRL, DOWN), (CTRL, UP), (S, DOWN)]]), ["v^ v#", " #", " #"]);
}

#[test]
fn two_keys_that_go_down_together_reach_the_same_tick() {
    let mut app = watching_space(game());
    app.note(FixedUpdate, |keys: Res<Keys>| keys.get_just_pressed().len());
    key(&mut app, S, DOWN);
    play(&mut app, &[(&[DOWN], 20)]);
    assert_eq!(app.noted::<usize>(), [2, 0]);
}

fn click(app: &mut App, button: MouseButton, state: ButtonState) {
    app.world_mut().write_message(MouseButtonInput { button, state, window: WINDOW });
}

/// Notes how each tick sees Ctrl and the left mouse button.
fn watching_ctrl_clicks() -> App {
    let mut app = game();
    app.add_plugins(InputPlugin).note(
        FixedUpdate,
        |keys: Res<Keys>, mouse: Res<ButtonInput<MouseButton>>| {
            format!("{} {}", look(&keys, CTRL), look(&mouse, MouseButton::Left))
        },
    );
    app
}

#[test]
fn a_ctrl_click_inside_one_frame_is_never_a_bare_click() {
    let mut app = watching_ctrl_clicks();
    key(&mut app, CTRL, DOWN);
    for state in [DOWN, UP, DOWN, UP] {
        click(&mut app, MouseButton::Left, state);
    }
    key(&mut app, CTRL, UP);
    app.frame(ms(30));
    assert_eq!(app.noted::<String>(), ["v# v^", "# v^", "^ "]);
}

#[test]
fn a_repeat_of_ctrl_does_not_take_it_from_a_click() {
    let mut app = watching_ctrl_clicks();
    key(&mut app, CTRL, DOWN);
    app.frame(ms(10));
    key(&mut app, CTRL, DOWN);
    for state in [DOWN, UP, DOWN, UP] {
        click(&mut app, MouseButton::Left, state);
    }
    key(&mut app, CTRL, UP);
    app.frame(ms(30));
    assert_eq!(app.noted::<String>(), ["v# ", "# v^", "# v^", "^ "]);
}

#[test]
fn each_of_a_hundred_ctrl_clicks_keeps_its_ctrl() {
    let mut app = watching_ctrl_clicks();
    for _ in 0..100 {
        key(&mut app, CTRL, DOWN);
        click(&mut app, MouseButton::Left, DOWN);
        click(&mut app, MouseButton::Left, UP);
        key(&mut app, CTRL, UP);
        app.frame(ms(20));
        assert_eq!(app.noted::<String>(), ["v# v^", "^ "]);
    }
}

#[test]
fn aiming_with_one_button_lasts_for_a_shot_with_another_in_the_same_frame() {
    let mut app = game();
    let pad = app.world_mut().spawn(Gamepad::default()).id();
    let aims = |mouse: Res<ButtonInput<MouseButton>>, pad: Single<&Gamepad>| {
        [mouse.pressed(MouseButton::Right), pad.pressed(GamepadButton::LeftTrigger)]
    };
    app.add_plugins(InputPlugin).note(FixedUpdate, aims);
    let (aim, shoot) = (
        (MouseButton::Right, GamepadButton::LeftTrigger),
        (MouseButton::Left, GamepadButton::South),
    );
    let frames: [&[_]; 2] = [&[(aim, DOWN)], &[(shoot, DOWN), (aim, UP)]];
    for events in frames {
        for &((on_mouse, on_pad), state) in events {
            click(&mut app, on_mouse, state);
            let event = RawGamepadButtonChangedEvent::new(pad, on_pad, state.is_pressed().into());
            app.world_mut().write_message(RawGamepadEvent::Button(event));
        }
        app.frame(ms(10));
    }
    app.frame(ms(10));
    assert_eq!(app.noted::<[bool; 2]>(), [[true; 2], [true; 2], [false; 2]]);
}

#[test]
fn two_taps_of_a_gamepads_button_in_one_frame_are_two_presses() {
    let mut app = game();
    let pad = app.world_mut().spawn(Gamepad::default()).id();
    app.add_plugins(InputPlugin)
        .note(FixedUpdate, |pad: Single<&Gamepad>| look(pad.digital(), GamepadButton::South));
    for value in [1.0, 0.0, 1.0, 0.0] {
        let event = RawGamepadButtonChangedEvent::new(pad, GamepadButton::South, value);
        app.world_mut().write_message(RawGamepadEvent::Button(event));
    }
    app.frame(ms(30));
    assert_eq!(app.noted::<String>(), ["v^", "v^", ""]);
}

#[test]
fn a_key_is_still_down_for_a_click() {
    let mut app = watching_space(game());
    app.note(FixedUpdate, |mouse: Res<ButtonInput<MouseButton>>| {
        mouse.just_pressed(MouseButton::Left)
    });
    play(&mut app, &[(&[DOWN], 10)]);
    click(&mut app, MouseButton::Left, DOWN);
    assert_eq!(play(&mut app, &[(&[], 1), (&[UP], 19)]), ["#", "^"]);
    assert_eq!(app.noted::<bool>(), [false, true, false]);
}

#[test]
fn a_gamepads_chord_holds_and_delays_no_other_player() {
    use GamepadButton::{LeftTrigger, South};
    let mut app = game();
    let pads = [(); 2].map(|()| app.world_mut().spawn(Gamepad::default()).id());
    app.add_plugins(InputPlugin).note(FixedUpdate, move |all: Query<&Gamepad>| {
        pads.map(|pad| all.get(pad).unwrap().pressed(LeftTrigger))
    });
    let frames: [&[_]; 3] = [
        &[(0, LeftTrigger, 1.0), (1, LeftTrigger, 1.0)],
        &[(0, South, 1.0)],
        &[(0, LeftTrigger, 0.0), (1, LeftTrigger, 0.0)],
    ];
    for events in frames {
        for &(pad, button, value) in events {
            let event = RawGamepadButtonChangedEvent::new(pads[pad], button, value);
            app.world_mut().write_message(RawGamepadEvent::Button(event));
        }
        app.frame(ms(1));
    }
    app.frame(ms(20));
    assert_eq!(app.noted::<[bool; 2]>(), [[true, false], [false, false]]);
}
