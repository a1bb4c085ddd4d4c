//! Random shapes on random paths, against a plain walk through the tick in tiny steps.

use steadystep::{HitKind, Mover};

use crate::common::displays::Random;
use crate::common::things::*;

const STEPS: u32 = 1_500;

fn random_pair(random: &mut Random, origin: f64, is_f32: bool) -> [Thing; 2] {
    let size = random.between(0.3, 1.5);
    let shape = match random.between(0.0, 6.0) as u32 {
        0 => Shape::Disc(size),
        1 => Shape::Block([size, random.between(0.01, 1.0)]),
        2 => Shape::Rod(size, random.between(0.01, 0.2)),
        3 => Shape::Ring(size),
        4 => Shape::Hexagon(size + 1.5),
        _ => Shape::Pegs(size / 2.0, random.between(0.01, 0.1)),
    };
    let spin = if matches!(shape, Shape::Block(_)) { 0.0 } else { random.between(-200.0, 200.0) };
    let ball = Shape::Disc(random.between(0.03, 0.4));
    [(ball, 0.0), (shape, spin)].map(|(shape, spin)| {
        let mut sometimes = |most: f64| random.between(-most, most).max(0.0);
        let (gravity, drag, speed) = (sometimes(8_000.0), sometimes(200.0), sometimes(300.0));
        let at = plus([origin; 2], random_vector(random, 1.0), 1.0);
        let (velocity, angle) = (random_vector(random, speed), random.between(0.0, 7.0));
        Thing { gravity, drag, velocity, spin, angle, ..Thing::fixed(shape, at) }.in_f32(is_f32)
    })
}

/// A walk only sees an overlap once it has begun, so a hit must come no later than the walk says. In
/// `f32` the gap is ragged by a rounding, and then the walk looks for an overlap that deep.
fn compare(seed: u64, origin: f64, is_f32: bool) {
    let rounding = if is_f32 { 2.0 * origin * f64::from(f32::EPSILON) } else { 0.0 };
    let (mut random, tick, mut contacts) = (Random(seed), ticks(60).next().unwrap(), 0);
    for case in 0..5_500 {
        let [a, b] = random_pair(&mut random, origin, is_f32);
        if a.gap(&b) <= rounding {
            continue;
        }
        let mut walk = (1..=STEPS).map(|step| tick.dt() * f64::from(step) / f64::from(STEPS));
        let walked = walk.find(|&dt| a.after(dt).gap(&b.after(dt)) < -rounding);

        let mut game = Game::of([Thing { is_ghost: case % 2 == 0, ..a }, b]);
        game.play(tick, |hit| {
            let kind = hit.kind();
            let [a, b] = hit.pair();
            assert!(kind == HitKind::Left || (-rounding - 1e-7..0.0).contains(&a.gap(b)), "{case}");
            a.life = 0.0;
        });
        if let Some(walked) = walked {
            contacts += 1;
            assert!(
                game.seen.first().is_some_and(|seen| seen.secs <= walked + 1e-9),
                "{a:?} {b:?}"
            );
        }
    }
    println!("none of {contacts} contacts is missed or late");
    assert!(contacts > 1_000);
}

#[test]
fn no_contact_is_missed_or_late() {
    compare(1, 0.0, false);
}

#[test]
fn no_contact_is_missed_or_late_in_f32_5_km_from_the_origin() {
    compare(2, 5_000.0, true);
}
