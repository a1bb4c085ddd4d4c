//! The game's loop on steadystep, with hit-stop, a damped camera, and a save file.

use std::error::Error;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use steadystep::{Interpolate, Interpolated, Rate, Saved, Stepper, damping};

use crate::Outcome;
use crate::script::{CAMERA_HALF_LIFE, HIT_STOP, LENGTH};
use crate::world::World;

#[derive(Serialize, Deserialize)]
struct Game {
    world: World,
    drone: Interpolated<f64>,
    camera: Interpolated<f64>,
}

#[derive(Serialize, Deserialize)]
struct SaveFile {
    game: Game,
    time: Saved,
}

/// Plays on `frames`, over and over. At `save_at` it saves, quits and loads.
pub fn play(frames: &[f64], mut save_at: Option<Duration>) -> Result<Outcome, Box<dyn Error>> {
    let world = World::new()?;
    let drone = Interpolated::new(world.scene.drone);
    let mut game = Game { world, drone, camera: drone };
    let mut stepper = Stepper::fixed(Rate::HZ_60);
    stepper.hold_at(LENGTH.as_secs() * 60); // so that every run ends on the same tick
    let mut outcome = Outcome::new();

    for &delta in frames.iter().cycle() {
        stepper.begin_frame_with_secs(delta)?;
        while let Some(tick) = stepper.next_tick() {
            if let Some(hit) = game.world.play(tick)? {
                stepper.freeze(hit, HIT_STOP);
            }
            game.drone.push(game.world.scene.drone);
            let pull = damping(CAMERA_HALF_LIFE, tick.dt());
            game.camera.push(game.camera.current().interpolate(game.drone.current(), pull));
        }
        outcome.see_camera(game.camera.at(stepper.alpha()) - game.drone.at(stepper.alpha()));

        if stepper.simulated() == LENGTH {
            break;
        }
        if save_at.take_if(|at| stepper.simulated() >= *at).is_some() {
            let file = serde_json::to_string(&SaveFile { game, time: stepper.save() })?;
            let loaded: SaveFile = serde_json::from_str(&file)?;
            (game, stepper) = (loaded.game, Stepper::fixed(Rate::HZ_60));
            stepper.restore(&loaded.time);
        }
    }
    Ok(outcome.ending_with(game.world.scene))
}
