//! A fixed update sees each `GlobalTransform` as the tick before left it.

use super::*;

#[test]
fn leaving_a_parent_in_place_has_one_result() {
    for (fps, is_smooth) in [30, 60, 144].into_iter().flat_map(|fps| [(fps, false), (fps, true)]) {
        let mut app = game();
        app.add_plugins((TaskPoolPlugin::default(), TransformPlugin));
        let train = app.world_mut().spawn((Walker, Transform::default())).id();
        let rider =
            app.world_mut().spawn((ChildOf(train), Transform::from_xyz(1.0, 0.0, 0.0))).id();
        if is_smooth {
            app.world_mut().entity_mut(train).insert(SmoothTransform::default());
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
