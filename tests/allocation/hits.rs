//! `Hits` allocates only to grow.

use allocation_counter::measure;
use steadystep::{Hit, HitKind, Hits};

use crate::common::displays::Random;
use crate::common::things::*;

#[test]
fn a_game_that_has_been_played_once_plays_again_with_no_allocation() {
    let mut start = gas(16, 200.0, &mut Random(1));
    start[..40].iter_mut().for_each(|ball| ball.is_ghost = true);
    let (mut hits, mut things, mut count) = (Hits::new(), Vec::with_capacity(9_000), 0);
    let game_ticks: Vec<_> = ticks(60).take(20).collect();
    let mut play = |hits: &mut Hits| {
        things.clone_from(&start);
        for &tick in &game_ticks {
            let on_hit = |hit: &mut Hit<Thing>| {
                count += 1;
                bouncing(1.0)(hit);
                let ball = *hit.body(7);
                if hit.kind() == HitKind::Struck && count % 50 == 0 {
                    hit.add(Thing { is_ghost: true, life: 0.05, ..ball });
                }
            };
            hits.play(tick, &mut things, on_hit).unwrap();
            things.retain(|thing| thing.life > 0.0);
            things.rotate_left(9);
        }
        std::mem::take(&mut count)
    };
    assert!(measure(|| _ = play(&mut hits)).count_total > 0);
    assert_eq!(measure(|| assert!(play(&mut hits) > 2_000)).count_total, 0);
}

#[test]
fn a_new_hits_has_allocated_nothing() {
    assert_eq!(measure(|| drop(Hits::new())).count_total, 0);
}

#[test]
fn memory_grows_no_faster_than_the_bodies() {
    let bytes_each = |side: usize| {
        let (mut things, mut hits) = (gas(side, 10.0, &mut Random(2)), Hits::new());
        let tick = ticks(60).next().unwrap();
        measure(|| hits.play(tick, &mut things, bouncing(1.0)).unwrap()).bytes_max
            / things.len() as u64
    };
    let [few, many] = [100, 316].map(bytes_each);
    println!("each of 10,000 discs takes {few} bytes, and each of 100,000 takes {many}");
    assert!(many <= few + few / 20);
}
