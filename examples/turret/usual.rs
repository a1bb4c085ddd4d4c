//! The same game as it is usually written: a float for each timer, counted down on every frame.

use crate::Outcome;
use crate::scene::Scene;
use crate::script::{CAMERA_HALF_LIFE, Effects, HIT_STOP, LENGTH, THOUGHTS_A_SECOND};

pub fn play(frames: &[f64]) -> Outcome {
    let (mut scene, mut outcome) = (Scene::new(), Outcome::new());
    let (mut elapsed, mut frozen, mut until_shot, mut until_thought) = (0.0, 0.0, 0.0, 0.0);
    let mut camera = scene.drone;
    // A fixed part of the gap on each frame, chosen by eye at 60 fps.
    let camera_pull = steadystep::damping(CAMERA_HALF_LIFE, 1.0 / 60.0);

    for &dt in frames.iter().cycle() {
        if elapsed >= LENGTH.as_secs_f64() {
            break;
        } else if frozen > 0.0 {
            frozen -= dt;
            continue;
        }
        let effects = Effects::at(elapsed);
        let world_dt = dt * effects.world_speed;
        let drone_dt = world_dt * effects.drone_speed;
        elapsed += dt;
        until_thought -= drone_dt;
        if until_thought <= 0.0 {
            scene.think();
            until_thought = 1.0 / f64::from(THOUGHTS_A_SECOND);
        }
        if scene.advance(world_dt, drone_dt).is_some() {
            frozen = HIT_STOP.as_secs_f64();
        }
        until_shot -= dt;
        if until_shot <= 0.0 {
            scene.shoot(0.0);
            until_shot = if scene.needs_reload() {
                effects.reload().as_secs_f64()
            } else {
                60.0 / f64::from(effects.rounds_a_minute)
            };
        }
        camera += (scene.drone - camera) * camera_pull;
        outcome.see_camera(camera - scene.drone);
    }
    outcome.ending_with(scene)
}
