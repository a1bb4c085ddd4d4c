//! A minute of a turret's fire on four kinds of display, with steadystep and with the usual floats.
//! It has reloads, a haste buff, a stasis field, hit-stop, and a slow motion that spares the player.

mod scene;
mod script;
mod steady;
mod usual;
mod world;

use std::error::Error;

use scene::Scene;
use script::{
    HASTE, LENGTH, MAGAZINE, RELOAD, ROUNDS_A_MINUTE, SLOW_MOTION, STASIS, THOUGHTS_A_SECOND,
};

/// Each display's frame times, in seconds, over and over.
const DISPLAYS: [(&str, &[f64]); 4] = [
    ("20 fps", &[1.0 / 20.0]),
    ("60 fps", &[1.0 / 60.0]),
    ("144 fps", &[1.0 / 144.0]),
    ("uneven", &[0.011, 0.019, 0.007, 0.033, 0.016, 0.004, 0.058, 0.014, 0.021]),
];

struct Outcome {
    scene: Scene,
    /// The farthest that the camera trailed the drone.
    camera_lag: f64,
}

impl Outcome {
    fn new() -> Self {
        Self { scene: Scene::new(), camera_lag: 0.0 }
    }

    fn see_camera(&mut self, lag: f64) {
        self.camera_lag = self.camera_lag.max(lag.abs());
    }

    fn ending_with(self, scene: Scene) -> Self {
        Self { scene, ..self }
    }

    fn print(&self, display: &str) {
        let Scene { shots, thoughts, spacing, .. } = self.scene;
        let [least, most] = spacing.unwrap_or_default();
        let (lag, checksum) = (self.camera_lag, self.scene.checksum());
        println!(
            "  {display:13}{shots:5} {thoughts:9} {least:6.2} to {most:5.2} m {lag:9.2} m  {checksum:016x}"
        );
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "{LENGTH:?} of a gun at {ROUNDS_A_MINUTE} rounds a minute, with AI at {THOUGHTS_A_SECOND} Hz and hit-stop."
    );
    println!(
        "It reloads for {RELOAD:?} after every {MAGAZINE} rounds. Bullets apart is for the first magazine."
    );
    for (effect, seconds) in [
        ("the gun has haste", HASTE),
        ("the drone is in a stasis field", STASIS),
        ("everything but the gun is in slow motion", SLOW_MOTION),
    ] {
        println!("From {} to {} s, {effect}.", seconds.start, seconds.end);
    }
    println!("\n{:15}shots  thoughts     bullets apart  camera lag  checksum", "");

    println!("the usual floats");
    for (display, frames) in DISPLAYS {
        usual::play(frames).print(display);
    }

    println!("steadystep, saved and loaded halfway");
    let unsaved = steady::play(DISPLAYS[1].1, None)?.scene.checksum();
    for (display, frames) in DISPLAYS {
        let outcome = steady::play(frames, Some(LENGTH / 2))?;
        outcome.print(display);
        if outcome.scene.checksum() != unsaved {
            return Err(format!("the game on {display} frames went its own way").into());
        }
    }
    println!(
        "\nEvery steadystep run ends as one that was never saved does, with checksum {unsaved:016x}."
    );
    Ok(())
}
