//! A fast ball, thin walls and a flipper, on plain ticks and with contacts. It needs no display.

mod picture;

use std::path::Path;

use scenes::pinball::machine::{Cut, Machine};
use scenes::pinball::play::{HIT_STOP, Play, Scene};

const CUTS: [Cut; 3] = [Cut::WholeTicks, Cut::Contacts, Cut::ContactsAndSpin];

fn scenes() -> [Scene; 2] {
    let mut flipped = Machine::cradling(0.7, 0.0);
    flipped.flip();
    [
        Scene {
            name: "A shot at 6 m/s",
            machine: Machine::new([0.34, 0.18], [0.5, 6.0]),
            ticks: 18,
        },
        Scene { name: "A flip", machine: flipped, ticks: 18 },
    ]
}

fn name(cut: Cut) -> &'static str {
    match cut {
        Cut::WholeTicks => "plain 60 Hz ticks",
        Cut::Contacts => "contacts alone",
        Cut::ContactsAndSpin => "contacts and spin",
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rows = Vec::new();
    for scene in scenes() {
        println!("{:22} steps  through  hit-stops  corner cut", scene.name);
        let mut plays = Vec::new();
        for cut in CUTS {
            let play = Play::of(&scene, cut)?;
            let (passes, stops) = (play.machine.passes, play.stops().count());
            let (steps, corner) = (play.steps, play.corner_cut());
            println!("  {:20} {steps:5} {passes:8} {stops:10} {corner:11.2}", name(cut));
            plays.push(play);
        }
        println!();
        rows.push((scene, plays));
    }
    println!("through: how often the ball went through a wall or the flipper.");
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
    use scenes::pinball::geometry::length;
    use scenes::pinball::machine;

    #[test]
    fn only_contacts_and_spin_keep_the_ball_in_both_scenes() {
        let kept = scenes()
            .map(|scene| CUTS.map(|cut| Play::of(&scene, cut).unwrap().machine.passes == 0));
        assert_eq!(kept, [[false, true, true], [false, false, true]]);
    }

    #[test]
    fn a_hit_stop_shows_the_ball_on_the_bumper_for_its_whole_time() {
        let plays = scenes().map(|scene| Play::of(&scene, Cut::ContactsAndSpin).unwrap());
        let stops: Vec<_> = plays.iter().flat_map(Play::stops).collect();
        assert!(!stops.is_empty());
        for (ball, time) in stops {
            let gaps = machine::BUMPERS.map(|bumper| {
                length(bumper.offset_to(ball)) - bumper.radius - machine::BALL_RADIUS
            });
            assert!(gaps.iter().any(|gap| gap.abs() < 1e-6), "{gaps:?}");
            assert!(time.abs_diff(HIT_STOP).as_micros() <= 500, "{time:?}");
        }
    }
}
