//! A game may skip the fixed loop, step it, or run it and `FixedMain` by hand.

use std::time::Duration;

use crate::common::*;
use bevy::app::FixedMain;
use bevy::diagnostic::DiagnosticsStore;
use bevy::ecs::schedule::{ScheduleLabel, Stepping};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_steadystep::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Play,
    Menu,
}

fn with_a_menu(mut app: App) -> App {
    app.add_plugins(StatesPlugin).init_state::<Screen>();
    let the_loop = RunFixedMainLoopSystems::FixedMainLoop;
    app.configure_sets(RunFixedMainLoop, the_loop.run_if(in_state(Screen::Play)));
    app
}

fn go_to(app: &mut App, screen: Screen) {
    app.world_mut().resource_mut::<NextState<Screen>>().set(screen);
}

#[test]
fn time_runs_on_while_a_run_condition_skips_the_loop_and_none_is_made_up() {
    for play in [App::frame, App::timed_frame] {
        for mut app in [plain(), smoothed()].map(with_a_menu) {
            go_to(&mut app, Screen::Menu);
            assert_eq!((0..100).map(|_| play(&mut app, ms(10))).sum::<u32>(), 0);
            assert_eq!(app.world().resource::<Time>().elapsed(), ms(1_000));
            go_to(&mut app, Screen::Play);
            assert_eq!(play(&mut app, ms(10)), 1);
        }
    }
}

#[test]
fn frames_of_one_rounded_timestep_run_one_tick_each_after_a_skipped_loop() {
    for hz in [30.0, 60.0, 144.0] {
        let mut app = with_a_menu(smoothed());
        app.fixed().set_timestep_hz(hz);
        let timestep = app.fixed().timestep();
        for frames in 1..12 {
            for (screen, ticks) in [(Screen::Menu, 0), (Screen::Play, 1)] {
                go_to(&mut app, screen);
                (0..frames).for_each(|_| assert_eq!(app.frame(timestep), ticks, "at {hz} Hz"));
            }
        }
    }
}

#[test]
fn a_skipped_loop_leaves_the_picture_still_and_raises_no_alarm() {
    let mut app = with_a_menu(game());
    app.add_plugins(SteadyStepDiagnosticsPlugin);
    app.note(Update, at_rate(Rate::HZ_120));
    app.note(Update, |stepper: Res<GameStepper>| stepper.drawn_time());
    app.frame(ms(13));
    go_to(&mut app, Screen::Menu);
    (0..60).for_each(|frame| _ = app.frame(ms(frame)));

    assert_eq!(app.noted::<Duration>(), [ms(3); 61]);
    assert_eq!(app.noted::<bool>().iter().rposition(|&is_due| is_due), Some(0));
    let figures = app.world().resource::<DiagnosticsStore>();
    let slowly = figures.get(&SteadyStepDiagnosticsPlugin::RUNNING_SLOWLY).unwrap();
    assert_eq!(slowly.value(), Some(0.0));
}

#[test]
fn each_run_of_the_loop_adds_the_frames_time() {
    for hz in [30.0, 64.0] {
        for mut app in [plain(), smoothed()] {
            app.fixed().set_timestep_hz(hz);
            app.add_systems(Update, |world: &mut World| {
                (0..3).for_each(|_| world.run_schedule(RunFixedMainLoop));
            });
            let timestep = app.fixed().timestep();
            assert_eq!((0..64).map(|_| app.frame(timestep)).sum::<u32>(), 256);
        }
    }
}

#[test]
fn stepping_stops_the_ticks_and_then_lets_one_run() {
    for schedule in [FixedMain.intern(), RunFixedMainLoop.intern()] {
        for go_on in [Stepping::step_frame, Stepping::continue_frame] {
            for mut app in [plain(), smoothed()] {
                let mut stepping = Stepping::new();
                stepping.add_schedule(schedule).enable();
                app.insert_resource(stepping);
                assert_eq!((0..32).map(|_| app.frame(ms(10))).sum::<u32>(), 0);
                go_on(&mut app.world_mut().resource_mut());
                assert_eq!([app.frame(ms(10)), app.frame(ms(10))], [1, 0], "{schedule:?}");
            }
        }
    }
}

fn numbering() -> App {
    let mut app = game();
    app.fixed().set_timestep_hz(60.0);
    app.note(FixedUpdate, |tick: Res<CurrentTick>| tick.number());
    app
}

#[test]
fn a_replay_gets_the_ticks_and_steps_that_ran_before() {
    let mut app = numbering();
    app.note(FixedUpdate, at_rate(Rate::HZ_30));
    app.note(StepUpdate, |time: Res<Time>| time.elapsed());
    app.frame(ms(200));
    let steps = app.noted::<Duration>();
    app.noted::<u64>();
    app.noted::<bool>();

    replay(app.world_mut(), 6);
    assert_eq!(app.noted::<bool>(), [true, false].repeat(3));
    assert_eq!(app.noted::<Duration>(), steps[6..]);
    app.frame(ms(20));
    assert_eq!(app.noted::<u64>(), [6, 7, 8, 9, 10, 11, 12]);
}

#[test]
fn the_numbers_go_on_from_where_a_game_leaves_the_fixed_clock() {
    let mut app = numbering();
    app.frame(ms(40));
    (0..2).for_each(|_| tick_by_hand(app.world_mut()));
    app.frame(ms(20));
    assert_eq!(app.noted::<u64>(), [0, 1, 2, 3, 4]);

    run_fixed_main_ending_at(app.world_mut(), ms(50));
    app.frame(ms(20));
    assert_eq!(app.noted::<u64>(), [2, 3]);
}

#[test]
fn ticks_can_be_run_by_hand_before_any_frame() {
    let mut app = App::new();
    app.add_plugins((bevy::time::TimePlugin, SteadyStepPlugin::default()));
    app.insert_resource(Time::<Fixed>::from_hz(50.0));
    app.note(FixedUpdate, |tick: Res<CurrentTick>| tick.end());
    (0..2).for_each(|_| tick_by_hand(app.world_mut()));
    app.update();
    assert_eq!(app.noted::<Duration>(), [ms(20), ms(40)]);
    assert_eq!((app.stepper().ticks(), app.fixed().elapsed()), (2, ms(40)));
}
