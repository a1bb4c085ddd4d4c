//! steadystep beside its peers, in one run. It ends with a table of ratios.

mod bodies;
mod frames;
#[allow(dead_code, reason = "shared with the bullets example")]
#[path = "../../../../examples/bullets/grid.rs"]
mod grid;
mod race;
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

fn main() {
    race::run_and_compare(|races| {
        frames::run(races);
        bodies::run(races);
        bullets(races);
    });
}
