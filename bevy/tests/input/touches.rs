//! Each touch's beginning, movement and end reach exactly one fixed update.

use crate::common::keys::{InUpdate, WINDOW};
use crate::common::*;
use bevy::input::InputPlugin;
use bevy::input::touch::TouchPhase::{self, Canceled, Ended, Moved, Started};
use bevy::input::touch::{ForceTouch, Touch};
use bevy::prelude::*;

/// Each touch as `v` for a beginning, `^` for an end, `x` for a cancel or `#` while it is down, with
/// its id and x. A touch that is down has its start and its delta too.
fn look(touches: Res<Touches>) -> String {
    let at = |sign| move |it: &Touch| format!("{sign}{}@{}", it.id(), it.position().x);
    let down = |it: &Touch| format!("{}({},{})", at('#')(it), it.start_position().x, it.delta().x);
    let mut signs: Vec<_> = (touches.iter_just_pressed().map(at('v')))
        .chain(touches.iter_just_released().map(at('^')))
        .chain(touches.iter_just_canceled().map(at('x')))
        .chain(touches.iter().map(down))
        .collect();
    signs.sort();
    signs.join(" ")
}

fn watching(mut app: App) -> App {
    app.add_plugins(InputPlugin).note(FixedUpdate, look);
    app.note(PostUpdate, look.map(InUpdate));
    app
}

/// A phase, a touch's id, and its x.
type Event = (TouchPhase, u64, f32);

fn play(app: &mut App, frames: &[(&[Event], u64)]) -> Vec<String> {
    for &(events, millis) in frames {
        for &(phase, id, x) in events {
            let position = Vec2::X * x;
            app.world_mut().write_message(TouchInput {
                phase,
                id,
                position,
                force: None,
                window: WINDOW,
            });
        }
        app.frame(ms(millis));
    }
    app.noted()
}

#[test]
fn a_drag_is_neither_lost_nor_doubled_and_update_sees_its_own() {
    let frames: &[(&[_], _)] = &[
        (&[(Started, 7, 1.0)], 1),
        (&[(Moved, 7, 3.0)], 19),
        (&[(Moved, 7, 4.0)], 1),
        (&[(Moved, 7, 8.0)], 9),
        (&[(Moved, 7, 9.0), (Ended, 7, 9.0)], 20),
    ];
    let [mut bevys, mut ours] = [plain(), game()].map(watching);
    assert_eq!(play(&mut ours, frames), ["#7@3(1,2) v7@1", "#7@3(1,0)", "#7@8(1,5)", "^7@9", ""]);
    play(&mut bevys, frames);
    assert_eq!(ours.noted::<InUpdate>(), bevys.noted::<InUpdate>());
}

#[test]
fn taps_with_one_id_reach_two_ticks_each_at_its_own_place() {
    let frames: &[(&[_], _)] = &[
        (&[(Started, 0, 1.0), (Started, 1, 5.0)], 1),
        (&[(Ended, 0, 1.0), (Canceled, 1, 5.0)], 1),
        (&[(Started, 0, 2.0)], 18),
        (&[(Ended, 0, 2.0), (Started, 0, 3.0)], 10),
    ];
    assert_eq!(
        play(&mut watching(game()), frames),
        ["^0@1 v0@1 v1@5 x1@5", "#0@2(2,0) v0@2", "#0@3(3,0) ^0@2 v0@3"]
    );
}

#[test]
fn two_taps_with_one_id_in_one_frame_do_too() {
    let taps = [(Started, 0, 1.0), (Ended, 0, 1.0), (Started, 0, 2.0), (Ended, 0, 2.0)];
    assert_eq!(play(&mut watching(game()), &[(&taps, 30)]), ["^0@1 v0@1", "^0@2 v0@2", ""]);
}

#[test]
fn a_touch_that_is_consumed_is_consumed_for_both() {
    type Consume = fn(&mut Touches);
    let ways: [(Consume, _); 2] =
        [(|it| _ = it.clear_just_pressed(0), "#0@1(1,0)"), (Touches::reset_all, "")];
    for (consume, left) in ways {
        let system = move |mut touches: ResMut<Touches>| consume(&mut touches);
        let mut app = watching(game());
        app.add_systems(Update, system);
        assert_eq!(play(&mut app, &[(&[(Started, 0, 1.0)], 1), (&[], 9)]), [left]);

        let mut app = watching(game());
        app.add_systems(FixedLast, system);
        assert_eq!(play(&mut app, &[(&[(Started, 0, 1.0)], 10)]), ["#0@1(1,0) v0@1"]);
        assert_eq!(app.noted::<InUpdate>()[0].0, left);
    }
}

#[test]
fn a_tap_in_a_pause_is_left_to_the_menu() {
    let mut app = watching(game());
    play(&mut app, &[(&[(Started, 1, 1.0)], 10)]);
    app.virt().pause();
    play(&mut app, &[(&[(Started, 0, 1.0), (Moved, 1, 50.0)], 10), (&[(Ended, 0, 1.0)], 10)]);
    app.virt().unpause();
    assert_eq!(play(&mut app, &[(&[], 10)]), ["#1@50(1,0)"]);
}

#[test]
fn a_replay_uses_up_no_touch() {
    let mut app = watching(game());
    play(
        &mut app,
        &[(&[(Started, 1, 1.0)], 20), (&[(Moved, 1, 4.0), (Started, 0, 2.0), (Ended, 0, 2.0)], 1)],
    );
    replay(app.world_mut(), 1);
    assert_eq!(play(&mut app, &[(&[], 9)]), ["#1@4(1,0)", "#1@4(1,3) ^0@2 v0@2"]);
}

#[test]
fn a_tick_sees_touches_as_changed_for_each_tap_but_not_for_a_still_finger() {
    let mut app = watching(game());
    app.note(FixedUpdate, |touches: Res<Touches>| touches.is_changed());
    let idle: (&[Event], _) = (&[], 10);
    play(&mut app, &[(&[(Started, 7, 1.0)], 30), idle, idle]);
    app.noted::<bool>();
    // The second tap waits for the frame's second tick, when Bevy has changed nothing more.
    let tap: [Event; 2] = [(Started, 8, 2.0), (Ended, 8, 2.0)];
    play(&mut app, &[idle, (&tap, 1), (&tap, 29)]);
    assert_eq!(app.noted::<bool>()[..3], [false, true, true]);
}

#[test]
fn a_tick_sees_how_hard_a_touch_began_and_how_hard_it_is_now() {
    let mut app = watching(game());
    app.note(FixedUpdate, |touches: Res<Touches>| {
        touches.get_pressed(7).map(|touch| [touch.start_force(), touch.force()])
    });
    let forces = [0.25, 0.5].map(|force| Some(ForceTouch::Normalized(force)));
    for ((phase, force), millis) in [Started, Moved].into_iter().zip(forces).zip([1, 29]) {
        let position = Vec2::ZERO;
        app.world_mut().write_message(TouchInput { phase, id: 7, position, force, window: WINDOW });
        app.frame(ms(millis));
    }
    assert_eq!(app.noted::<Option<[Option<ForceTouch>; 2]>>(), [Some(forces); 3]);
}

#[test]
fn a_swipe_that_has_ended_says_where_it_began() {
    for mut app in [plain(), game()].map(watching) {
        app.note(FixedUpdate, |touches: Res<Touches>| {
            touches.get_released(7).map(|it| it.distance().x)
        });
        play(&mut app, &[(&[(Started, 7, 1.0)], 10), (&[(Moved, 7, 9.0), (Ended, 7, 9.0)], 10)]);
        assert_eq!(app.noted::<Option<f32>>(), [None, Some(8.0)]);
    }
}

#[test]
fn touches_that_a_tick_inserts_are_kept() {
    let mut recording = watching(plain());
    play(&mut recording, &[(&[(Started, 7, 1.0)], 1)]);
    let touches = recording.world().resource::<Touches>().clone();

    let mut app = game();
    app.add_systems(FixedUpdate, move |mut commands: Commands| {
        commands.insert_resource(touches.clone())
    });
    app.frame(ms(10));
    assert!(app.world().resource::<Touches>().get_pressed(7).is_some());
}
