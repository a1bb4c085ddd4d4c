//! `StepUpdate` runs once a step, and no `FastBody` passes through anything.

use std::time::Duration;

use crate::common::*;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_steadystep::prelude::*;
use bevy_steadystep::steadystep::{Builder, Stepper};

fn fly(time: Res<Time>, mut bullets: Query<(&mut Transform, &mut FastBody)>) {
    for (mut transform, mut body) in &mut bullets {
        transform.translation += body.velocity * time.delta_secs();
        if (transform.translation.x - 100.0).abs() < 0.5 + body.radius {
            body.velocity = Vec3::ZERO;
        }
    }
}

fn bullets_through_a_thin_wall(schedule: impl ScheduleLabel) -> usize {
    let (mut app, mut random) = (game(), random());
    app.add_systems(schedule, fly);
    for _ in 0..100 {
        let velocity = Vec3::X * (800.0 + 800.0 * random() as f32);
        app.world_mut().spawn((Transform::default(), FastBody::new(velocity, 1.0)));
    }
    app.frame(ms(200));
    let world = app.world_mut();
    world.query::<&Transform>().iter(world).filter(|it| it.translation.x > 102.0).count()
}

#[test]
fn no_bullet_passes_through_a_thin_wall() {
    let (by_ticks, by_steps) =
        (bullets_through_a_thin_wall(FixedUpdate), bullets_through_a_thin_wall(StepUpdate));
    println!("bullets through, of 100: {by_ticks} by ticks, {by_steps} by steps");
    assert!(by_ticks > 50);
    assert_eq!(by_steps, 0);
}

/// A game that notes each step's length.
fn stepping(settings: Builder) -> App {
    let mut app = game_with(settings);
    app.note(StepUpdate, |time: Res<Time>| time.delta());
    app
}

fn steps_of_a_tick(app: &mut App) -> Vec<Duration> {
    assert_eq!(app.frame(ms(10)), 1);
    app.noted()
}

/// Moves a quarter of its radius in 4 ms.
const BALL: FastBody = FastBody::new(Vec3::new(0.0, 150.0, 200.0), 4.0);

#[test]
fn time_is_the_steps_between_fixed_update_and_fixed_post_update() {
    let mut app = game();
    app.world_mut().spawn(BALL);
    app.frame(ms(10));
    let read = |name| move |time: Res<Time>| (name, time.delta(), time.elapsed());
    app.note(FixedPostUpdate, read("after"));
    app.note(StepUpdate, read("step"));
    app.note(FixedUpdate, read("before"));
    app.frame(ms(10));
    let expected =
        [("before", 10, 20), ("step", 4, 14), ("step", 4, 18), ("step", 2, 20), ("after", 10, 20)];
    let expected = expected.map(|(name, delta, elapsed)| (name, ms(delta), ms(elapsed)));
    assert_eq!(app.noted::<(&str, Duration, Duration)>(), expected);
}

#[test]
fn a_system_that_reads_time_fixed_moves_as_far_in_steps_as_in_ticks() {
    let mut app = game();
    app.world_mut().spawn(BALL);
    app.note(StepUpdate, |time: Res<Time<Fixed>>| 400.0 * time.delta_secs_f64());
    app.note(FixedPostUpdate, |time: Res<Time<Fixed>>| (time.delta(), time.elapsed()));
    (0..10).for_each(|_| _ = app.frame(ms(100)));
    approx::assert_abs_diff_eq!(app.noted::<f64>().iter().sum::<f64>(), 400.0, epsilon = 1e-6);
    assert_eq!(app.noted::<(Duration, Duration)>().pop(), Some((ms(10), ms(1_000))));
}

#[test]
fn with_no_body_a_tick_is_one_step_or_as_many_as_asked_for() {
    assert_eq!(steps_of_a_tick(&mut stepping(Stepper::builder())), [ms(10)]);
    let mut app = stepping(Stepper::builder().min_steps_per_tick(5));
    assert_eq!([steps_of_a_tick(&mut app), steps_of_a_tick(&mut app)], [[ms(2); 5]; 2]);
}

#[test]
fn a_body_is_read_before_every_step() {
    let mut app = stepping(Stepper::builder());
    app.world_mut().spawn(BALL);
    app.add_systems(StepUpdate, |mut body: Single<&mut FastBody>| body.velocity = Vec3::ZERO);
    assert_eq!(steps_of_a_tick(&mut app), [ms(4), ms(6)]);
}

#[test]
fn acceleration_and_spin_shorten_a_step_and_clearance_lengthens_it() {
    let still = FastBody { velocity: Vec3::ZERO, ..BALL };
    let cases = [
        (FastBody { acceleration: Vec3::NEG_Y * 250_000.0, ..still }, ms(2)),
        (FastBody { spin: -100.0, reach: 10.0, ..still }, ms(1)),
        (FastBody { clearance: 1.0, ..BALL }, ms(8)),
    ];
    for (body, first_step) in cases {
        let mut app = stepping(Stepper::builder());
        app.world_mut().spawn(body);
        assert_eq!(steps_of_a_tick(&mut app)[0], first_step, "{body:?}");
    }
}

#[test]
fn a_broken_body_is_logged_once_and_the_others_are_still_safe() {
    let mut app = stepping(Stepper::builder());
    app.world_mut().spawn(BALL);
    let cases = [
        (FastBody { velocity: Vec3::NAN, ..BALL }, "speed"),
        (FastBody { radius: 0.0, ..BALL }, "radius of"),
        (FastBody { acceleration: Vec3::INFINITY, ..BALL }, "acceleration of"),
        (FastBody { clearance: f32::NAN, ..BALL }, "clearance of"),
    ];
    let mut last = Entity::PLACEHOLDER;
    for (body, cause) in cases {
        last = app.world_mut().spawn(body).id();
        (0..3).for_each(|_| assert_eq!(steps_of_a_tick(&mut app), [ms(4), ms(4), ms(2)]));
        assert_logged_once(&[&format!("entity {last}"), cause]);
    }
    app.world_mut().entity_mut(last).insert(FastBody { radius: 2.0, ..BALL });
    assert_eq!(steps_of_a_tick(&mut app), [ms(2); 5]);
}

#[test]
fn a_body_too_fast_for_min_step_is_logged_once() {
    let mut app = stepping(Stepper::builder().min_step(ms(5)));
    steps_of_a_tick(&mut app);
    assert_nothing_logged();
    app.world_mut().spawn(BALL);
    (0..3).for_each(|_| assert_eq!(steps_of_a_tick(&mut app), [ms(5); 2]));
    assert_logged_once(&["min_step"]);
}

#[test]
fn settings_that_allow_no_step_are_logged_once_and_lose_no_time() {
    let mut app = stepping(Stepper::builder().min_step(None).max_step(Duration::from_nanos(1)));
    app.fixed().set_timestep(ms(100));
    app.world_mut().spawn(BALL);
    app.frame(ms(100));
    assert_logged_once(&["too short"]);
    app.frame(ms(200));
    assert_nothing_logged();
    assert_eq!(app.noted::<Duration>(), [ms(100); 3]);
}

#[test]
fn a_runaway_body_is_left_out_of_the_steps() {
    for speed in [1e9, f32::MAX] {
        let mut app = stepping(Stepper::builder());
        app.world_mut().spawn(BALL);
        let runaway = app.world_mut().spawn(FastBody::new(Vec3::X * speed, 0.5)).id();
        (0..3).for_each(|_| assert_eq!(steps_of_a_tick(&mut app), [ms(4), ms(4), ms(2)]));
        assert_logged_once(&[&format!("entity {runaway}"), "may tunnel"]);
    }
}

#[test]
fn a_body_that_gains_speed_in_every_step_lets_the_tick_end() {
    let mut app = stepping(Stepper::builder());
    app.world_mut().spawn(BALL);
    app.add_systems(StepUpdate, |mut body: Single<&mut FastBody>| body.velocity *= 3.0);
    for _ in 0..100 {
        assert!(steps_of_a_tick(&mut app).len() < 20);
    }
    assert_logged_once(&["may tunnel"]);
}
