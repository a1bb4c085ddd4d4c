//! The press that changes a state doesn't reach the new state's fixed updates.

use bevy::app::{FixedMainScheduleOrder, MainScheduleOrder};
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;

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
        |app| app.add_systems(Update, go_to(Screen::Menu)),
        |app| {
            let count = |mut frames: ResMut<Frames>| frames.0 += 1;
            let set = bevy::state::state::StateTransitionSystems::DependentTransitions;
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
