// Each bullet of the manual's gun is drawn in the ship until its shot, and on its own line after that.

include!("frames.rs");

fn check() {
    let fly = |time: Res<Time>, all: Query<(&mut Transform, &Velocity)>| {
        for (mut transform, velocity) in all {
            transform.translation += velocity.0 * time.delta_secs();
        }
    };
    for fps in [30, 60, 144, 1_000] {
        let mut app = new_game();
        app.add_systems(FixedUpdate, (fly, fire).chain());
        let gun = Gun(Cooldown::new(Rate::hz(7).unwrap()));
        app.world_mut().spawn((gun, Velocity(Vec3::X * 400.0), SmoothTransform::default()));
        let mut count = 0;
        play_frames(&mut app, fps, fps * 2, |world, now| {
            let mut bullets = world.query_filtered::<&Transform, Without<Gun>>();
            let mut bullets: Vec<_> = bullets.iter(world).map(|it| it.translation).collect();
            bullets.sort_by(|a, b| b.y.total_cmp(&a.y));
            for (number, drawn) in bullets.iter().enumerate() {
                let left_at = now.min(number as f32 / 7.0);
                let right = Vec3::new(400.0 * left_at, 900.0 * (now - left_at), 0.0);
                assert!(drawn.distance(right) < 0.05, "{drawn} for {right}, at {fps} fps");
            }
            count = bullets.len();
        });
        assert!(count >= 14);
    }
}
