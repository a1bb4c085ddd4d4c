//! Previews a pool break, then plays it with four kinds of loop on four kinds of display.

mod picture;
mod shot;

use std::path::Path;

use scenes::table;
use shot::{Loop, Shot};
use steadystep::Error;

/// Each display's frame times, in seconds, over and over.
const DISPLAYS: [(&str, &[f64]); 4] = [
    ("30 fps", &[1.0 / 30.0]),
    ("60 fps", &[1.0 / 60.0]),
    ("144 fps", &[1.0 / 144.0]),
    ("hitchy", &[0.016, 0.018, 0.009, 0.024, 0.017, 0.052, 0.015, 0.017, 0.004, 0.016, 0.120]),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!(
        "A 16-ball break at {:.0} m/s. Each loop previews it at 60 Hz first.\n",
        table::BREAK[0]
    );
    let mut shots = compare(&[Loop::Plain, Loop::Fixed, Loop::Adaptive])?;
    println!("\nmissed: hits that a step jumped over. lost: balls that went through a cushion.");
    println!("off by: the farthest that a ball ends from its preview; exact is bit for bit.");
    let (adaptive, _) = shots.last().ok_or("no shot was played")?;
    println!("steadystep's table ends with checksum {:016x}.", adaptive.table().checksum());

    println!("\nWith clearance, steps are long in the open and 20 times finer at a contact.\n");
    shots.extend(compare(&[Loop::Clearance])?);

    let file = Path::new("target").join("billiards.svg");
    std::fs::create_dir_all("target")?;
    std::fs::write(&file, picture::draw(&shots))?;
    println!("\nThe paths on hitchy frames are drawn in {}", file.display());
    Ok(())
}

/// Prints a column for each loop. Returns each one's play on the last display, and its preview.
fn compare(kinds: &[Loop]) -> Result<Vec<(Shot, Shot)>, Error> {
    let names: Vec<String> = kinds.iter().map(|kind| format!("| {:<26}", kind.name())).collect();
    println!("{:8}{}", "", names.join(" ").trim_end());
    println!("{:8}{}", "", vec!["| steps missed lost   off by"; kinds.len()].join(" "));

    let previews: Vec<Shot> = kinds.iter().copied().map(Shot::preview).collect::<Result<_, _>>()?;
    let mut plays = Vec::new();
    for (display, frames) in DISPLAYS {
        plays = kinds.iter().map(|&kind| Shot::play(kind, frames)).collect::<Result<_, _>>()?;
        let cells: Vec<String> = plays.iter().zip(&previews).map(cell).collect();
        println!("{display:8}{}", cells.join(" "));
    }
    Ok(plays.into_iter().zip(previews).collect())
}

fn cell((play, preview): (&Shot, &Shot)) -> String {
    let (missed, lost) = (play.table().missed_hits, play.table().lost_balls());
    format!("| {:5} {missed:6} {lost:4} {:>8}", play.steps, play.distance_from(preview))
}
