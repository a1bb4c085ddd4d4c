//! A test or a bot that writes the input and runs the ticks itself loses none of it.

use bevy::app::FixedMain;
use bevy::input::InputSystems;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;

use crate::common::keys::*;
use crate::common::*;

const WAYS_TO_TICK: [fn(&mut World); 2] = [|world| world.run_schedule(FixedMain), tick_by_hand];

/// Five presses and five equal mouse moves, with one tick for each and none in between.
fn press_five_times(world: &mut World, tick: fn(&mut World)) {
    for _ in 0..5 {
        world.resource_mut::<Keys>().press(KeyCode::Space);
        world.resource_mut::<AccumulatedMouseMotion>().delta.x = 3.0;
        tick(world);
        world.resource_mut::<Keys>().reset_all();
        world.resource_mut::<AccumulatedMouseMotion>().delta.x = 0.0;
    }
}

fn watching(app: App) -> App {
    let mut app = watching_space(app);
    app.note(FixedUpdate, |motion: Res<AccumulatedMouseMotion>| motion.delta.x);
    app
}

#[test]
fn ticks_that_are_run_with_no_frame_see_every_press() {
    for tick in WAYS_TO_TICK {
        for mut app in [plain(), game()].map(watching) {
            press_five_times(app.world_mut(), tick);
            assert_eq!(app.noted::<String>(), ["v#"; 5]);
            assert_eq!(app.noted::<f32>(), [3.0; 5]);
            assert_eq!(play(&mut app, &[(&[DOWN], 10)]), ["v#"], "and so does the next frame");
        }
    }
}

#[test]
fn ticks_that_a_bot_runs_inside_a_frame_see_every_press() {
    for tick in WAYS_TO_TICK {
        let mut app = watching(game());
        app.add_systems(Update, move |world: &mut World| press_five_times(world, tick));
        assert_eq!(play(&mut app, &[(&[], 1), (&[], 1)]), ["v#"; 10]);
        assert_eq!(app.noted::<f32>(), [3.0; 10]);
    }
}

#[test]
fn a_frame_that_is_run_a_schedule_at_a_time_loses_no_press() {
    let mut app = watching(game());
    app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(ms(4)));
    for frame in 0..25 {
        match frame % 5 {
            0 => space(&mut app, DOWN),
            1 => space(&mut app, UP),
            _ => {}
        }
        let world = app.world_mut();
        world.run_schedule(First);
        world.run_schedule(PreUpdate);
        world.run_schedule(RunFixedMainLoop);
    }
    assert_eq!(app.noted::<String>(), ["v^", ""].repeat(5));
}

#[test]
fn two_keys_that_a_bot_presses_together_both_reach_the_tick() {
    for mut app in [plain(), game()].map(watching_space) {
        let press = |mut keys: ResMut<Keys>| {
            [KeyCode::KeyW, KeyCode::Space].into_iter().for_each(|it| keys.press(it))
        };
        app.add_systems(PreUpdate, press.after(InputSystems));
        app.note(FixedUpdate, |keys: Res<Keys>| keys.get_just_pressed().len());
        app.frame(ms(10));
        assert_eq!(app.noted::<usize>(), [2]);
    }
}

#[test]
fn keys_keep_their_order_in_an_app_with_no_input_plugin() {
    let mut app = game();
    app.init_resource::<Keys>().note(FixedUpdate, |keys: Res<Keys>| {
        format!("{} {}", look(&keys, KeyCode::ControlLeft), look(&keys, KeyCode::KeyS))
    });
    for code in [KeyCode::KeyS, KeyCode::ControlLeft] {
        app.world_mut().resource_mut::<Keys>().press(code);
        app.frame(ms(1));
        app.world_mut().resource_mut::<Keys>().clear();
    }
    app.frame(ms(20));
    assert_eq!(app.noted::<String>(), [" v#", "v# #"]);
}

#[test]
fn the_keyboards_modifiers_do_not_delay_a_bots_gamepad() {
    let mut app = watching_space(game());
    let pad = app.world_mut().spawn(Gamepad::default()).id();
    app.note(FixedUpdate, |pad: Single<&Gamepad>| pad.get_just_pressed().count());
    for (ctrl, button) in [(DOWN, GamepadButton::South), (UP, GamepadButton::East)] {
        key(&mut app, KeyCode::ControlLeft, ctrl);
        let press = move |mut pads: Query<&mut Gamepad>| {
            pads.get_mut(pad).unwrap().digital_mut().press(button)
        };
        app.add_systems(Update, press.run_if(run_once)).frame(ms(1));
    }
    app.frame(ms(20));
    assert_eq!(app.noted::<usize>(), [2, 0]);
}
