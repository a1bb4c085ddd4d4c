// The manual's breakout, with two balls at 1,600 px/s.

include!("frames.rs");

/// How far a ball's centre can go from the middle of the court.
const ROOM: Vec2 = Vec2::new(300.0, 250.0);
const RADIUS: f32 = 8.0;
const VELOCITIES: [Vec2; 2] = [Vec2::new(960.0, 1_280.0), Vec2::new(-960.0, 1_280.0)];

fn add(app: &mut App, kind: Kind, at: Vec2, half_size: Vec2, velocity: Vec2) -> Entity {
    let transform = Transform::from_translation(at.extend(0.0));
    app.world_mut().spawn((transform, Collider { kind, half_size, velocity })).id()
}

/// Four thin walls, and two balls that leave the middle as mirror images.
fn court() -> (App, [Entity; 2]) {
    let mut app = new_game();
    app.init_resource::<Score>().add_systems(FixedUpdate, play);
    for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        let half_size = side.perp().abs() * 400.0 + 1.0;
        add(&mut app, Kind::Wall, side * (ROOM + RADIUS + 1.0), half_size, Vec2::ZERO);
    }
    let balls = VELOCITIES.map(|velocity| {
        let ball = add(&mut app, Kind::Ball, Vec2::ZERO, Vec2::splat(RADIUS), velocity);
        app.world_mut().entity_mut(ball).insert(SmoothTransform::default()).id()
    });
    (app, balls)
}

/// The mirror images reach each brick of the middle column at the same moment.
fn twenty_bricks_score_twenty(fps: u32) {
    let (mut app, _) = court();
    for number in 0..20_u8 {
        let at =
            Vec2::new(110.0 * (f32::from(number % 5) - 2.0), 100.0 + 35.0 * f32::from(number / 5));
        add(&mut app, Kind::Brick, at, Vec2::new(50.0, 15.0), Vec2::ZERO);
    }
    let mut left = 20;
    play_frames(&mut app, fps, 20 * fps, |world, _| {
        left = world.query::<&Collider>().iter(world).filter(|it| it.kind == Kind::Brick).count();
        assert_eq!(world.resource::<Score>().0 as usize + left, 20);
    });
    assert_eq!(left, 0, "at {fps} fps");
}

/// Between walls, a ball's path is a straight line that is folded into the court.
fn the_balls_are_drawn_on_their_true_paths(fps: u32) {
    let (mut app, balls) = court();
    play_frames(&mut app, fps, 5 * fps, |world, now| {
        for (ball, velocity) in balls.into_iter().zip(VELOCITIES) {
            let right = ((velocity * now - ROOM).rem_euclid(4.0 * ROOM) - 2.0 * ROOM).abs() - ROOM;
            let drawn = world.get::<GlobalTransform>(ball).unwrap().translation().xy();
            assert!(drawn.distance(right) < 0.5, "{drawn} for {right}, at {fps} fps");
        }
    });
}

fn a_paddle_that_rises_sends_a_ball_back_faster() {
    let mut app = new_game();
    app.init_resource::<Score>().add_systems(FixedUpdate, play);
    let ball = add(&mut app, Kind::Ball, Vec2::Y * 100.0, Vec2::splat(RADIUS), Vec2::Y * -1_600.0);
    add(&mut app, Kind::Wall, Vec2::ZERO, Vec2::new(40.0, 2.0), Vec2::Y * 200.0);
    play_frames(&mut app, 60, 10, |_, _| {});
    assert_eq!(app.world().get::<Collider>(ball).unwrap().velocity, Vec2::Y * 2_000.0);
}

fn check() {
    for fps in [30, 60, 144] {
        twenty_bricks_score_twenty(fps);
        the_balls_are_drawn_on_their_true_paths(fps);
    }
    a_paddle_that_rises_sends_a_ball_back_faster();
}
