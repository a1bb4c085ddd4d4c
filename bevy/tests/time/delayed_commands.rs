//! Loading a save moves Bevy's clocks, and a delayed command still waits for as long as it was told to.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::DelayedCommandQueue;
use bevy_steadystep::prelude::*;
use bevy_steadystep::steadystep::{Saved, Stepper};

use crate::common::*;

#[derive(Resource)]
struct Done;

fn delay_by_half_a_second(mut commands: Commands) {
    commands.delayed().secs(0.5).insert_resource(Done);
}

/// A game that has played for ten seconds.
fn playing() -> App {
    let mut app = game();
    (0..100).for_each(|_| _ = app.frame(ms(100)));
    app
}

fn saved_at(secs: u64) -> Saved {
    let mut stepper = Stepper::fixed(Rate::hz(100).unwrap());
    stepper.seek(secs * 100).unwrap();
    stepper.save()
}

/// Plays frames of 100 ms until the command has run, and gives the time that they took.
fn millis_until_done(app: &mut App) -> Option<u64> {
    (1..200).map(|frames| frames * 100).find(|_| {
        app.frame(ms(100));
        app.world().contains_resource::<Done>()
    })
}

/// The first frame after a load counts for no game time.
const LOADING: u64 = 100;

#[test]
fn the_delay_is_kept_through_a_load_of_an_earlier_or_a_later_save_in_any_schedule() {
    for schedule in [PreUpdate.intern(), FixedUpdate.intern(), Update.intern()] {
        for secs in [0, 60] {
            let mut app = playing();
            app.world_mut().run_system_once(delay_by_half_a_second).unwrap();
            let load = move |mut stepper: ResMut<GameStepper>| stepper.restore(&saved_at(secs));
            app.add_systems(schedule, load.run_if(run_once));
            assert_eq!(millis_until_done(&mut app), Some(LOADING + 500), "{schedule:?}, {secs} s");
        }
    }
}

#[test]
fn a_command_that_is_delayed_just_after_a_load_keeps_its_delay_through_a_second_load_too() {
    let mut app = playing();
    app.stepper().restore(&saved_at(60));
    app.world_mut().run_system_once(delay_by_half_a_second).unwrap();
    app.frame(ms(LOADING));
    app.frame(ms(200));
    app.stepper().restore(&saved_at(0));
    assert_eq!(millis_until_done(&mut app), Some(LOADING + 300));
}

#[test]
fn a_due_time_that_the_game_sets_is_left_alone() {
    let mut app = playing();
    app.world_mut().run_system_once(delay_by_half_a_second).unwrap();
    app.frame(ms(100));
    let load = |mut stepper: ResMut<GameStepper>, mut queue: Single<&mut DelayedCommandQueue>| {
        stepper.restore(&saved_at(0));
        queue.submit_at = stepper.game_time() + ms(700);
    };
    app.world_mut().run_system_once(load).unwrap();
    assert_eq!(millis_until_done(&mut app), Some(LOADING + 700));
}

#[test]
fn a_seek_leaves_a_command_due_at_the_same_game_time() {
    let mut app = playing();
    app.world_mut().run_system_once(delay_by_half_a_second).unwrap();
    app.stepper().seek(900).unwrap();
    assert_eq!(millis_until_done(&mut app), Some(1_500));
}
