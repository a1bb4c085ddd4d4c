//! `SmoothTransform` draws between ticks, and never changes the simulation.

use std::f32::consts::{PI, TAU};

use super::*;
use approx::assert_abs_diff_eq;
use bevy::app::FixedMain;
use bevy::ecs::entity_disabling::Disabled;

#[test]
fn it_is_drawn_one_tick_behind_at_any_frame_rate() {
    let (mut app, walker) = walking();
    assert_eq!(xs(&mut app, walker, [0, 2, 3, 1, 37]), [15.0, 17.0, 20.0, 21.0, 58.0]);
    app.virt().pause();
    assert_eq!(xs(&mut app, walker, [7, 70]), [58.0, 58.0]);
}

#[test]
fn rotation_and_scale_are_drawn_too() {
    let (mut app, walker) = walking();
    app.add_systems(FixedUpdate, |mut transform: Single<&mut Transform>| {
        transform.rotate_z(2.0);
        transform.scale.y += 4.0;
    });
    app.frame(ms(7));
    let drawn = *transform(&mut app, walker);
    assert_abs_diff_eq!(drawn.rotation.to_scaled_axis().z, 0.4, epsilon = 1e-4);
    assert_abs_diff_eq!(drawn.scale.y, 1.8, epsilon = 1e-5);
}

#[test]
fn a_turn_of_any_size_is_drawn_at_a_steady_rate() {
    for angle in [0.001, 0.1, -0.28, 0.29, 0.5, 1.0, -2.2, 3.1, 4.0] {
        let (mut app, walker) = walking();
        app.add_systems(FixedUpdate, move |mut it: Single<&mut Transform>| it.rotate_z(angle));
        let short_way = if angle > PI { angle - TAU } else { angle };
        app.frame(ms(5));
        for tenths in 1..10_u8 {
            app.frame(ms(1));
            let turned = 2.0 * transform(&mut app, walker).rotation.z.asin();
            assert_abs_diff_eq!(turned, short_way * f32::from(tenths) / 10.0, epsilon = 1e-4);
        }
    }
}

#[test]
fn fixed_updates_see_the_same_bits_as_without_it() {
    let [without, with] = [false, true].map(|is_smooth| {
        let mut app = game();
        let mut entity = app.world_mut().spawn(Transform::from_xyz(0.1, 0.2, 0.3));
        if is_smooth {
            entity.insert(SmoothTransform::default());
        }
        app.add_systems(FixedLast, |mut it: Single<&mut Transform>| {
            it.rotate_around(Vec3::ONE, Quat::from_rotation_y(0.3));
            it.scale *= 1.001;
        });
        app.note(FixedFirst, |it: Single<&Transform>| **it);
        let mut random = random();
        (0..200).for_each(|_| _ = app.frame(ms((random() * 25.0) as u64)));
        app.noted::<Transform>()
    });
    assert!(with.len() > 200);
    assert_eq!(with, without);
}

#[test]
fn a_teleport_is_not_drawn_on_the_way() {
    let (mut app, walker) = walking();
    let jump = |it: Single<(&mut Transform, &mut SmoothTransform)>| {
        let (mut transform, mut smooth) = it.into_inner();
        transform.translation.x = 1_000.0;
        smooth.teleport();
    };
    app.add_systems(FixedPostUpdate, jump.run_if(run_once));
    assert_eq!(xs(&mut app, walker, [6, 5, 6]), [1_000.0, 1_000.0, 1_002.0]);
}

#[test]
fn a_new_entity_is_never_drawn_where_it_has_not_been() {
    let (mut app, _) = walking();
    let bundle = || (Walker, SmoothTransform::default(), Transform::from_xyz(500.0, 0.0, 0.0));
    let between_frames = app.world_mut().spawn(bundle()).id();
    assert_eq!(xs(&mut app, between_frames, [1, 6]), [500.0, 502.0]);

    let in_a_tick = app.world_mut().spawn(Transform::default()).id();
    let spawn = move |mut commands: Commands| _ = commands.entity(in_a_tick).insert(bundle());
    app.add_systems(FixedPostUpdate, spawn.run_if(run_once));
    assert_eq!(xs(&mut app, in_a_tick, [10, 5, 5]), [500.0, 500.0, 502.0]);
}

#[test]
fn a_write_from_update_takes_effect_at_once() {
    for (frames, expected) in [([1, 6], [300.0, 302.0]), ([7, 1], [302.0, 303.0])] {
        let (mut app, walker) = walking();
        transform(&mut app, walker).translation.x = 300.0;
        assert_eq!(xs(&mut app, walker, frames), expected);
    }
}

#[test]
fn what_update_does_not_write_stays_smooth() {
    let (mut app, walker) = walking();
    app.add_systems(Update, |mut it: Single<&mut Transform>| {
        it.translation.z += 1.0;
        it.scale.x *= -2.0;
        it.rotate_y(0.25);
    });
    assert_eq!(xs(&mut app, walker, [2, 2, 2, 24]), [17.0, 19.0, 21.0, 45.0]);
    let drawn = *transform(&mut app, walker);
    assert_eq!((drawn.translation.z, drawn.scale.x), (4.0, 16.0));
    assert_abs_diff_eq!(drawn.rotation.to_scaled_axis().y, 1.0, epsilon = 1e-5);
}

#[test]
fn a_write_to_the_translation_leaves_the_rotation_simulated() {
    let (mut app, walker) = walking();
    app.add_systems(FixedUpdate, |mut it: Single<&mut Transform>| it.rotate_z(1.0));
    app.add_systems(Update, |mut it: Single<&mut Transform>| it.translation.z += 1.0);
    xs(&mut app, walker, [7, 2, 11]);
    let turned = transform(&mut app, walker).rotation.to_scaled_axis().z;
    assert_abs_diff_eq!(turned, 1.5, epsilon = 1e-4);
}

#[test]
fn children_move_with_their_parent() {
    let (mut app, parent) = walking();
    app.add_plugins((TaskPoolPlugin::default(), TransformPlugin));
    let rider = app.world_mut().spawn((ChildOf(parent), Transform::from_xyz(1.0, 0.0, 0.0))).id();
    let runner = app.world_mut().spawn((ChildOf(parent), Walker, SmoothTransform::default())).id();
    app.frame(ms(10));
    let x = |entity| app.world().get::<GlobalTransform>(entity).unwrap().translation().x;
    assert_eq!([parent, rider, runner].map(x), [25.0, 26.0, 30.0]);
}

#[test]
fn a_change_of_parent_is_not_drawn_as_a_move() {
    let (mut app, walker) = walking();
    let platform = app.world_mut().spawn(Transform::from_xyz(1_000.0, 0.0, 0.0)).id();
    let board = move |world: &mut World| {
        let mut walker = world.entity_mut(walker);
        walker.insert(ChildOf(platform)).get_mut::<Transform>().unwrap().translation.x -= 1_000.0;
    };
    app.add_systems(FixedPostUpdate, board.run_if(run_once));
    assert_eq!(xs(&mut app, walker, [10, 10]), [-970.0, -965.0]);
}

#[test]
fn the_simulated_transform_can_be_read_and_comes_back_on_removal() {
    let (mut app, walker) = walking();
    transform(&mut app, walker).translation.y = 3.0;
    let mut entity = app.world_mut().entity_mut(walker);
    let simulated = entity.get::<SmoothTransform>().unwrap().simulated(entity.get().unwrap());
    assert_eq!(simulated, Transform::from_xyz(20.0, 3.0, 0.0));
    assert_eq!(entity.remove::<SmoothTransform>().get(), Some(&simulated));
}

#[test]
fn inserting_it_again_or_despawning_loses_nothing() {
    let (mut app, walker) = walking();
    app.world_mut().entity_mut(walker).insert(SmoothTransform::default());
    assert_eq!(xs(&mut app, walker, [1, 6]), [20.0, 22.0]);
    app.world_mut().despawn(walker);
    assert_eq!(app.frame(ms(10)), 1);
}

#[test]
fn what_is_at_rest_is_not_marked_as_changed() {
    let mut app = game();
    let pose = Transform::from_xyz(0.1, 0.7, 1e9).with_rotation(Quat::from_rotation_x(0.3));
    app.world_mut().spawn((pose, SmoothTransform::default()));
    app.note(Update, |it: Single<Ref<Transform>>| it.is_changed());
    (0..5).for_each(|_| _ = app.frame(ms(7)));
    assert_eq!(app.noted::<bool>(), [true, false, false, false, false]);
}

#[test]
fn a_fixed_update_run_by_hand_starts_from_the_simulated_transform() {
    let (mut app, walker) = walking();
    note_starts(&mut app);
    app.world_mut().run_schedule(FixedMain);
    assert_eq!(app.noted::<f32>(), [20.0]);
    assert_eq!(transform(&mut app, walker).translation.x, 30.0);

    app.add_systems(Update, tick_by_hand.run_if(run_once));
    app.note(PostUpdate, |walker: Single<&Transform, With<Walker>>| {
        walker.translation.x.round() as u32
    });
    assert_eq!(xs(&mut app, walker, [1, 1]), [36.0, 37.0], "it is drawn again in the same frame");
    assert_eq!(app.noted::<u32>(), [36, 37], "and in time for transform propagation");
}

#[test]
fn a_rollback_starts_from_its_snapshot_even_if_that_was_being_drawn() {
    let (mut app, walker) = walking();
    assert_eq!(xs(&mut app, walker, [5]), [20.0]);
    note_starts(&mut app);
    *transform(&mut app, walker) = Transform::from_xyz(20.0, 1.0, 0.0);
    replay(app.world_mut(), 1);
    app.frame(ms(10));
    assert_eq!(app.noted::<f32>(), [20.0, 30.0]);
}

#[test]
fn an_entity_that_a_tick_enables_is_where_the_simulation_left_it() {
    #[derive(Component, Default)]
    struct Asleep;

    fn check<Off: Component + Default>(mut app: App, walker: Entity, millis: u64) {
        app.world_mut().entity_mut(walker).insert(Off::default());
        let enable = move |mut commands: Commands| _ = commands.entity(walker).remove::<Off>();
        app.add_systems(FixedFirst, enable);
        app.note(FixedPreUpdate, |it: Single<&Transform>| it.translation.x);
        (0..20 / millis).for_each(|_| _ = app.frame(ms(millis)));
        assert_eq!(app.noted::<f32>(), [20.0, 30.0]);
    }

    for millis in [1, 4, 20] {
        let (app, walker) = walking();
        check::<Disabled>(app, walker, millis);
        let (mut app, walker) = walking();
        app.world_mut().register_disabling_component::<Asleep>();
        check::<Asleep>(app, walker, millis);
    }
}

#[test]
fn a_teleport_from_update_keeps_what_was_written_and_only_that() {
    type Write = fn(Mut<Transform>);
    let writes: [(Write, _); 3] = [
        (|mut it| it.translation.x = 15.0, 15.0),
        (|mut it| it.translation.y = 1.0, 20.0),
        (|_| {}, 20.0),
    ];
    for ((write, x), millis) in writes.into_iter().flat_map(|case| [(case, 1), (case, 5)]) {
        let (mut app, walker) = walking();
        note_starts(&mut app);
        write(transform(&mut app, walker));
        app.world_mut().get_mut::<SmoothTransform>(walker).unwrap().teleport();
        (0..5 / millis).for_each(|_| _ = app.frame(ms(millis)));
        assert_eq!(app.noted::<f32>(), [x]);
    }
}

#[test]
fn a_new_value_of_the_component_makes_the_whole_transform_count() {
    let (mut app, walker) = walking();
    note_starts(&mut app);
    *transform(&mut app, walker) = Transform::from_xyz(15.0, 1.0, 0.0);
    *app.world_mut().get_mut(walker).unwrap() = SmoothTransform::default();
    app.frame(ms(5));
    assert_eq!(app.noted::<f32>(), [15.0]);
}

#[test]
fn a_sprite_flips_at_once_while_it_moves_smoothly() {
    let (mut app, walker) = walking();
    app.add_systems(FixedUpdate, |mut it: Single<&mut Transform>| it.scale.x *= -1.0);
    for (millis, x, scale) in [(7, 22.0, -1.0), (5, 27.0, -1.0), (4, 31.0, 1.0)] {
        assert_eq!(xs(&mut app, walker, [millis]), [x]);
        assert_eq!(transform(&mut app, walker).scale, Vec3::new(scale, 1.0, 1.0));
    }
}

#[test]
fn a_sprite_that_is_flipped_by_a_half_turn_is_never_drawn_narrow() {
    for half_turn in [PI, -PI, 180_f32.to_radians() - 0.002] {
        let (mut app, walker) = walking();
        let flip = move |mut it: Single<&mut Transform>| it.rotate_y(half_turn);
        app.add_systems(FixedUpdate, flip.run_if(run_once)).frame(ms(5));
        for _ in 0..20 {
            app.frame(ms(1));
            assert_abs_diff_eq!(transform(&mut app, walker).right().x, -1.0, epsilon = 1e-4);
        }
    }
}

#[test]
fn a_mirrored_sprite_that_shrinks_to_nothing_stays_mirrored() {
    let (mut app, walker) = walking();
    transform(&mut app, walker).scale.x = -1.0;
    app.add_systems(FixedUpdate, |mut it: Single<&mut Transform>| it.scale.x = 0.0);
    app.frame(ms(10));
    assert_eq!(transform(&mut app, walker).scale.x, -0.5);
}
