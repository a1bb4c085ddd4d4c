//! A gas of discs, against a solver that finds each hit from the quadratic formula.

use approx::assert_abs_diff_eq;

use crate::common::displays::Random;
use crate::common::things::*;

/// When a ball next meets a thing, if both keep their velocities.
fn wait(ball: &Thing, other: &Thing) -> f64 {
    let closing = plus(ball.velocity, other.velocity, -1.0);
    if let Shape::Block(half) = other.shape {
        // Only the wall's inner face matters, and each wall is beside the middle of one side.
        let axis = usize::from(other.at[0] == half[0]);
        let side = other.at[axis].signum();
        let distance = side * (other.at[axis] - ball.at[axis]) - half[axis] - 1.0;
        let speed = side * closing[axis];
        return if speed > 0.0 { distance / speed } else { f64::INFINITY };
    }
    let offset = plus(other.at, ball.at, -1.0);
    let (a, b) = (dot(closing, closing), dot(offset, closing));
    let discriminant = b * b - a * (dot(offset, offset) - 4.0);
    if b > 0.0 && discriminant > 0.0 { (b - discriminant.sqrt()) / a } else { f64::INFINITY }
}

fn solve(mut things: Vec<Thing>, secs: f64) -> Vec<(f64, [usize; 2])> {
    let next_of = |things: &[Thing], ball: usize, now: f64| {
        let waits = things
            .iter()
            .enumerate()
            .map(|(other, thing)| (now + wait(&things[ball], thing), other));
        waits.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    };
    let balls = things.len() - 4;
    let mut next: Vec<_> = (0..balls).map(|ball| next_of(&things, ball, 0.0)).collect();
    let (mut now, mut hits) = (0.0, Vec::new());
    loop {
        let ball = (0..balls).min_by(|&a, &b| next[a].0.total_cmp(&next[b].0)).unwrap();
        let (moment, other) = next[ball];
        if moment > secs {
            return hits;
        }
        things.iter_mut().for_each(|thing| thing.at = plus(thing.at, thing.velocity, moment - now));
        now = moment;
        let (mut a, mut b) = (things[ball], things[other]);
        rebound(&mut a, &mut b, 1.0);
        (things[ball], things[other]) = (a, b);
        hits.push((now, [ball.min(other), ball.max(other)]));
        for (index, next) in next.iter_mut().enumerate() {
            if [ball, other].iter().any(|&hit| hit < balls && (hit == index || hit == next.1)) {
                *next = next_of(&things, index, now);
            }
        }
    }
}

#[test]
fn a_thousand_discs_make_the_same_hits_in_the_same_order_as_an_exact_solver() {
    // The fastest go four times their own size in a tick, and are hit again and again within it.
    for (speed, rate, count) in [(12.0, 60, 45), (500.0, 60, 1), (3.0, 1, 3)] {
        let things = gas(32, speed, &mut Random(speed as u64));
        let exact = solve(things.clone(), count as f64 / f64::from(rate));
        let mut game = Game::of(things);
        ticks(rate).take(count).for_each(|tick| game.play(tick, bouncing(1.0)));
        println!("{} hits agree", exact.len());
        assert!(exact.len() > 1_000 && exact.len() == game.seen.len());
        for (seen, (moment, indices)) in game.seen.iter().zip(exact) {
            assert_eq!(seen.indices, indices);
            assert_abs_diff_eq!(seen.secs * speed, moment * speed, epsilon = 0.02);
        }
    }
}

#[test]
fn a_heavy_ball_ploughs_through_400_light_ones_and_leaves_none_overlapping() {
    let light = |index: u32| {
        let at = [index % 20, index / 20]
            .map(|line| 0.11 * f64::from(line) + 0.001 * f64::from(index % 7));
        Thing::ball(0.05, at, [0.0; 2])
    };
    let heavy = Thing { lightness: 0.001, ..Thing::ball(0.3, [-0.5, 1.03], [60.0, 0.0]) };
    let energy = |game: &Game| {
        game.things
            .iter()
            .map(|ball| dot(ball.velocity, ball.velocity) / ball.lightness)
            .sum::<f64>()
    };
    let mut game = Game::of((0..400).map(light).chain([heavy]));
    let at_first = energy(&game);
    for tick in ticks(60).take(3) {
        game.play(tick, bouncing(1.0));
        assert!(game.hits.jammed().is_empty());
        for (index, a) in game.things.iter().enumerate() {
            assert!(game.things[..index].iter().all(|b| a.contact(b).0 > -0.011 * 0.05));
        }
    }
    assert!(game.seen.len() > 1_000 && (energy(&game) / at_first - 1.0).abs() < 1e-9);
}
