//! steadystep beside its peers, in one run. It ends with a table of ratios.

mod bodies;
#[allow(dead_code, reason = "shared with the tests")]
#[path = "../../../../tests/common/displays.rs"]
mod displays;
mod frames;
#[allow(dead_code, reason = "shared with the bullets example")]
#[path = "../../../../examples/bullets/grid.rs"]
mod grid;
mod race;
#[path = "../../../../examples/common/table.rs"]
mod table;
mod timers;
#[path = "../../../../examples/bullets/world.rs"]
mod world;

use std::time::Duration;

use race::Races;
use steadystep::{Rate, Stepper};
use world::World;

fn bullets(races: &mut Races) {
    let tick = Stepper::fixed(Rate::HZ_60).preview(Duration::from_secs(1)).next_tick().unwrap();
    let mut race = races.start("bullets");
    let cuts: [(_, fn(&mut World, _) -> _); 2] =
        [("each group on its own", World::tick_apart), ("one step length", World::tick_together)];
    for (name, cut) in cuts {
        // Each plays the same six ticks, so that neither is timed on an older world.
        let start = World::new(1);
        race.run(name, (), |()| {
            let mut world = start.clone();
            (0..6).for_each(|_| cut(&mut world, tick).unwrap());
            world.hits.len()
        });
    }
}

fn whole_break(races: &mut Races) {
    // One break is chaotic, so each entry plays the same several.
    let tables = [0.04, -0.03, 0.02, -0.05, 0.06, 0.01, -0.01, 0.08].map(|aim| {
        let mut table = table::Table::racked();
        table.shoot([table::BREAK[0], aim]);
        table
    });
    let mut race = races.start("eight breaks");
    race.run("a quarter radius", &tables, |tables| tables.clone().map(table::play_out));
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
        bullets(races);
    });
}
