//! A copy of a smooth entity goes on from the simulated `Transform`, and has no past of its own.

use super::*;

#[test]
fn a_clone_that_a_tick_places_is_drawn_there() {
    let (mut app, prefab) = walking();
    let clone = app.world_mut().spawn_empty().id();
    let place = move |world: &mut World| {
        world.entity_mut(prefab).clone_with_opt_out(clone, |_| {});
        world.get_mut::<Transform>(clone).unwrap().translation.x = 1_000.0;
    };
    app.add_systems(FixedPostUpdate, place.run_if(run_once));
    assert_eq!(xs(&mut app, clone, [6, 3, 3, 5]), [1_000.0, 1_000.0, 1_000.0, 1_002.0]);
}

/// Copies the two components as a scene does, onto an entity that may have them already.
fn copy_by_reflection(world: &mut World, from: Entity, to: Entity) {
    let (smooth, transform) = world.entity(from).components::<(&SmoothTransform, &Transform)>();
    for value in
        [smooth as &dyn PartialReflect, transform].map(|it| through_a_scene_file(world, it))
    {
        let registry = world.resource::<AppTypeRegistry>().clone();
        let registry = registry.read();
        let id = value.get_represented_type_info().unwrap().type_id();
        registry.get_type_data::<ReflectComponent>(id).unwrap().apply_or_insert_mapped(
            &mut world.entity_mut(to),
            &*value,
            &registry,
            &mut (),
            bevy::ecs::relationship::RelationshipHookMode::Run,
        );
    }
}

#[test]
fn a_copy_made_between_ticks_simulates_from_the_simulated_transform() {
    let ways: [fn(&mut World, Entity, Entity); 3] = [
        |world, from, to| _ = world.entity_mut(from).clone_with_opt_out(to, |_| {}),
        copy_by_reflection,
        |world, from, to| {
            world.entity_mut(to).insert(SmoothTransform::default());
            copy_by_reflection(world, from, to);
        },
    ];
    for (copy, millis) in ways.into_iter().flat_map(|way| [(way, 1), (way, 5)]) {
        let (mut app, walker) = walking();
        app.register_type::<Transform>();
        let twin = app.world_mut().spawn(Walker).id();
        copy(app.world_mut(), walker, twin);
        app.world_mut().despawn(walker);
        note_starts(&mut app);
        (0..5 / millis).for_each(|_| _ = app.frame(ms(millis)));
        assert_eq!(app.noted::<f32>(), [20.0]);
    }
}

/// Version 0.2 wrote this, for an entity that was drawn halfway through a tick.
#[test]
fn a_scene_from_an_earlier_release_opens_whole() {
    let text = r#"{"bevy_steadystep::drawing::smooth::SmoothTransform":(drawing:Some((
        simulated:(translation:(30.0,0.0,0.0),rotation:(0.0,0.0,0.47942555,0.87758255),scale:(1.0,2.0,1.0)),
        drawn:(translation:(25.0,0.0,0.0),rotation:(0.0,0.0,0.24740398,0.9689124),scale:(1.0,1.5,1.0)))))}"#;
    let pose = |x, (z, w), height| Transform {
        translation: Vec3::X * x,
        rotation: Quat::from_xyzw(0.0, 0.0, z, w),
        scale: Vec3::new(1.0, height, 1.0),
    };
    let app = game();
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let seed = bevy::reflect::serde::ReflectDeserializer::new(&registry);
    let value = ron::Options::default().from_str_seed(text, seed).unwrap();
    let smooth = SmoothTransform::from_reflect(&*value).unwrap();
    let drawn = pose(25.0, (0.24740398, 0.9689124), 1.5);
    assert_eq!(smooth.simulated(&drawn), pose(30.0, (0.47942555, 0.87758255), 2.0));
}

#[test]
fn a_scene_may_name_the_component_and_none_of_its_fields() {
    let mut app = game();
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let text = format!("{{{:?}: ()}}", SmoothTransform::type_path());
    let registry = registry.read();
    let seed = bevy::reflect::serde::ReflectDeserializer::new(&registry);
    let value = ron::Options::default().from_str_seed(&text, seed).unwrap();
    assert!(app.world_mut().spawn_empty().insert_reflect(value).contains::<SmoothTransform>());
}
