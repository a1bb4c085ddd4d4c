//! No gap can keep a tick from ending.

use approx::assert_abs_diff_eq;

use super::discs::{Disc, Discs, RADIUS};
use super::*;
use crate::common::displays::Random;

/// The tick's own step, and those that contacts may add.
const MOST_STEPS: usize = 1 + 4_096;

#[test]
fn hostile_gaps_add_at_most_4096_steps() {
    let gaps: [fn(f64, &mut Random) -> f64; 6] = [
        |dt, _| -dt,
        |dt, _| -1e-300 - dt,
        |dt, _| if dt > 0.0 { -1.0 } else { 1.0 },
        |_, random| random.between(-1.0, 1.0),
        |dt, random| if dt > 0.0 { random.between(-9.0, 0.1) } else { 1.0 },
        |dt, random| if random.between(0.0, 1.0) < 0.1 { f64::NAN } else { -dt },
    ];
    for gap in gaps {
        let (tick, mut random) = (ticks(60).nth(7).unwrap(), Random(1));
        let steps: Vec<_> = cuts(tick, |_, dt| gap(dt, &mut random)).take(9_000).collect();
        assert!(steps.len() <= MOST_STEPS && steps.iter().all(|cut| cut.dt > 0.0));
        assert_abs_diff_eq!(
            steps.iter().map(|cut| cut.dt).sum::<f64>(),
            tick.dt(),
            epsilon = 1e-14
        );
        assert_eq!(steps[steps.len() - 1].end, tick.end());
    }
}

#[test]
fn after_3072_contacts_a_step_passes_an_early_one_and_is_too_coarse() {
    let steps: Vec<_> = cuts(tick_of(variable(), secs(1) / 2), |_, dt| 1e-6 - dt).collect();
    let (exact, coarse) = steps[..steps.len() - 1].split_at(3_072);
    assert!(exact.iter().all(|cut| cut.is_hit && !cut.too_coarse && cut.dt < 1.002e-6));
    assert!(coarse.iter().all(|cut| !cut.is_hit && cut.too_coarse && cut.dt == 0.5 / 1_024.0));
}

#[test]
fn after_3072_contacts_a_later_one_is_still_exact() {
    let gap = |start: f64, dt: f64| if start < 0.01 { 1e-6 - dt } else { 0.3 - start - dt };
    let hit = cuts(one_second(), gap).skip(3_072).find(|cut| cut.is_hit).unwrap();
    assert!(!hit.too_coarse && (hit.end.as_secs_f64() - 0.3).abs() < 2.0 * NANOSECOND);
}

#[test]
fn only_steps_that_were_shortened_count_towards_the_limit() {
    let tick = tick_of(variable().min_steps_per_tick(5_000), secs(1));
    // Until then, each contact is at the very end of its step.
    let gap = |start: f64, dt: f64| if start < 0.9 { 0.000_2 - 1e-12 - dt } else { 1e-6 - dt };
    let early = cuts(tick, gap).nth(4_600).unwrap();
    assert!(early.is_hit && early.dt < 1.002e-6);
}

#[test]
fn a_pile_of_40_balls_under_gravity_ends_every_tick() {
    let mut random = Random(4);
    let disc = |index: u32| {
        let place = [index % 8, index / 8].map(|line| (f64::from(line) + 0.5) * 2.1 * RADIUS);
        Disc { position: place, velocity: [random.between(-0.2, 0.2), 0.0] }
    };
    let discs = Discs::new((0..40).map(disc).collect());
    let mut pile = Discs { size: 17.0 * RADIUS, gravity: 9.81, bounce: 0.3, ..discs };
    for (disc, near) in pile.discs.iter().zip(&mut pile.near) {
        near.retain(|&other| disc.gap_to(pile.discs[other]) < RADIUS / 2.0);
    }
    let most = ticks(60).take(5).map(|tick| pile.play(tick)).max().unwrap();
    println!("a ball in the pile takes up to {most} steps in a tick");
    assert!((10..=MOST_STEPS).contains(&most));
}
