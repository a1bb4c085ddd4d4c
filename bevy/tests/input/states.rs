//! The press that changes a state doesn't reach the new state's fixed updates.

use bevy::app::{FixedMainScheduleOrder, MainScheduleOrder};
use bevy::ecs::schedule::ScheduleLabel;
use bevy::input::mouse::{AccumulatedMouseMotion, MouseMotion};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::state::state::StateTransitionSystems;
use bevy_steadystep::prelude::*;

use crate::common::keys::*;
use crate::common::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Menu,
    Play,
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Menu)]
enum Page {
    #[default]
    Title,
    Options,
}

fn go_to(screen: Screen) -> impl Fn(ResMut<NextState<Screen>>) {
    move |mut next| next.set(screen)
}

fn with_states() -> App {
    let mut app = watching_space(game());
    app.add_plugins(StatesPlugin).init_state::<Screen>();
    app
}

/// Taps Space at 144 fps, once for each phase of the frames against the ticks, starting from the menu.
/// Gives the number of presses that a fixed update saw in `Screen::Play`.
fn jumps_in_36_taps(app: &mut App) -> usize {
    let jump =
        |keys: Res<Keys>, screen: Res<State<Screen>>| *screen == Screen::Play && on_space(keys);
    app.note(FixedUpdate, jump);
    for frame in 0..36 * 13 {
        match frame % 13 {
            0 => app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Menu),
            4 => space(app, DOWN),
            8 => space(app, UP),
            _ => {}
        }
        app.frame(frame_at(144, frame));
    }
    app.noted::<bool>().into_iter().filter(|&jumped| jumped).count()
}

#[test]
fn the_press_that_leaves_a_menu_does_not_jump() {
    let mut app = with_states();
    app.add_systems(Update, go_to(Screen::Play).run_if(on_space));
    assert_eq!(jumps_in_36_taps(&mut app), 0);
    assert_eq!(*app.world().resource::<State<Screen>>(), Screen::Play);
}

#[test]
fn nor_does_it_wherever_a_game_applies_its_transitions() {
    let moves: [fn(&mut World); 2] = [
        |world| world.resource_mut::<MainScheduleOrder>().insert_after(Update, StateTransition),
        |world| {
            let labels = &mut world.resource_mut::<FixedMainScheduleOrder>().labels;
            labels.push(StateTransition.intern());
        },
    ];
    for add_transitions in moves {
        let mut app = with_states();
        add_transitions(app.world_mut());
        app.add_systems(Update, go_to(Screen::Play).run_if(on_space));
        assert_eq!(jumps_in_36_taps(&mut app), 0);
    }
}

#[test]
fn the_press_that_resumes_does_not_open_the_menu_again() {
    for wait in 0..10 {
        let mut app = with_states();
        app.add_systems(
            Update,
            go_to(Screen::Play).run_if(on_space).run_if(in_state(Screen::Menu)),
        );
        let open_menu = go_to(Screen::Menu).run_if(on_space).run_if(in_state(Screen::Play));
        app.add_systems(FixedUpdate, open_menu);
        play(&mut app, &vec![(&[][..], 7); wait]);
        play(&mut app, &[(&[DOWN], 7), (&[], 7), (&[], 7), (&[], 7)]);
        assert_eq!(*app.world().resource::<State<Screen>>(), Screen::Play, "after {wait} frames");
    }
}

#[test]
fn a_sub_state_that_is_added_later_counts_too() {
    let mut app = with_states();
    app.frame(ms(10));
    let open = |mut next: ResMut<NextState<Page>>| next.set(Page::Options);
    app.add_sub_state::<Page>().add_systems(Update, open.run_if(on_space));
    app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Menu);
    assert_eq!(play(&mut app, &[(&[], 10), (&[DOWN], 1), (&[], 9)]), ["", "", "#"]);
}

#[test]
fn a_press_in_the_new_states_first_frame_and_an_awaited_release_still_arrive() {
    for millis in [1, 10] {
        let mut app = with_states();
        app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Play);
        assert_eq!(play(&mut app, &[(&[DOWN], millis), (&[], 10 - millis), (&[UP], 1)]), ["v#"]);
        app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Menu);
        assert_eq!(play(&mut app, &[(&[], 9)]), ["^"]);
    }
}

#[test]
fn a_game_whose_states_do_not_change_loses_no_press() {
    #[derive(Resource, Default)]
    struct Frames(u32);

    let games: [fn(&mut App) -> &mut App; 3] = [
        |app| app,
        |app| {
            let stay =
                |mut next: ResMut<NextState<Screen>>| next.as_mut().set_if_different(Screen::Menu);
            app.add_systems(Update, stay)
        },
        |app| {
            let count = |mut frames: ResMut<Frames>| frames.0 += 1;
            let set = StateTransitionSystems::DependentTransitions;
            app.init_resource::<Frames>().add_systems(StateTransition, count.in_set(set))
        },
    ];
    for set_up in games {
        let mut app = with_states();
        set_up(app.add_sub_state::<Page>());
        let seen = play(&mut app, &[(&[][..], 7), (&[DOWN], 7), (&[UP], 7), (&[], 12)].repeat(20));
        assert_eq!(seen.concat().matches('v').count(), 20);
    }
}

/// Taps Space 100 times at 144 fps with 64 Hz ticks. Gives the number of presses that ticks saw in the
/// tap's own frame, and the number that they saw later.
fn presses_of_100(mut app: App) -> [usize; 2] {
    app.fixed().set_timestep_hz(64.0);
    let mut counts = [0; 2];
    for frame in 0..100 * 13 {
        match frame % 13 {
            4 => space(&mut app, DOWN),
            8 => space(&mut app, UP),
            _ => {}
        }
        app.frame(frame_at(144, frame));
        counts[usize::from(frame % 13 != 4)] += app.noted::<String>().concat().matches('v').count();
    }
    counts
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Pose(bool);

fn change_pose(pose: Res<State<Pose>>, mut next: ResMut<NextState<Pose>>) {
    next.set(Pose(!pose.0));
}

#[test]
fn one_line_says_that_a_state_does_not_end_play() {
    let [before, after] = [false, true].map(|is_exempt| {
        let mut app = with_states();
        app.init_state::<Pose>().add_systems(Update, change_pose.run_if(on_space));
        if is_exempt {
            app.keep_presses_across::<Pose>();
        }
        presses_of_100(app).iter().sum::<usize>()
    });
    assert!(before < 50);
    assert_eq!(after, 100);
}

#[test]
fn the_other_states_still_drop_presses() {
    let mut app = with_states();
    app.keep_presses_across::<Pose>().init_state::<Pose>();
    app.add_systems(Update, (change_pose, go_to(Screen::Play)).run_if(on_space));
    assert_eq!(jumps_in_36_taps(&mut app), 0);
}

#[test]
fn the_press_that_restarts_a_level_does_not_reach_the_new_one() {
    for has_on_enter in [false, true] {
        let mut app = with_states();
        app.add_systems(Update, go_to(Screen::Menu).run_if(on_space));
        if has_on_enter {
            app.add_systems(OnEnter(Screen::Menu), || {});
        }
        let [in_old_level, in_new_level] = presses_of_100(app);
        assert!(in_old_level > 30);
        assert_eq!(in_new_level, 0);
    }
}

#[test]
fn a_change_of_state_drops_no_mouse_movement() {
    for fps in [30, 60, 144] {
        let mut app = with_states();
        app.fixed().set_timestep_hz(64.0);
        app.init_state::<Pose>()
            .add_systems(Update, change_pose.run_if(at_rate(Rate::hz(4).unwrap())));
        app.note(FixedUpdate, |motion: Res<AccumulatedMouseMotion>| motion.delta.x);
        for frame in 0..10 * fps {
            app.world_mut().write_message(MouseMotion { delta: Vec2::X * 600.0 / fps as f32 });
            app.frame(frame_at(fps, frame));
        }
        approx::assert_abs_diff_eq!(app.noted::<f32>().iter().sum::<f32>(), 6_000.0, epsilon = 0.1);
    }
}

/// The plug-in can't name a game's states, so it finds them by this. If a new Bevy fails here,
/// `src/input/states.rs` needs mending.
#[test]
fn bevy_still_applies_each_state_with_a_system_that_writes_four_resources() {
    let mut app = with_states();
    app.add_sub_state::<Page>();
    (0..2).for_each(|_| app.update());
    let schedule = app.get_schedule(StateTransition).unwrap();
    let set = StateTransitionSystems::DependentTransitions.intern();
    let appliers = schedule.graph().systems_in_set(set).unwrap();
    let systems = schedule.systems_with_access().unwrap().filter(|(key, _)| appliers.contains(key));
    let written = systems.map(|(_, system)| {
        let access = system.access().to_filtered_access_set();
        access.combined_access().writes().as_finite_set().unwrap().iter().count()
    });
    assert_eq!(written.collect::<Vec<_>>(), [4, 4]);
}
