//! A fast ball, thin walls and a flipper, on plain ticks and with `Hits`. It needs no display.
//!
//! The game itself is in `scenes/src/pinball`, where `parts.rs` and `machine.rs` are the parts to copy.

mod picture;

use std::path::Path;

use scenes::pinball::machine::Machine;
use scenes::pinball::play::{HIT_STOP, Play, Scene, Way};

const WAYS: [Way; 2] = [Way::WholeTicks, Way::Hits];

fn scenes() -> [Scene; 2] {
    [
        Scene {
            name: "A shot at 6 m/s",
            machine: Machine::new([0.34, 0.18], [0.5, 6.0]),
            ticks: 18,
        },
        Scene { name: "A flip", machine: Machine::flipping(0.7, 0.0, [0.0; 2]), ticks: 18 },
    ]
}

fn name(way: Way) -> &'static str {
    match way {
        Way::WholeTicks => "Testing once a tick",
        Way::HitsInOneGo | Way::Hits => "With Hits",
    }
}

fn outcome(play: &Play) -> &'static str {
    if play.has_lost_the_ball() { "goes through" } else { "stays in play" }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rows = Vec::new();
    for scene in scenes() {
        println!("{:22} the ball       hit-stops  corner cut", scene.name);
        let mut plays = Vec::new();
        for way in WAYS {
            let play = Play::of(&scene, way)?;
            let (stops, corner) = (play.stops().count(), play.corner_cut());
            println!("  {:20} {:13} {stops:10} {corner:11.2}", name(way), outcome(&play));
            plays.push(play);
        }
        println!();
        rows.push((scene, plays));
    }
    println!("hit-stops: how often the picture stood for {HIT_STOP:?} on a bumper.");
    println!("corner cut: how far Interpolated draws the ball from where History does, in radii.");

    let file = Path::new("target").join("pinball.svg");
    std::fs::create_dir_all("target")?;
    std::fs::write(&file, picture::draw(&rows))?;
    println!("\nThe true and drawn paths are in {}", file.display());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use scenes::pinball::{machine::BUMPERS, parts::BALL_RADIUS};

    #[test]
    fn only_hits_keeps_the_ball_in_either_scene() {
        let lost = scenes()
            .map(|scene| WAYS.map(|way| Play::of(&scene, way).unwrap().has_lost_the_ball()));
        assert_eq!(lost, [[true, false]; 2]);
    }

    #[test]
    fn a_hit_stop_shows_the_ball_on_the_bumper_for_its_whole_time() {
        let plays = scenes().map(|scene| Play::of(&scene, Way::Hits).unwrap());
        let stops: Vec<_> = plays.iter().flat_map(Play::stops).collect();
        assert!(!stops.is_empty());
        for (ball, time) in stops {
            let gaps = BUMPERS.map(|bumper| bumper.distance_to(ball) - BALL_RADIUS);
            assert!(gaps.iter().any(|gap| gap.abs() < 1e-6), "{gaps:?}");
            assert!(time.abs_diff(HIT_STOP).as_micros() <= 500, "{time:?}");
        }
    }
}
