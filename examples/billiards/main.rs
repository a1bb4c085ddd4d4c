//! Plays the same pool shots with three kinds of loop, and shows what exact hits are worth.
//!
//! The game itself is in `scenes/src/table`, where `pieces.rs` is the part to copy.

mod picture;
mod pots;
mod shot;

use std::path::Path;

use pots::Pot;
use scenes::table::Way;
use shot::Shot;
use steadystep::Error;

const WAYS: [(Way, &str); 3] = [
    (Way::WholeTicks, "Testing once a tick"),
    (Way::ShortSteps, "Testing every quarter radius"),
    (Way::Hits, "With Hits"),
];
const RATES: [u32; 3] = [30, 60, 144];
/// Displays, as frame times in seconds.
const STEADY: &[f64] = &[1.0 / 60.0];
const FAST: &[f64] = &[1.0 / 144.0];
const HITCHY: &[f64] = &[0.016, 0.018, 0.009, 0.024, 0.017, 0.052, 0.015, 0.004, 0.016, 0.120];

/// Everything that one loop played.
struct Trial {
    name: &'static str,
    pots: Vec<Pot>,
    /// The break at each of `RATES`.
    breaks: Vec<Shot>,
}

impl Trial {
    fn of((way, name): (Way, &'static str)) -> Result<Self, Error> {
        let breaks = RATES.iter().map(|&hz| Shot::play(way, hz, STEADY));
        Ok(Self { name, pots: pots::play_all(way)?, breaks: breaks.collect::<Result<_, _>>()? })
    }

    fn pots_made(&self) -> usize {
        self.pots.iter().filter(|pot| pot.is_made).count()
    }

    /// The farthest apart that any ball ends in two of the breaks, in millimetres.
    fn spread(&self) -> f64 {
        let tables = || self.breaks.iter().map(|shot| &shot.table);
        1e3 * tables().flat_map(|a| tables().map(|b| a.distance_from(b))).fold(0.0, f64::max)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("Most pool games move the balls and then test which overlap, so they find hits late.");
    println!(
        "Here are two such loops beside steadystep's Hits, which finds each hit's exact moment."
    );
    let trials = WAYS.into_iter().map(Trial::of).collect::<Result<Vec<_>, _>>()?;
    print_pots(&trials);
    print_breaks(&trials);
    print_displays()?;

    let file = Path::new("target").join("billiards.svg");
    std::fs::create_dir_all("target")?;
    std::fs::write(&file, picture::draw(&trials))?;
    println!("\nThe pots and breaks are drawn in {}", file.display());
    Ok(())
}

fn print_pots(trials: &[Trial]) {
    println!("\n{} perfectly aimed pots, at 60 ticks a second. All should go in.\n", pots::COUNT);
    println!("  {:28} {:>6} {:>7}", "", "made", "missed");
    for trial in trials {
        let made = trial.pots_made();
        println!("  {:28} {made:6} {:7}", trial.name, pots::COUNT - made);
    }
}

fn print_breaks(trials: &[Trial]) {
    let [slow, usual, fast] = RATES;
    println!("\nOne break, at {slow}, {usual} and {fast} ticks a second. All should end alike.\n");
    for trial in trials {
        println!("  {:28} the endings differ by {:8.3} mm", trial.name, trial.spread());
    }
}

fn print_displays() -> Result<(), Box<dyn std::error::Error>> {
    let checksum = |frames| Shot::play(Way::Hits, 60, frames).map(|shot| shot.table.checksum());
    let steady = checksum(STEADY)?;
    if [checksum(FAST)?, checksum(HITCHY)?] != [steady; 2] {
        return Err("the break depends on the display".into());
    }
    println!("\nAt 60 ticks a second, the break ends on the very same bits at 60 fps, at 144 fps");
    println!("and on a display that hitches: checksum {steady:016x}.");
    Ok(())
}

#[test]
fn only_hits_makes_every_pot_and_ends_the_break_alike_at_any_rate() {
    let trials = WAYS.map(|way| Trial::of(way).unwrap());
    assert_eq!(trials.each_ref().map(|it| it.pots_made() == pots::COUNT), [false, false, true]);
    assert_eq!(trials.each_ref().map(|it| it.spread() < 0.01), [false, false, true]);
}
