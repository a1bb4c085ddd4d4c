//! The same game as it is usually written: a float for each timer, counted down on every frame.

use crate::Outcome;
use crate::world::{CAMERA_HALF_LIFE, HIT_STOP, LENGTH, ROUNDS_A_MINUTE, Scene, THOUGHTS_A_SECOND};

pub fn play(frames: &[f64]) -> Outcome {
    let (mut scene, mut outcome) = (Scene::new(), Outcome::new());
    let (mut elapsed, mut frozen, mut reloading, mut pondering) = (0.0, 0.0, 0.0, 0.0);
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
        elapsed += dt;
        pondering -= dt;
        if pondering <= 0.0 {
            scene.think();
            pondering = 1.0 / f64::from(THOUGHTS_A_SECOND);
        }
        if scene.advance(dt).is_some() {
            frozen = HIT_STOP.as_secs_f64();
        }
        reloading -= dt;
        if reloading <= 0.0 {
            scene.shoot(0.0);
            reloading = 60.0 / f64::from(ROUNDS_A_MINUTE);
        }
        camera += (scene.drone - camera) * camera_pull;
        outcome.see_camera(camera - scene.drone);
    }
    outcome.ending_with(scene)
}
