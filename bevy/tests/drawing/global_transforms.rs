//! A smooth entity's `GlobalTransform` follows it while it moves. Every other one is Bevy's and the game's.

use bevy::transform::systems::StaticTransformOptimizations;

use super::*;

#[test]
fn leaving_a_smooth_parent_in_place_has_one_result() {
    for (fps, is_smooth) in [30, 60, 144].into_iter().flat_map(|fps| [(fps, false), (fps, true)]) {
        let mut app = game();
        app.add_plugins((TaskPoolPlugin::default(), TransformPlugin));
        let train = app.world_mut().spawn((Walker, SmoothTransform::default())).id();
        let rider =
            app.world_mut().spawn((ChildOf(train), Transform::from_xyz(1.0, 0.0, 0.0))).id();
        if is_smooth {
            app.world_mut().entity_mut(rider).insert(SmoothTransform::default());
        }
        app.add_systems(FixedUpdate, |mut train: Single<&mut Transform, With<Walker>>| {
            train.translation.x += 10.0;
        });
        app.add_systems(FixedPostUpdate, move |tick: Res<CurrentTick>, mut commands: Commands| {
            if tick.number() == 8 {
                commands.entity(rider).remove_parent_in_place();
            }
        });
        (0..fps / 5).for_each(|frame| _ = app.frame(frame_at(fps, frame)));
        assert_eq!(transform(&mut app, rider).translation.x, 81.0, "at {fps} fps");
    }
}

#[test]
fn update_sees_a_child_where_it_is_drawn_in_frames_with_and_without_a_tick() {
    let (mut app, walker) = walking();
    app.add_plugins((TaskPoolPlugin::default(), TransformPlugin));
    app.world_mut().spawn((ChildOf(walker), Transform::from_xyz(100.0, 0.0, 0.0)));
    app.note(Update, |child: Single<&GlobalTransform, With<ChildOf>>| {
        child.translation().x.round()
    });
    (0..4).for_each(|_| _ = app.frame(ms(4)));
    assert_eq!(app.noted::<f32>(), [119.0, 123.0, 127.0, 131.0]);
}

fn play_a_second(app: &mut App, fps: u32) {
    app.fixed().set_timestep_hz(64.0);
    (0..fps).for_each(|frame| _ = app.frame(frame_at(fps, frame)));
}

#[test]
fn every_tick_sees_an_origin_that_the_game_shifted() {
    for fps in [30, 60, 144] {
        let mut app = game();
        app.add_plugins((TaskPoolPlugin::default(), TransformPlugin));
        app.world_mut().spawn((Walker, Transform::default()));
        app.add_systems(FixedUpdate, |mut it: Single<&mut Transform>| it.translation.x += 1.0);
        let shift = |it: Single<(&Transform, &mut GlobalTransform)>| {
            let (local, mut global) = it.into_inner();
            *global = GlobalTransform::from_translation(local.translation - Vec3::Y * 1_000.0);
        };
        app.add_systems(PostUpdate, shift.after(TransformSystems::Propagate)).frame(ms(0));
        app.note(FixedFirst, |it: Single<&GlobalTransform>| it.translation().y);
        play_a_second(&mut app, fps);
        assert_eq!(app.noted::<f32>(), [-1_000.0; 64], "at {fps} fps");
    }
}

#[test]
fn a_game_that_sorts_by_y_has_the_last_word_at_rest_and_on_the_move() {
    for fps in [30, 60, 144] {
        let mut app = game();
        app.add_plugins((TaskPoolPlugin::default(), TransformPlugin));
        app.world_mut().spawn(SmoothTransform::default());
        app.add_systems(FixedUpdate, |tick: Res<CurrentTick>, mut it: Single<&mut Transform>| {
            if (20..30).contains(&tick.number()) {
                it.translation.x += 1.0;
            }
        });
        let sort = |mut global: Single<&mut GlobalTransform, Changed<Transform>>| {
            **global = GlobalTransform::from_translation(global.translation().with_z(7.0));
        };
        app.add_systems(PostUpdate, sort.after(TransformSystems::Propagate));
        app.note(Last, |it: Single<&GlobalTransform>| it.translation().z);
        play_a_second(&mut app, fps);
        assert_eq!(app.noted::<f32>(), vec![7.0; fps as usize], "at {fps} fps");
    }
}

#[test]
fn nothing_is_propagated_without_the_transform_plugin() {
    let (mut app, walker) = walking();
    app.init_resource::<StaticTransformOptimizations>();
    app.world_mut().spawn((ChildOf(walker), Transform::from_xyz(1.0, 0.0, 0.0)));
    app.world_mut().spawn((Walker, SmoothTransform::default()));
    app.note(FixedUpdate, |all: Query<&GlobalTransform>| all.iter().all(|it| *it == default()));
    play_a_second(&mut app, 30);
    assert_eq!(app.noted::<bool>(), [true; 64]);
}
