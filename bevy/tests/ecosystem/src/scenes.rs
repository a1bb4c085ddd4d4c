//! The plug-in's components can be written in `bsn!`.

use bevy::prelude::*;
use bevy_steadystep::prelude::*;

#[test]
fn a_scene_can_have_a_fast_body() {
    let mut app = crate::game();
    app.add_plugins((AssetPlugin::default(), bevy::scene::ScenePlugin));
    let scene = bsn! { FastBody { radius: 0.25 } SmoothTransform };
    let bullet = app.world_mut().spawn_scene(scene).unwrap();
    assert_eq!(bullet.get(), Some(&FastBody::new(Vec3::ZERO, 0.25)));
    assert!(bullet.contains::<SmoothTransform>());
}
