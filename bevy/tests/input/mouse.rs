//! Each fixed update gets its share of the mouse's movement, and the wheel's clicks whole.

use approx::assert_abs_diff_eq;
use bevy::input::InputPlugin;
use bevy::input::mouse::{
    AccumulatedMouseMotion, AccumulatedMouseScroll, MouseMotion, MouseScrollUnit, MouseWheel,
};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy_steadystep::prelude::*;

use crate::common::keys::WINDOW;
use crate::common::*;

const PIXEL: MouseScrollUnit = MouseScrollUnit::Pixel;

#[derive(Debug, PartialEq)]
struct InUpdate(f32, f32);

fn watching(mut app: App) -> App {
    app.add_plugins(InputPlugin);
    app.note(FixedUpdate, |motion: Res<AccumulatedMouseMotion>| motion.delta.x);
    app.note(FixedUpdate, |scroll: Res<AccumulatedMouseScroll>| (scroll.delta.y, scroll.unit));
    app.note(Update, |motion: Res<AccumulatedMouseMotion>, scroll: Res<AccumulatedMouseScroll>| {
        InUpdate(motion.delta.x, scroll.delta.y)
    });
    app
}

/// Moves the mouse and the wheel by as much.
fn nudge(app: &mut App, by: f32) -> &mut App {
    let (unit, phase) = (PIXEL, TouchPhase::Moved);
    app.world_mut().write_message(MouseMotion { delta: Vec2::X * by });
    app.world_mut().write_message(MouseWheel { unit, x: 0.0, y: by, window: WINDOW, phase });
    app
}

#[test]
fn a_steady_mouse_moves_as_far_in_every_tick_at_any_frame_rate() {
    for fps in [30, 45, 60, 144] {
        let mut app = watching(game());
        for frame in 0..fps {
            nudge(&mut app, 600.0 / fps as f32).frame(frame_at(fps, frame));
        }
        assert_abs_diff_eq!(app.noted::<f32>()[..], [6.0; 100], epsilon = 1e-4);
    }
}

#[test]
fn the_wheel_stays_whole_and_a_pause_keeps_its_own_movement() {
    let mut app = watching(game());
    nudge(&mut app, 1.0).frame(ms(5));
    nudge(&mut app, 3.0).frame(ms(15));
    app.virt().pause();
    nudge(&mut app, 50.0).frame(ms(10));
    app.virt().unpause();
    nudge(&mut app, 4.0).frame(ms(1));
    app.frame(ms(9));

    assert_eq!(app.noted::<f32>(), [2.0, 2.0, 4.0]);
    let scrolls = app.noted::<(f32, MouseScrollUnit)>();
    assert_eq!(scrolls, [(4.0, PIXEL), (0.0, MouseScrollUnit::Line), (4.0, PIXEL)]);
    assert_eq!(app.noted::<InUpdate>(), [1.0, 3.0, 50.0, 4.0, 0.0].map(|by| InUpdate(by, by)));
}

#[test]
fn movement_from_before_a_pause_arrives_after_it() {
    let mut app = watching(game());
    let pause = |mut virt: ResMut<Time<Virtual>>| virt.pause();
    nudge(&mut app, 1.0).frame(ms(2));
    nudge(app.add_systems(Update, pause.run_if(run_once)), 2.0).frame(ms(2));
    nudge(&mut app, 50.0).frame(ms(10));
    app.virt().unpause();
    app.frame(ms(6));
    assert_eq!(app.noted::<f32>(), [3.0]);
}

#[test]
fn movement_that_is_not_a_number_spoils_no_other() {
    let mut app = watching(game());
    [1.0, f32::NAN, f32::INFINITY, 2.0, 0.0]
        .into_iter()
        .for_each(|by| _ = nudge(&mut app, by).frame(ms(2)));
    assert_eq!(app.noted::<f32>(), [3.0]);
}

#[test]
fn what_a_tick_zeroes_is_not_seen_by_update_and_none_is_lost() {
    let zero = |mut motion: ResMut<AccumulatedMouseMotion>,
                mut scroll: ResMut<AccumulatedMouseScroll>| {
        (motion.delta, scroll.delta) = default();
    };
    for mut app in [plain(), game()].map(watching) {
        app.add_systems(FixedLast, zero);
        nudge(&mut app, 5.0).frame(ms(25));
        app.frame(ms(10));
        assert_eq!(app.noted::<InUpdate>()[0], InUpdate(0.0, 0.0));
        assert_eq!(app.noted::<f32>().iter().sum::<f32>(), 5.0);
    }
}

#[test]
fn what_a_tick_halves_is_halved_for_update() {
    let mut app = watching(game());
    app.add_systems(FixedLast, |mut motion: ResMut<AccumulatedMouseMotion>| motion.delta /= 2.0);
    nudge(&mut app, 8.0).frame(ms(20));
    app.frame(ms(10));
    assert_eq!(app.noted::<InUpdate>()[0], InUpdate(4.0, 8.0));
    assert_eq!(app.noted::<f32>(), [4.0, 4.0, 0.0]);
}

#[test]
fn no_movement_is_lost_in_a_freeze_or_a_seek() {
    let interruptions: [fn(&mut GameStepper); 3] = [
        |stepper| {
            let now = stepper.game_time();
            stepper.freeze(now, ms(40));
        },
        |stepper| stepper.seek(0).unwrap(),
        |stepper| stepper.seek(1_000).unwrap(),
    ];
    for interrupt in interruptions {
        let mut app = watching(game());
        for frame in 0..20 {
            if frame == 8 {
                interrupt(&mut app.stepper());
            }
            nudge(&mut app, 1.0).frame(ms(7));
        }
        app.frame(ms(10));
        assert_abs_diff_eq!(app.noted::<f32>().iter().sum::<f32>(), 20.0, epsilon = 1e-4);
    }
}
