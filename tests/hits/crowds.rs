//! Which pairs a crowd has, against a test of every body with every other.

use steadystep::{HitKind, Mover};

use crate::common::displays::Random;
use crate::common::things::*;

fn random_zone(random: &mut Random) -> Thing {
    let [is, hits] = [(); 2].map(|()| 1 << random.between(0.0, 3.0) as u32);
    Thing { layers: [is, 7 - hits], ..Thing::zone(1.0, random_vector(random, 12.0)) }
}

fn overlapping(things: &[Thing]) -> Vec<[usize; 2]> {
    let hits = |a: usize, b: usize| things[a].layers[1] & things[b].layers[0] != 0;
    let pairs = (0..things.len()).flat_map(|a| (a + 1..things.len()).map(move |b| [a, b]));
    pairs.filter(|&[a, b]| hits(a, b) && hits(b, a) && things[a].gap(&things[b]) < 0.0).collect()
}

/// The pairs that have gone in and not left.
fn inside(seen: &[Seen]) -> Vec<[usize; 2]> {
    let mut pairs = std::collections::BTreeSet::new();
    for &Seen { kind, indices: [a, b], .. } in seen {
        let pair = [a.min(b), a.max(b)];
        assert!(if kind == HitKind::Left { pairs.remove(&pair) } else { pairs.insert(pair) });
    }
    pairs.into_iter().collect()
}

#[test]
fn every_pair_is_found_as_a_crowd_shrinks_grows_and_is_moved_about() {
    let (mut random, mut game) = (Random(1), Game::default());
    for (tick, count) in ticks(60).zip([200, 199, 65, 64, 63, 9, 130, 130]) {
        game.things.resize_with(count, || random_zone(&mut random));
        game.things[..2].fill(Thing::zone(1.0, [50.0; 2]));
        game.seen.clear();
        game.play(tick, |hit| {
            if hit.indices() == [0, 1] {
                (2..count).step_by(7).for_each(|index| *hit.body(index) = random_zone(&mut random));
                (0..3).for_each(|_| _ = hit.add(random_zone(&mut random)));
            }
        });
        assert_eq!(inside(&game.seen), overlapping(&game.things), "{count}");
    }
}

#[test]
fn the_hits_that_a_partial_tick_did_not_reach_are_forgotten() {
    let mut stepper = crate::common::fixed(1).build().unwrap();
    stepper.begin_frame_with(crate::common::ms(100));
    let ball = |x: f64| Thing::ball(0.1, [x, 0.6], [0.0, -1.0]);
    let mut game = Game::of([Thing::floor(9.0), ball(0.0), ball(1.0), ball(2.0)]);
    game.play(stepper.partial_tick().unwrap(), |_| ());
    game.things.truncate(1);
    game.play(ticks(1).next().unwrap(), |_| ());
    assert_eq!(game.seen, []);
}
