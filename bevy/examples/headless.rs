//! A game with no window: a ball that bounces off a thin wall, in a second of real time.

use bevy::prelude::*;
use bevy_steadystep::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((MinimalPlugins, SteadyStepPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(FrameCap(Some(120.0)))
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((FastBody::new(Vec3::X * 300.0, 0.1), SmoothTransform::default()));
        })
        .add_systems(StepUpdate, fly)
        .add_systems(FixedLast, stop_after_a_second)
        .run()
}

fn fly(time: Res<Time>, ball: Single<(&mut Transform, &mut FastBody)>) {
    let (mut transform, mut body) = ball.into_inner();
    transform.translation += body.velocity * time.delta_secs();
    if (transform.translation.x - 102.0).abs() < body.radius {
        body.velocity.x = -body.velocity.x.abs();
    }
}

fn stop_after_a_second(
    tick: Res<CurrentTick>,
    ball: Single<&Transform>,
    mut exit: MessageWriter<AppExit>,
) {
    if tick.number() == 59 {
        println!("after {:?} the ball is at x = {:.0}", tick.end(), ball.translation.x);
        exit.write(AppExit::Success);
    }
}
