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
    camera: f64,
}

#[derive(Serialize, Deserialize)]
struct SaveFile {
    game: Game,
    time: Saved,
}

/// Plays on `frames`, over and over. At `save_at` it saves, quits and loads.
pub fn play(frames: &[f64], mut save_at: Option<Duration>) -> Result<Outcome, Box<dyn Error>> {
    let world = World::new()?;
    let mut game =
        Game { drone: Interpolated::new(world.scene.drone), camera: world.scene.drone, world };
    let mut stepper = Stepper::fixed(Rate::HZ_60);
    stepper.hold_at(LENGTH.as_secs() * 60); // so that every run ends on the same tick
    let mut outcome = Outcome::new();

    for &delta in frames.iter().cycle() {
        let drawn_before = stepper.drawn_time();
        stepper.begin_frame_with_secs(delta)?;
        while let Some(tick) = stepper.next_tick() {
            if let Some(hit) = game.world.play(tick)? {
                stepper.freeze(hit, HIT_STOP);
            }
            game.drone.push(game.world.scene.drone);
        }

        // The camera is part of the picture, so it moves by the time that the picture did.
        let shown = (stepper.drawn_time() - drawn_before).as_secs_f64();
        let drone = game.drone.at(stepper.alpha());
        game.camera = game.camera.interpolate(&drone, damping(CAMERA_HALF_LIFE, shown));
        outcome.see_camera(game.camera - drone);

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
