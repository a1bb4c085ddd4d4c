//! One fast body needn't slow the world. This plays the same scenes in the three ways of `world.rs`,
//! and compares each way's hits with those of one step length for all.

use std::time::{Duration, Instant};

use scenes::bullets::world::World;
use steadystep::{Error, Rate, Stepper, Tick};

type Way = fn(&mut World, Tick) -> Result<(), Error>;

const WAYS: [(&str, Way); 3] = [
    ("one step length for all", World::tick_together),
    ("each group on its own", World::tick_apart),
    ("steps for each body", World::tick_each_body),
];

fn play(start: &World, span: Duration, way: Way) -> Result<World, Error> {
    let mut world = start.clone();
    let mut stepper = Stepper::fixed(Rate::HZ_60).preview(span);
    while let Some(tick) = stepper.next_tick() {
        way(&mut world, tick)?;
    }
    Ok(world)
}

fn compare(start: &World) -> Result<(), Error> {
    println!("{:24} {:>12} {:>6} {:>12} {:>10}", "", "bodies moved", "hits", "that differ", "took");
    let mut first_hits = None;
    for (name, way) in WAYS {
        let began = Instant::now();
        let World { moves, hits, .. } = play(start, Duration::from_secs(1), way)?;
        let took = began.elapsed();
        let differ =
            first_hits.get_or_insert_with(|| hits.clone()).symmetric_difference(&hits).count();
        println!("{name:24} {moves:12} {:6} {differ:12} {took:10.1?}", hits.len());
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    println!("One second of 10 bullets among 10,000 walkers, at 60 Hz.\n");
    compare(&World::new(1))?;
    println!("\nThe same, with guns that fire inside a tick and blasts that fling walkers.\n");
    compare(&World::new(1).into_battle()?)
}

#[test]
fn all_three_ways_find_the_same_hits_in_a_calm_crowd() {
    let [together, apart, each_body] =
        WAYS.map(|(_, way)| play(&World::new(2), Duration::from_millis(34), way).unwrap());
    for quick in [apart, each_body] {
        assert_eq!(together.hits, quick.hits);
        assert!(quick.hits.len() > 10 && together.moves > 100 * quick.moves);
    }
}

#[test]
fn only_steps_for_each_body_keep_the_same_hits_in_a_battle() {
    // With this seed, the moment of a blast decides a hit within the first six ticks.
    let battle = World::new(4).into_battle().unwrap();
    let [together, apart, each_body] =
        WAYS.map(|(_, way)| play(&battle, Duration::from_millis(100), way).unwrap());
    assert_eq!(together.hits, each_body.hits);
    assert_ne!(together.hits, apart.hits);
}
