//! A shake that is added for the picture, and taken away again, leaves the simulation alone.

use super::*;

#[derive(Resource, Default)]
struct Shake(Vec3, Quat);

/// Where the simulation is after 100 ticks that each move it by 1 along x.
fn shaken_by(size: f32, fps: u32) -> Transform {
    let mut app = game();
    let mut random = random();
    let add = move |mut it: Single<&mut Transform>, mut shake: ResMut<Shake>| {
        let amount = (random() as f32 - 0.5) * size;
        *shake = Shake(Vec3::X * amount, Quat::from_rotation_y(amount));
        it.translation += shake.0;
        it.rotation *= shake.1;
    };
    let undo = |mut it: Single<&mut Transform>, shake: Res<Shake>| {
        it.translation -= shake.0;
        it.rotation *= shake.1.inverse();
    };
    app.init_resource::<Shake>().add_systems(PostUpdate, add).add_systems(PreUpdate, undo);
    app.add_systems(FixedUpdate, |mut it: Single<&mut Transform>| {
        it.translation.x += 1.0;
        it.rotate_z(0.01);
    });
    app.note(FixedLast, |it: Single<&Transform>| **it);
    app.world_mut().spawn(SmoothTransform::default());
    (0..fps).for_each(|frame| _ = app.frame(frame_at(fps, frame)));
    app.noted::<Transform>()[99]
}

#[test]
fn a_shaken_entity_gets_as_far() {
    for (size, fps) in [0.01, 3.0, 200.0].into_iter().flat_map(|size| [(size, 30), (size, 144)]) {
        let end = shaken_by(size, fps);
        approx::assert_abs_diff_eq!(end.translation.x, 100.0, epsilon = 1e-4);
        assert!(end.rotation.abs_diff_eq(Quat::from_rotation_z(1.0), 1e-4), "{end:?}");
    }
}

#[test]
fn the_smallest_write_counts_on_an_axis_that_ticks_leave_alone() {
    let (mut app, walker) = walking();
    transform(&mut app, walker).translation.y = 1.0;
    app.frame(ms(1));
    transform(&mut app, walker).translation.y = 1.0_f32.next_up();
    app.frame(ms(10));
    assert_eq!(transform(&mut app, walker).translation.y, 1.0_f32.next_up());
}
