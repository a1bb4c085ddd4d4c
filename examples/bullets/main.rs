//! One fast body needn't slow the world. This plays the game in `scenes/src/bullets.rs`, whose
//! bullets cross eight walkers' widths in a tick at 60 Hz, and shows that no rate loses a hit.

use std::time::{Duration, Instant};

use scenes::bullets::World;
use steadystep::{Error, Rate, Stepper};

const RATES: [u32; 3] = [30, 60, 144];

fn play_a_second(mut world: World, hz: u32) -> Result<World, Error> {
    let mut stepper = Stepper::fixed(Rate::hz(hz)?).preview(Duration::from_secs(1));
    while let Some(tick) = stepper.next_tick() {
        world.play(tick)?;
    }
    Ok(world)
}

fn compare_rates(start: &World) -> Result<(), Error> {
    println!("{:>16} {:>6} {:>13}", "ticks a second", "hits", "a tick takes");
    for hz in RATES {
        let began = Instant::now();
        let hits = play_a_second(start.clone(), hz)?.wounds.len();
        println!("{hz:16} {hits:6} {:>13.2?}", began.elapsed() / hz);
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let crowd = World::new(1, 10_000);
    println!("One second of 10 bullets at 400 m/s, among 10,000 walkers.\n");
    compare_rates(&crowd)?;
    println!("\nThe same, with guns that fire inside a tick and blasts that fling walkers.\n");
    compare_rates(&crowd.into_battle()?)
}

#[test]
fn a_battle_has_the_same_hits_in_the_same_order_at_any_rate() {
    let battle = World::new(4, 2_000).into_battle().unwrap();
    let [slow, usual, fast] = RATES.map(|hz| {
        let World { wounds, bodies, .. } = play_a_second(battle.clone(), hz).unwrap();
        let mut walkers = bodies.iter().zip(&battle.bodies).skip(11);
        assert!(walkers.any(|(now, before)| now.velocity != before.velocity), "nobody was flung");
        wounds.iter().map(|wound| (wound.bullet, wound.walker)).collect::<Vec<_>>()
    });
    assert!(usual.len() > 300);
    assert_eq!([&slow, &fast], [&usual; 2]);
}
