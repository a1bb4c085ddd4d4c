//! A court, a paddle and two balls for the manual's breakout.

use bevy::prelude::*;
use bevy_steadystep::prelude::*;

use crate::Paints;
use breakout::{Collider, Kind, Score};

mod breakout {
    include!(concat!(env!("OUT_DIR"), "/breakout.rs"));
}

const CENTRE: Vec2 = Vec2::new(520.0, 0.0);
const HALF_COURT: Vec2 = Vec2::new(140.0, 205.0);
const BALL_RADIUS: f32 = 6.0;
const PADDLE_SPEED: f32 = 200.0;
/// How far the paddle may go from the middle. A ball always fits between it and a wall.
const PADDLE_RANGE: f32 = 90.0;

#[derive(Component)]
pub struct Ball;

#[derive(Component)]
struct Paddle;

pub fn plugin(app: &mut App) {
    app.init_resource::<Score>()
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, (steer, breakout::play).chain())
        .add_systems(FixedLast, report.run_if(at_rate(Rate::hz(1).unwrap())));
}

fn block(kind: Kind, colour: Color, at: Vec2, half_size: Vec2) -> impl Bundle {
    let transform = Transform::from_translation((CENTRE + at).extend(0.0));
    let collider = Collider { kind, half_size, velocity: Vec2::ZERO };
    (Sprite::from_color(colour, half_size * 2.0), transform, collider)
}

fn set_up(mut commands: Commands, paints: Res<Paints>) {
    for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        let half_size = side.perp().abs() * HALF_COURT + 1.0;
        commands.spawn(block(Kind::Wall, Color::WHITE, side * HALF_COURT, half_size));
    }
    for number in 0..20_u8 {
        let (column, row) = (f32::from(number % 5), f32::from(number / 5));
        let at = Vec2::new(54.0 * (column - 2.0), 100.0 + 24.0 * row);
        let colour = Color::hsl(140.0 + 12.0 * row, 0.45, 0.5);
        commands.spawn(block(Kind::Brick, colour, at, Vec2::new(24.0, 9.0)));
    }
    let paddle = block(Kind::Wall, Color::WHITE, Vec2::Y * -170.0, Vec2::new(30.0, 4.0));
    commands.spawn((paddle, Paddle, SmoothTransform::default()));
    for velocity in [Vec2::new(170.0, 130.0), Vec2::new(-200.0, 90.0)] {
        let collider = Collider { kind: Kind::Ball, half_size: Vec2::splat(BALL_RADIUS), velocity };
        let disc = paints.disc(&paints.blue, CENTRE - Vec2::Y * 140.0, BALL_RADIUS);
        commands.spawn((disc, collider, Ball, SmoothTransform::default()));
    }
}

fn steer(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    paddle: Single<(&Transform, &mut Collider), With<Paddle>>,
) {
    let (transform, mut collider) = paddle.into_inner();
    let push = |key| f32::from(keys.pressed(key) || keys.just_pressed(key));
    let step =
        (push(KeyCode::ArrowRight) - push(KeyCode::ArrowLeft)) * PADDLE_SPEED * time.delta_secs();
    let x = transform.translation.x - CENTRE.x;
    collider.velocity.x = ((x + step).clamp(-PADDLE_RANGE, PADDLE_RANGE) - x) / time.delta_secs();
}

fn report(
    score: Res<Score>,
    paddle: Single<&Transform, With<Paddle>>,
    balls: Query<&Transform, With<Ball>>,
) {
    let is_out = |ball: &&Transform| (ball.translation.xy() - CENTRE).abs().cmpgt(HALF_COURT).any();
    let (paddle, out) = (paddle.translation.x - CENTRE.x, balls.iter().filter(is_out).count());
    println!("score={} paddle={paddle:.0} balls_out={out}", score.0);
}
