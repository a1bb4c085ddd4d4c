//! Input that a game consumes or discards reaches no later system, and a replay uses none up.

use crate::common::keys::*;
use crate::common::*;
use bevy::app::FixedMain;
use bevy::input::mouse::{AccumulatedMouseMotion, MouseMotion};
use bevy::prelude::*;
use bevy_steadystep::prelude::*;

const WAYS_TO_CONSUME: [fn(&mut Keys); 4] = [
    |keys| keys.reset(KeyCode::Space),
    |keys| keys.reset_all(),
    |keys| _ = keys.clear_just_pressed(KeyCode::Space),
    |keys| keys.clear(),
];

/// Presses Space after `wait` frames at about 144 fps, and counts the presses that reach a tick
/// after that frame.
fn late_presses(app: &mut App, wait: usize) -> usize {
    play(app, &vec![(&[][..], 7); wait]);
    play(app, &[(&[DOWN], 7)]);
    app.virt().unpause();
    play(app, &[(&[][..], 7); 4]).concat().matches('v').count()
}

#[test]
fn a_press_consumed_in_update_reaches_no_later_tick() {
    let count = |consume: fn(&mut Keys)| {
        let each = (0..10).map(|wait| {
            let mut app = watching_space(smoothed());
            let menu = move |mut keys: ResMut<Keys>| consume(&mut keys);
            late_presses(app.add_systems(Update, menu.run_if(on_space)), wait)
        });
        each.sum::<usize>()
    };
    assert_eq!(WAYS_TO_CONSUME.map(count), [0; 4]);
    assert_eq!(count(|keys| keys.reset(KeyCode::KeyA)), 3, "three frames in ten have no tick");
}

#[test]
fn a_press_consumed_in_a_tick_is_not_seen_by_update() {
    for consume in WAYS_TO_CONSUME {
        let [bevys, ours] = [plain(), smoothed()].map(|app| {
            let mut app = watching_space(app);
            let jump = move |mut keys: ResMut<Keys>| consume(&mut keys);
            app.add_systems(FixedLast, jump.run_if(on_space));
            (play(&mut app, &[(&[DOWN], 20), (&[], 10)]), app.noted::<InUpdate>())
        });
        assert_eq!(ours, bevys);
    }
}

#[test]
fn a_release_can_be_consumed_on_either_side() {
    let consume = |mut keys: ResMut<Keys>| _ = keys.clear_just_released(KeyCode::Space);
    let mut app = watching_space(game());
    app.add_systems(Last, consume);
    assert_eq!(play(&mut app, &[(&[DOWN], 1), (&[UP], 1), (&[], 20)]), ["v", ""]);

    let mut app = watching_space(game());
    app.add_systems(FixedLast, consume);
    assert_eq!(play(&mut app, &[(&[DOWN, UP], 10)]), ["v^"]);
    assert_eq!(app.noted::<InUpdate>(), [InUpdate("v".into())]);
}

#[test]
fn consuming_an_older_press_in_a_tick_leaves_update_this_frames_press() {
    let mut app = watching_space(game());
    app.add_systems(FixedLast, |mut keys: ResMut<Keys>| keys.clear());
    assert_eq!(play(&mut app, &[(&[DOWN, UP], 1), (&[DOWN], 9)]), ["v^"]);
    assert_eq!(app.noted::<InUpdate>()[1].0, "v#");
}

#[test]
fn a_dialog_with_no_state_consumes_the_press_that_closes_it() {
    let ways: [fn(&mut World); 2] = [
        |world| _ = world.resource_mut::<Keys>().clear_just_pressed(KeyCode::Space),
        |world| world.resource_mut::<GameStepper>().discard_input(),
    ];
    for close in ways {
        let mut app = watching_space(game());
        app.add_systems(Update, close.run_if(on_space));
        assert_eq!(play(&mut app, &[(&[DOWN], 1), (&[], 20)]), ["#", "#"]);
    }
}

#[test]
fn a_discard_drops_what_came_before_it_but_for_the_release_of_a_press_that_was_seen() {
    let mut app = watching_space(game());
    app.note(FixedUpdate, |motion: Res<AccumulatedMouseMotion>| motion.delta.x);
    play(&mut app, &[(&[DOWN], 10)]);
    app.world_mut().write_message(MouseMotion { delta: Vec2::X });
    play(&mut app, &[(&[UP], 1), (&[DOWN, UP], 1), (&[DOWN, UP], 1)]);
    app.stepper().discard_input();
    assert_eq!(play(&mut app, &[(&[], 20)]), ["^", ""]);
    assert_eq!(app.noted::<f32>(), [0.0; 3]);

    app.stepper().discard_input();
    assert_eq!(play(&mut app, &[(&[DOWN, UP], 10)]), ["v^"], "a later press arrives");

    let discard = |mut stepper: ResMut<GameStepper>| stepper.discard_input();
    app.add_systems(Update, discard.run_if(on_space));
    assert_eq!(play(&mut app, &[(&[DOWN, UP], 1), (&[], 10)]), [""]);
}

#[test]
fn the_press_that_pauses_reaches_no_tick_on_resuming() {
    for wait in 0..10 {
        let mut app = watching_space(smoothed());
        let pause = |mut virt: ResMut<Time<Virtual>>| virt.pause();
        assert_eq!(late_presses(app.add_systems(Update, pause.run_if(on_space)), wait), 0);
    }
}

#[test]
fn the_press_that_stops_the_stepper_is_dropped_even_if_play_resumes_by_the_next_frame() {
    let ways: [fn(ResMut<GameStepper>); 2] =
        [|mut it| it.pause(), |mut it| it.set_time_scale(0.0).unwrap()];
    for stop in ways {
        let mut app = watching_space(game());
        app.add_systems(Update, stop.run_if(on_space));
        play(&mut app, &[(&[DOWN], 1)]);
        app.stepper().resume();
        app.stepper().set_time_scale(1.0).unwrap();
        assert_eq!(play(&mut app, &[(&[], 10)]), ["#"]);
    }
}

#[test]
fn resetting_a_key_drops_its_waiting_press_and_no_other() {
    let mut app = watching_space(game());
    app.note(FixedUpdate, |keys: Res<Keys>| keys.just_pressed(KeyCode::KeyW));
    key(&mut app, KeyCode::KeyW, DOWN);
    play(&mut app, &[(&[DOWN], 1)]);
    app.world_mut().resource_mut::<Keys>().reset(KeyCode::KeyW);
    assert_eq!(play(&mut app, &[(&[], 9)]), ["v#"]);
    assert_eq!(app.noted::<bool>(), [false]);
}

#[test]
fn the_press_that_resumes_reaches_no_tick() {
    let mut app = watching_space(game());
    app.virt().pause();
    let resume = |mut virt: ResMut<Time<Virtual>>, mut stepper: ResMut<GameStepper>| {
        virt.unpause();
        stepper.resume();
    };
    app.add_systems(Update, resume.run_if(on_space));
    assert_eq!(play(&mut app, &[(&[DOWN, UP], 10), (&[], 10)]), [""]);
}

#[test]
fn a_pause_a_restore_or_a_skipped_loop_leaves_no_old_press_waiting() {
    #[derive(Resource)]
    struct Skip;

    let interruptions: [fn(&mut App); 4] = [
        |app| app.virt().pause(),
        |app| app.stepper().set_time_scale(0.0).unwrap(),
        |app| _ = app.insert_resource(Skip),
        |app| {
            let saved = app.stepper().save();
            app.stepper().restore(&saved);
        },
    ];
    for interrupt in interruptions {
        let mut app = watching_space(game());
        let the_loop = RunFixedMainLoopSystems::FixedMainLoop;
        app.configure_sets(RunFixedMainLoop, the_loop.run_if(not(resource_exists::<Skip>)));
        play(&mut app, &[(&[DOWN, UP], 1)]);
        interrupt(&mut app);
        app.frame(ms(1));
        app.world_mut().remove_resource::<Skip>();
        *app.virt() = Time::default();
        assert_eq!(play(&mut app, &[(&[], 20)]), ["", ""]);
    }
}

#[test]
fn a_replay_leaves_the_waiting_input_to_the_next_new_tick() {
    for count in [1, 3] {
        let mut app = watching_space(game());
        app.note(FixedUpdate, |motion: Res<AccumulatedMouseMotion>| motion.delta.x);
        play(&mut app, &[(&[], 40)]);
        app.world_mut().write_message(MouseMotion { delta: Vec2::X });
        play(&mut app, &[(&[DOWN, UP], 1)]);
        replay(app.world_mut(), count);
        assert_eq!(app.noted::<String>().concat(), "");
        assert_eq!(app.noted::<f32>().iter().sum::<f32>(), 0.0);
        assert_eq!(play(&mut app, &[(&[], 10)]), ["v^"]);
        assert_eq!(app.noted::<f32>(), [1.0]);
    }
}

#[test]
fn a_tick_run_by_hand_takes_its_turn_at_the_input() {
    let ways: [fn(&mut World); 3] = [
        tick_by_hand,
        |world| world.run_schedule(FixedMain),
        |world| {
            world.resource_mut::<Time<Fixed>>().accumulate_overstep(ms(10));
            world.run_schedule(RunFixedMainLoop);
        },
    ];
    for run in ways {
        let mut app = watching_space(game());
        play(&mut app, &[(&[DOWN, UP], 1)]);
        (0..2).for_each(|_| run(app.world_mut()));
        assert_eq!(play(&mut app, &[(&[], 10)]), ["v^", "", ""]);

        let mut app = watching_space(game());
        app.virt().pause();
        app.add_systems(Update, (run, run).chain());
        assert_eq!(play(&mut app, &[(&[DOWN], 1), (&[], 1)]), ["v#", "#", "#", "#"]);
    }
}

#[test]
fn every_step_sees_its_ticks_press_unless_one_consumes_it() {
    let mut app = watching_space(game());
    app.world_mut().spawn(FastBody::new(Vec3::X * 250.0, 4.0));
    app.note(StepUpdate, on_space);
    play(&mut app, &[(&[DOWN, UP], 10)]);
    assert_eq!(app.noted::<bool>(), [true; 3]);

    let mut app = watching_space(game());
    app.world_mut().spawn(FastBody::new(Vec3::X * 250.0, 4.0));
    app.note(StepUpdate, |mut keys: ResMut<Keys>| keys.clear_just_pressed(KeyCode::Space));
    play(&mut app, &[(&[DOWN, UP], 10)]);
    assert_eq!(app.noted::<bool>(), [true, false, false]);
}
