//! The stepper and the tick as resources, in agreement with Bevy's clocks.

use std::time::Duration;

use crate::common::*;
use approx::assert_abs_diff_eq;
use bevy::prelude::*;
use bevy_steadystep::prelude::*;
use bevy_steadystep::steadystep::Stepper;

fn numbering() -> App {
    let mut app = game();
    app.note(FixedUpdate, |tick: Res<CurrentTick>, time: Res<Time>| {
        assert_eq!(time.elapsed(), tick.end());
        tick.number()
    });
    app
}

#[test]
fn each_fixed_update_has_its_tick() {
    let mut app = numbering();
    assert_eq!(app.world().resource::<CurrentTick>().number(), 0);
    app.fixed().set_timestep_hz(60.0);
    app.frame(ms(100));
    assert_eq!(app.noted::<u64>(), [0, 1, 2, 3, 4, 5]);
    assert_eq!(app.world().resource::<CurrentTick>().number(), 5);
}

#[test]
fn a_slower_system_runs_in_the_same_ticks_at_any_frame_rate() {
    for millis in [1, 7, 100] {
        let mut app = numbering();
        let think =
            (|mut count: ResMut<Thoughts>, tick: Res<CurrentTick>| count.0.push(tick.number()))
                .run_if(at_rate(Rate::HZ_30));
        app.init_resource::<Thoughts>().add_systems(FixedUpdate, think);
        (0..140_u64.div_ceil(millis)).for_each(|_| _ = app.frame(ms(millis)));
        assert_eq!(app.world().resource::<Thoughts>().0[..5], [0, 3, 6, 10, 13]);
    }
}

#[derive(Resource, Default)]
struct Thoughts(Vec<u64>);

#[test]
fn in_update_a_slower_system_runs_in_each_frame_that_had_its_tick() {
    let mut app = game();
    app.note(Update, at_rate(Rate::hz(10).unwrap()));
    let due = [5, 5, 1, 80, 40, 40].map(|millis| {
        app.frame(ms(millis));
        app.noted::<bool>()[0]
    });
    assert_eq!(due, [false, true, false, false, true, false]);
}

#[test]
fn a_pause_on_either_side_shows_on_the_other_and_ends_there() {
    let mut app = game();
    app.stepper().pause();
    assert_eq!(app.frame(ms(50)), 0);
    assert!(app.virt().is_paused() && app.virt().was_paused() && app.virt().delta().is_zero());
    app.virt().unpause();
    assert_eq!(app.frame(ms(50)), 5);

    app.virt().pause();
    assert_eq!(app.frame(ms(50)), 0);
    app.stepper().tick_once();
    assert_eq!(app.frame(ms(50)), 1);
    app.stepper().resume();
    assert_eq!(app.frame(ms(50)), 5);
    assert!(!app.virt().is_paused() && !app.virt().was_paused());
}

#[test]
fn the_steppers_pause_holds_back_the_rest_of_a_frame() {
    let mut app = game();
    app.add_systems(FixedUpdate, (|mut it: ResMut<GameStepper>| it.pause()).run_if(run_once));
    assert_eq!([app.frame(ms(35)), app.frame(ms(35))], [1, 0]);
    assert_eq!(app.fixed().overstep_fraction(), 1.0);
    app.virt().unpause();
    assert_eq!(app.frame(ms(5)), 3);
}

#[test]
fn the_steppers_scale_and_rate_show_in_bevys_clocks() {
    let mut app = game();
    app.stepper().set_time_scale(0.5).unwrap();
    app.stepper().set_rate(Rate::ratio(60_000, 1_001).unwrap());
    assert_eq!(app.frame(ms(200)), 5);
    assert_eq!((app.virt().relative_speed(), app.virt().effective_speed()), (0.5, 0.5));
    assert_eq!(app.fixed().timestep(), Duration::from_nanos(16_683_333));
    app.frame(ms(10));
    assert_eq!(app.stepper().rate(), Rate::ratio(60_000, 1_001).ok());
}

#[test]
fn a_new_rate_on_the_stepper_leaves_the_frames_virtual_time_alone() {
    let mut app = game();
    let halve = |mut stepper: ResMut<GameStepper>| stepper.set_rate(Rate::hz(50).unwrap());
    app.add_systems(PreUpdate, halve).frame(ms(5));
    assert_eq!((app.virt().delta(), app.virt().elapsed()), (ms(5), ms(5)));
}

#[test]
fn bevys_value_is_kept_when_both_sides_change() {
    let mut app = game();
    app.stepper().set_time_scale(0.5).unwrap();
    app.stepper().set_rate(Rate::HZ_30);
    app.virt().set_relative_speed(0.1);
    app.fixed().set_timestep_hz(200.0);
    assert_eq!([app.frame(ms(100)), app.frame(ms(100))], [2, 2]);
    assert_eq!(app.virt().relative_speed(), 0.1);
}

#[test]
fn a_variable_stepper_takes_bevys_timestep() {
    let mut app = game();
    **app.stepper() = Stepper::variable();
    assert_eq!(app.frame(ms(30)), 3);
}

#[test]
fn a_seek_moves_bevys_clocks_either_way() {
    let mut app = numbering();
    app.frame(ms(13));
    for number in [1_000_000, 7, 0] {
        app.noted::<u64>();
        app.stepper().seek(number).unwrap();
        app.frame(ms(20));
        assert_eq!(app.noted::<u64>(), [number, number + 1]);
        assert_eq!((app.virt().elapsed(), app.virt().delta()), (ms(number * 10 + 23), ms(20)));
    }
}

#[test]
fn a_seek_inside_a_fixed_update_applies_to_the_next() {
    let mut app = numbering();
    let seek = |mut stepper: ResMut<GameStepper>| stepper.seek(50).unwrap();
    app.add_systems(FixedLast, seek.run_if(run_once)).frame(ms(35));
    assert_eq!(app.noted::<u64>(), [0, 50, 51]);
    assert_eq!((app.virt().elapsed(), app.virt().delta()), (ms(525), ms(35)));
}

#[test]
fn a_restored_game_goes_on_as_the_saved_one_does() {
    let mut saved = numbering();
    saved.fixed().set_timestep_hz(60.0);
    saved.virt().set_relative_speed(0.5);
    saved.frame(ms(123));
    saved.noted::<u64>();

    let mut restored = numbering();
    restored.virt().pause();
    restored.frame(ms(10));
    restored.stepper().restore(&saved.stepper().save());
    assert_eq!(restored.frame(ms(900)), 0, "the time spent loading is not played");

    let [saved, restored] = [saved, restored].map(|mut app| {
        app.frame(ms(77));
        (app.noted::<u64>(), app.virt().elapsed(), app.fixed().timestep(), app.fixed().overstep())
    });
    assert_eq!(saved.0, [3, 4, 5]);
    assert_eq!(restored, saved);
}

#[test]
fn hit_stop_holds_the_picture_on_the_hit() {
    let mut app = game();
    let ball = app.world_mut().spawn(SmoothTransform::default()).id();
    app.add_systems(FixedUpdate, |mut ball: Single<&mut Transform>| ball.translation.x += 10.0);
    app.add_systems(FixedUpdate, |tick: Res<CurrentTick>, mut stepper: ResMut<GameStepper>| {
        if tick.number() == 1 {
            stepper.freeze(ms(14), ms(20));
        }
    });
    for (millis, x) in [(22, 12.0), (5, 14.0), (10, 14.0), (10, 17.0), (10, 27.0)] {
        app.frame(ms(millis));
        let drawn = app.world().get::<Transform>(ball).unwrap().translation.x;
        assert_abs_diff_eq!(drawn, x, epsilon = 1e-3);
        assert!(!app.virt().is_paused() && app.virt().relative_speed() == 1.0);
        assert_eq!(app.virt().elapsed(), ms(x as u64 + 10), "what Update animates stops too");
    }
}

#[test]
fn virtual_time_stands_still_at_a_hold() {
    let mut app = game();
    app.stepper().hold_at(2);
    assert_eq!([app.frame(ms(50)), app.frame(ms(50))], [2, 0]);
    assert_eq!((app.virt().delta(), app.virt().effective_speed()), (ms(0), 0.0));
    app.stepper().hold_at(None);
    assert_eq!(app.frame(ms(10)), 1);
}

#[test]
fn following_moves_bevys_clocks_and_leaves_the_speed_alone() {
    let mut app = smoothed();
    let server = |real: &Time<Real>| ms(500_000) + real.elapsed().mul_f64(1.02);
    app.add_systems(PreUpdate, move |real: Res<Time<Real>>, mut stepper: ResMut<GameStepper>| {
        stepper.follow(server(&real));
    });
    (0..600).for_each(|_| _ = app.frame(ms(16)));
    let target = server(app.world().resource());
    assert!(app.virt().elapsed().abs_diff(target) < ms(30));
    assert!(app.fixed().elapsed().abs_diff(target) < ms(40));
    assert_eq!(app.virt().relative_speed(), 1.0);
}

#[test]
fn hit_stop_in_a_step_lands_on_the_hit_after_the_fixed_clock_is_replaced() {
    let mut app = game_with(Stepper::builder().min_steps_per_tick(2));
    app.frame(ms(50));
    app.insert_resource(Time::<Fixed>::from_hz(100.0));
    let hit_stop = |time: Res<Time>, mut stepper: ResMut<GameStepper>| {
        stepper.freeze(time.elapsed(), ms(40));
    };
    app.add_systems(StepUpdate, hit_stop.run_if(run_once));
    for _ in 0..2 {
        app.frame(ms(18));
        assert_eq!(app.stepper().drawn_time(), ms(55));
    }
}
