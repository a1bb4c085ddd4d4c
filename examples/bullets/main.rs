//! One fast body needn't slow the world. This plays the same scenes in the four ways of `world.rs`,
//! and compares each way's hits with the exact ones, which contacts find.

use std::time::{Duration, Instant};

use scenes::bullets::world::World;
use steadystep::{Error, Rate, Stepper, Tick};

const SPAN: Duration = Duration::from_secs(1);

type Way = fn(&mut World, Tick) -> Result<(), Error>;

const WAYS: [(&str, Way); 4] = [
    ("one step length for all", World::tick_together),
    ("each group on its own", World::tick_apart),
    ("steps for each body", World::tick_each_body),
    ("the same, with contacts", World::tick_to_contacts),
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
    println!(
        "{:24} {:>12} {:>6} {:>7} {:>6} {:>10}",
        "", "bodies moved", "hits", "missed", "false", "took"
    );
    let exact = play(start, SPAN, World::tick_to_contacts)?.hits;
    for (name, way) in WAYS {
        let began = Instant::now();
        let World { moves, hits, .. } = play(start, SPAN, way)?;
        let took = began.elapsed();
        let (missed, false_hits) =
            (exact.difference(&hits).count(), hits.difference(&exact).count());
        println!("{name:24} {moves:12} {:6} {missed:7} {false_hits:6} {took:>10.1?}", hits.len());
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    println!("One second of 10 bullets among 10,000 walkers, at 60 Hz.\n");
    compare(&World::new(1))?;
    println!("\nThe same, with guns that fire inside a tick and blasts that fling walkers.\n");
    compare(&World::new(1).into_battle()?)?;
    println!(
        "\nmissed, false: against the hits that contacts find. Without contacts, a step can jump"
    );
    println!("over a graze, and a blast goes off late, which changes where its walkers are flung.");
    Ok(())
}

#[test]
fn all_four_ways_find_the_same_hits_in_a_calm_crowd() {
    let [together, apart, each_body, exact] =
        WAYS.map(|(_, way)| play(&World::new(2), Duration::from_millis(34), way).unwrap());
    for quick in [apart, each_body, exact] {
        assert_eq!(together.hits, quick.hits);
        assert!(quick.hits.len() > 10 && together.moves > 100 * quick.moves);
    }
}

#[test]
fn only_steps_for_each_body_keep_the_same_hits_in_a_battle() {
    // With this seed, the moment of a blast decides a hit within the first six ticks.
    let battle = World::new(4).into_battle().unwrap();
    let [together, apart, each_body, _] =
        WAYS.map(|(_, way)| play(&battle, Duration::from_millis(100), way).unwrap());
    assert_eq!(together.hits, each_body.hits);
    assert_ne!(together.hits, apart.hits);
}
