//! `Time<Virtual>` and `Time<Fixed>` do what they do without the plug-in. Bevy itself is the oracle.

use std::time::Duration;

use crate::common::*;
use bevy::prelude::*;

/// Plays with and without the plug-in, and compares every reading of every schedule.
#[track_caller]
fn assert_as_in_bevy(play: impl Fn(&mut App)) {
    let [bevys, ours] = [plain(), game()].map(|mut app| {
        app.note(PreUpdate, read);
        app.note(FixedPreUpdate, read);
        app.note(Update, read);
        play(&mut app);
        app.noted::<Reading>()
    });
    for (index, (bevys, ours)) in bevys.iter().zip(&ours).enumerate() {
        assert_eq!(ours, bevys, "reading {index}");
    }
    assert_eq!(ours.len(), bevys.len());
    assert_nothing_logged();
}

/// Changes one control at random. The values are whole in nanoseconds, so nothing is rounded.
fn meddle(random: &mut impl FnMut() -> f64, virt: &mut Time<Virtual>, fixed: &mut Time<Fixed>) {
    let mut pick = |count: usize| (random() * count as f64) as usize;
    match pick(16) {
        0 => virt.pause(),
        1 | 2 => virt.unpause(),
        3 => virt.set_relative_speed([0.0, 0.25, 0.5, 1.0, 2.0, 8.0][pick(6)]),
        4 => virt.set_max_delta([ms(4), ms(30), ms(250), Duration::MAX][pick(4)]),
        5 if !virt.was_paused() && !virt.is_paused() => {
            fixed.set_timestep([ms(4), ms(10), ms(16), ms(50)][pick(4)])
        }
        6 => fixed.discard_overstep(ms(pick(30) as u64)),
        7 => fixed.accumulate_overstep(ms(pick(30) as u64)),
        _ => {}
    }
}

fn meddler() -> impl FnMut(ResMut<Time<Virtual>>, ResMut<Time<Fixed>>) {
    let mut random = random();
    move |mut virt, mut fixed| meddle(&mut random, &mut virt, &mut fixed)
}

fn play_uneven_frames(app: &mut App) {
    let mut random = random();
    for _ in 0..600 {
        app.frame(ms((random().powi(4) * 300.0) as u64));
    }
}

#[test]
fn controls_changed_between_frames() {
    assert_as_in_bevy(|app| {
        app.add_systems(Last, meddler());
        play_uneven_frames(app);
    });
}

#[test]
fn controls_changed_before_the_fixed_updates() {
    assert_as_in_bevy(|app| {
        let before = RunFixedMainLoopSystems::BeforeFixedMainLoop;
        app.add_systems(RunFixedMainLoop, meddler().in_set(before));
        play_uneven_frames(app);
    });
}

#[test]
fn controls_changed_inside_a_fixed_update() {
    assert_as_in_bevy(|app| {
        app.add_systems(FixedUpdate, meddler());
        app.add_systems(Last, |mut virt: ResMut<Time<Virtual>>| {
            if virt.delta().is_zero() {
                virt.unpause();
                virt.set_relative_speed(1.0);
            }
        });
        play_uneven_frames(app);
    });
}

#[test]
fn a_max_delta_with_room_for_a_long_frame_loses_none_of_it() {
    for max_delta in [ms(6_000), Duration::MAX] {
        assert_as_in_bevy(|app| {
            app.virt().set_max_delta(max_delta);
            assert_eq!([app.frame(ms(5_000)), app.frame(ms(5_000))], [500, 500]);
        });
    }
}

#[test]
fn max_delta_applies_after_the_speed() {
    assert_as_in_bevy(|app| {
        app.virt().set_relative_speed(3.0);
        assert_eq!(app.frame(ms(100)), 25);
        app.virt().set_relative_speed(0.5);
        assert_eq!(app.frame(ms(400)), 20);
    });
}

#[test]
fn wrap_periods_are_kept() {
    assert_as_in_bevy(|app| {
        app.virt().set_wrap_period(ms(70));
        app.fixed().set_wrap_period(ms(90));
        play_uneven_frames(app);
    });
}

#[test]
fn clocks_can_be_replaced() {
    assert_as_in_bevy(|app| {
        app.frame(ms(35));
        app.insert_resource(Time::<Fixed>::from_hz(50.0)).frame(ms(45));
        app.insert_resource(Time::<Virtual>::from_max_delta(ms(40))).frame(ms(45));
        app.virt().advance_by(ms(60_000));
        app.frame(ms(15));
    });
}

#[test]
fn time_added_by_hand_steps_a_paused_game() {
    assert_as_in_bevy(|app| {
        app.frame(ms(3));
        app.virt().pause();
        let before = RunFixedMainLoopSystems::BeforeFixedMainLoop;
        let step = |mut virt: ResMut<Time<Virtual>>| virt.advance_by(ms(15));
        app.add_systems(RunFixedMainLoop, step.in_set(before));
        assert_eq!([app.frame(ms(100)), app.frame(ms(100))], [1, 2]);
    });
}

#[test]
fn time_added_by_hand_in_a_pause_must_make_a_whole_timestep() {
    assert_as_in_bevy(|app| {
        app.frame(ms(3));
        app.virt().pause();
        let before = RunFixedMainLoopSystems::BeforeFixedMainLoop;
        let nearly = ms(7) - std::time::Duration::from_nanos(1);
        let step = move |mut virt: ResMut<Time<Virtual>>| virt.advance_by(nearly);
        app.add_systems(RunFixedMainLoop, step.in_set(before));
        assert_eq!([app.frame(ms(100)), app.frame(ms(100))], [0, 1]);
    });
}

/// Bevy documents this, though it runs one if the overstep holds a whole new timestep.
#[test]
fn a_shorter_timestep_runs_no_fixed_update_in_a_pause() {
    let mut app = game();
    app.frame(ms(9));
    app.virt().pause();
    app.fixed().set_timestep(ms(4));
    assert_eq!(app.frame(ms(10)), 0);
    app.virt().unpause();
    assert_eq!(app.frame(ms(3)), 3);
}

#[derive(Message)]
struct Ping;

#[test]
fn messages_wait_for_a_fixed_update() {
    let mut app = game();
    app.add_message::<Ping>();
    app.note(FixedUpdate, |mut pings: MessageReader<Ping>| pings.read().count());
    app.world_mut().write_message(Ping);
    (0..30).for_each(|_| _ = app.frame(ms(1)));
    assert_eq!(app.noted::<usize>(), [1, 0, 0]);
    assert!(app.world().resource::<Messages<Ping>>().is_empty());
}

#[test]
fn a_speed_over_the_limit_becomes_the_limit() {
    let mut app = game();
    for _ in 0..3 {
        app.virt().set_relative_speed(1e8);
        assert_eq!(app.frame(Duration::from_nanos(20)), 2);
        assert_eq!((app.virt().relative_speed(), app.virt().effective_speed()), (1e6, 1e6));
    }
    assert_logged_once(&["100000000.0", "0 to 1,000,000"]);
}

#[test]
fn a_timestep_out_of_range_becomes_the_nearest_in_range() {
    let cases = [
        (Duration::from_nanos(5), Duration::from_micros(1), 20),
        (Duration::MAX, Duration::from_secs(u32::MAX.into()), 0),
    ];
    for (given, nearest, count) in cases {
        let mut app = game();
        for _ in 0..3 {
            app.fixed().set_timestep(given);
            assert_eq!(app.frame(Duration::from_micros(20)), count);
            assert_eq!(app.fixed().timestep(), nearest);
        }
        assert_logged_once(&[&format!("{given:?}"), "to 4,294,967,295 s"]);
    }
}
