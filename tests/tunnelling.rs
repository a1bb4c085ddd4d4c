//! What adaptive steps catch, and at what cost. `--nocapture` prints the figures.

mod common;
#[path = "../examples/common/table.rs"]
mod table;

use common::displays::Random;
use common::*;
use steadystep::Tick;
use table::{BREAK, Ball, RADIUS, Table};

fn tick() -> Tick {
    tick_of(fixed(60), secs(1))
}

#[test]
fn the_break_takes_a_fifth_of_the_steps_of_a_fixed_rate_with_the_same_bound() {
    let (mut adaptive, mut adaptive_steps) = (Table::breaking(), 0);
    while !adaptive.is_at_rest() {
        adaptive_steps += adaptive.play(tick()).unwrap();
    }
    // No ball is ever faster than the cue ball is at first.
    let dt = 0.25 * RADIUS / table::distance(BREAK, [0.0; 2]);
    let (mut fixed, mut fixed_steps) = (Table::breaking(), 0);
    while !fixed.is_at_rest() {
        fixed.advance(dt);
        fixed_steps += 1;
    }
    println!("{adaptive_steps} adaptive steps, against {fixed_steps} at {:.0} Hz", 1.0 / dt);
    assert!(fixed_steps > 5 * adaptive_steps);
}

/// Whether two balls that close at these speeds, `offset` apart sideways, are seen to hit.
fn is_hit(speeds: [f64; 2], gap: f64, offset: f64, adaptive: bool) -> bool {
    let ball = |position, speed| Ball { velocity: [speed, 0.0], ..Ball::at(position) };
    let mut table =
        Table::with([ball([1.0, 0.6], speeds[0]), ball([1.0 + gap, 0.6 + offset], -speeds[1])]);
    let mut steps = tick().steps();
    while table.hits == 0 && table.balls[0].position[0] < table.balls[1].position[0] {
        match steps.next_for(table.balls.iter()).unwrap() {
            Some(step) if adaptive => table.advance(step.dt()),
            Some(_) => table.advance(tick().dt()),
            None => steps = tick().steps(),
        }
    }
    table.hits > 0
}

#[test]
fn no_head_on_hit_is_missed_in_ten_thousand_shots() {
    let missed = [true, false].map(|adaptive| {
        let mut random = Random(1);
        let mut shot = |index: u32| {
            let speeds =
                [random.between(1.0, 30.0), random.between(1.0, 30.0) * f64::from(index % 2)];
            is_hit(speeds, random.between(0.1, 0.4), 0.0, adaptive)
        };
        (0..10_000).filter(|&index| !shot(index)).count()
    });
    println!(
        "head-on hits missed in 10,000: {} with steps, {} on plain ticks",
        missed[0], missed[1]
    );
    assert!(missed[0] == 0 && missed[1] > 5_000);
}

#[test]
fn only_grazing_hits_are_missed() {
    const SHOTS: u32 = 20_000;
    let mut random = Random(2);
    let (mut missed, mut deepest) = (0, 0.0_f64);
    for shot in 0..SHOTS {
        // Equal and opposite speeds are the worst case, and every offset is as likely.
        let overlap = (f64::from(shot) + 0.5) / f64::from(SHOTS);
        if !is_hit(
            [random.between(5.0, 30.0); 2],
            random.between(0.1, 0.2),
            2.0 * RADIUS * (1.0 - overlap),
            true,
        ) {
            missed += 1;
            deepest = deepest.max(overlap);
        }
    }
    let percent = 100.0 * f64::from(missed) / f64::from(SHOTS);
    println!(
        "{percent:.2}% missed; the deepest overlapped by {:.1}% of a diameter",
        100.0 * deepest
    );
    assert!(percent < 1.3 && deepest < 0.032);
}
