//! Plays the same pool shots with three kinds of loop, and shows what exact hits are worth.

mod loops;
mod picture;
mod pots;
mod shot;

use std::path::Path;

use loops::Loop;
use pots::Pot;
use shot::Shot;
use steadystep::Error;

const RATES: [u32; 3] = [30, 60, 144];
/// Displays, as frame times in seconds.
const STEADY: &[f64] = &[1.0 / 60.0];
const FAST: &[f64] = &[1.0 / 144.0];
const HITCHY: &[f64] = &[0.016, 0.018, 0.009, 0.024, 0.017, 0.052, 0.015, 0.004, 0.016, 0.120];

/// Everything that one loop played.
struct Trial {
    kind: Loop,
    pots: Vec<Pot>,
    /// The break at each of `RATES`.
    breaks: Vec<Shot>,
}

impl Trial {
    fn of(kind: Loop) -> Result<Self, Error> {
        let breaks = RATES.iter().map(|&hz| Shot::play(kind, hz, STEADY));
        Ok(Self { kind, pots: pots::play_all(kind)?, breaks: breaks.collect::<Result<_, _>>()? })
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
    println!("A pool game finds its hits by testing whether balls overlap. Here it tests at three");
    println!("kinds of moment. The last is steadystep's: it ends a step just as two things meet.");
    let trials = Loop::ALL.into_iter().map(Trial::of).collect::<Result<Vec<_>, _>>()?;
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
    println!("  {:22} {:>6} {:>7}", "The game tests", "made", "missed");
    for trial in trials {
        let made = trial.pots_made();
        println!("  {:22} {made:6} {:7}", trial.kind.name(), pots::COUNT - made);
    }
}

fn print_breaks(trials: &[Trial]) {
    let [slow, usual, fast] = RATES;
    println!("\nOne break, at {slow}, {usual} and {fast} ticks a second. All should end alike.\n");
    println!(
        "  {:22} {:>23} {:>21}",
        "The game tests", "the endings differ by", "steps at each rate"
    );
    for trial in trials {
        let steps: String = trial.breaks.iter().map(|shot| format!("{:7}", shot.steps)).collect();
        println!("  {:22} {:20.3} mm {steps}", trial.kind.name(), trial.spread());
    }
}

fn print_displays() -> Result<(), Box<dyn std::error::Error>> {
    let checksum =
        |frames| Shot::play(Loop::Contacts, 60, frames).map(|shot| shot.table.checksum());
    let steady = checksum(STEADY)?;
    if [checksum(FAST)?, checksum(HITCHY)?] != [steady; 2] {
        return Err("the break depends on the display".into());
    }
    println!("\nAt 60 ticks a second, the break ends on the very same bits at 60 fps, at 144 fps");
    println!("and on a display that hitches: checksum {steady:016x}.");
    Ok(())
}

#[test]
fn only_contacts_make_every_pot_and_end_the_break_alike_at_any_rate() {
    let trials = Loop::ALL.map(|kind| Trial::of(kind).unwrap());
    assert_eq!(trials.each_ref().map(|it| it.pots_made() == pots::COUNT), [false, false, true]);
    assert_eq!(trials.each_ref().map(|it| it.spread() < 0.01), [false, false, true]);
}
