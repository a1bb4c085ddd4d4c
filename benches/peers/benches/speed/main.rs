//! steadystep beside its peers, in one run. It ends with a table of ratios.

mod bodies;
mod frames;
mod race;
mod timers;

use race::Races;
use scenes::table;

fn whole_break(races: &mut Races) {
    // One break is chaotic, so each entry plays the same several.
    let tables = [0.04, -0.03, 0.02, -0.05, 0.06, 0.01, -0.01, 0.08].map(|aim| {
        let mut table = table::Table::racked();
        table.shoot([table::BREAK[0], aim]);
        table
    });
    let mut race = races.start("eight breaks");
    race.run("a quarter radius", &tables, |tables| tables.clone().map(table::play_out_without_contacts));
    race.run("with clearance", &tables, |tables| {
        tables.clone().map(table::play_out_with_clearance)
    });
}

fn main() {
    race::run_and_compare(|races| {
        frames::run(races);
        timers::run(races);
        bodies::run(races);
        whole_break(races);
    });
}
