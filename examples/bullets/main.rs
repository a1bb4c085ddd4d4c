//! One fast body needn't slow the world: cut each group of bodies on its own. See `world.rs`.

mod grid;
mod world;

use std::time::{Duration, Instant};

use steadystep::{Error, Rate, Stepper, Tick};
use world::World;

type Cut = fn(&mut World, Tick) -> Result<(), Error>;

fn play(seed: u64, span: Duration, cut: Cut) -> Result<World, Error> {
    let mut world = World::new(seed);
    let mut stepper = Stepper::fixed(Rate::HZ_60).preview(span);
    while let Some(tick) = stepper.next_tick() {
        cut(&mut world, tick)?;
    }
    Ok(world)
}

fn main() -> Result<(), Error> {
    println!("One second of 10 bullets among 10,000 walkers, at 60 Hz.\n");
    println!("{:24} {:>12} {:>6} {:>10}", "", "bodies moved", "hits", "took");
    let cuts: [(&str, Cut); 2] = [
        ("one step length for all", World::tick_together),
        ("each group on its own", World::tick_apart),
    ];
    let mut hits = Vec::new();
    for (name, cut) in cuts {
        let start = Instant::now();
        let world = play(1, Duration::from_secs(1), cut)?;
        println!("{name:24} {:12} {:6} {:10.1?}", world.moves, world.hits.len(), start.elapsed());
        hits.push(world.hits);
    }
    println!("\nThe hits are {}.", if hits[0] == hits[1] { "the same" } else { "different" });
    Ok(())
}

#[test]
fn cutting_each_group_on_its_own_finds_the_same_hits() {
    let [together, apart] = [World::tick_together, World::tick_apart]
        .map(|cut| play(2, Duration::from_millis(34), cut).unwrap());
    assert_eq!(together.hits, apart.hits);
    assert!(apart.hits.len() > 10 && together.moves > 100 * apart.moves);
}
