//! The rules, checked from outside on random scenes in which hits change speeds.

use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;
use steadystep::{BodyStep, BodySteps, Error, Motion, Tick};

use super::{begun, rest_of};
use crate::common::displays::Random;
use crate::common::*;

const RADIUS: f64 = 0.1;
const TOP_SPEED: f64 = 60.0;
/// An end is rounded to the nanosecond, and so is the tick's start.
const NANOSECOND: f64 = 1.001e-9;

/// A whole or a partial tick, with any mix of step settings.
fn ticks() -> impl Strategy<Value = Tick> {
    let min_step = prop::option::of((1..900_u64).prop_map(us));
    let max_step = prop::option::of((1..20_u64).prop_map(ms));
    let min_steps = prop_oneof![Just(1), 2..9_u32];
    let settings = (min_step, max_step, any::<bool>(), min_steps);
    let place = (prop_oneof![Just(50), 30..240_u32], 0..1_u64 << 40, prop::option::of(0.01..0.99));
    (settings, place).prop_map(|((min_step, max_step, even, min_steps), (rate, number, part))| {
        let builder = fixed(rate).min_step(min_step).max_step(max_step).even_steps(even);
        let mut stepper = started(builder.min_steps_per_tick(min_steps));
        stepper.seek(number).unwrap();
        let Some(part) = part else { return stepper.tick_at(number).unwrap() };
        frame(&mut stepper, Duration::from_secs_f64(part / f64::from(rate)));
        stepper.partial_tick().unwrap()
    })
}

/// Many speeds are round numbers, so that steps often end together.
fn random_speed(random: &mut Random) -> f64 {
    let speed = random.between(-20.0, TOP_SPEED).max(0.0);
    if random.between(0.0, 1.0) < 0.5 { speed } else { 12.5 * (speed / 12.5).floor() }
}

fn chance(random: &mut Random, probability: f64) -> bool {
    random.between(0.0, 1.0) < probability
}

/// What a game knows of one body, from its own sums. Times are seconds from the tick's start.
#[derive(Default)]
struct Tracked {
    speed: f64,
    moved_to: f64,
    /// The distance since its last step.
    travelled: f64,
    /// It is owed a step with a `dt` of 0, at `moved_to`.
    awaits_step: bool,
}

impl Tracked {
    fn advance(&mut self, dt: f64) {
        self.moved_to += dt;
        self.travelled += self.speed * dt;
    }
}

struct Game {
    tick: Tick,
    steps: BodySteps,
    bodies: Vec<Tracked>,
    random: Random,
    present: Duration,
    /// The bodies that have stepped at `present`.
    stepped: BTreeSet<usize>,
}

impl Game {
    fn secs(&self, at: Duration) -> f64 {
        (at - self.tick.start()).as_secs_f64()
    }

    /// Now and then a body is broken for one call.
    fn next_step(&mut self) -> Option<BodyStep> {
        let mut read = BTreeSet::new();
        loop {
            let mut broken = None;
            let result = self.steps.next_for(|index| {
                if chance(&mut self.random, 0.02) {
                    broken = Some(index);
                    return Motion::from_speed_squared(f64::NAN, RADIUS);
                }
                assert!(read.insert(index));
                Motion::from_speed(self.bodies[index].speed, RADIUS)
            });
            if let Err(Error::Speed { index, .. }) = result {
                assert_eq!(broken, Some(index));
                continue;
            }
            let step = result.unwrap()?;
            let time_moved_on = step.end() > self.present;
            let moved =
                if time_moved_on { std::mem::take(&mut self.stepped) } else { BTreeSet::new() };
            assert_eq!(read, moved);
            return Some(step);
        }
    }

    fn check_and_take(&mut self, step: BodyStep) {
        assert!(step.end() >= self.present);
        self.present = step.end();
        self.stepped.insert(step.body());

        let (now, body) = (self.secs(step.end()), &mut self.bodies[step.body()]);
        assert_eq!(step.dt() == 0.0, std::mem::take(&mut body.awaits_step));
        body.advance(step.dt());
        assert!((body.moved_to - now).abs() < 2.0 * NANOSECOND);
        let excess = std::mem::take(&mut body.travelled) - RADIUS / 4.0;
        assert!(if step.too_coarse() { excess > 0.0 } else { excess <= TOP_SPEED * NANOSECOND });

        for (index, other) in self.bodies.iter().enumerate() {
            let lag = self.steps.lag(index);
            assert!((lag - (now - other.moved_to).max(0.0)).abs() < 2.0 * NANOSECOND);
        }
    }

    fn hit(&mut self, first: usize) {
        let second = self.random.between(0.0, self.bodies.len() as f64) as usize;
        let lag = self.steps.lag(second);
        assert_eq!([self.steps.interrupt(second), self.steps.lag(second)], [lag, 0.0]);
        self.bodies[second].advance(lag);
        self.bodies[second].awaits_step |= lag > 0.0;
        for index in [first, second] {
            self.bodies[index].speed = random_speed(&mut self.random);
        }
    }

    fn spawn(&mut self) {
        let at = self.tick.start() + us(self.random.between(0.0, 25_000.0) as u64);
        assert_eq!(self.steps.spawn(at), self.bodies.len());
        let moved_to = self.secs(at.clamp(self.present, self.tick.end()));
        let speed = random_speed(&mut self.random);
        self.bodies.push(Tracked { speed, moved_to, travelled: 0.0, awaits_step: true });
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_rule_holds_through_hits_spawns_and_errors(
        tick in ticks(), count in 1..20_usize, hit_chance in 0.0..1.2, seed: u64,
    ) {
        let mut random = Random(seed);
        let bodies = (0..count).map(|_| Tracked { speed: random_speed(&mut random), ..Tracked::default() });
        let (steps, bodies, stepped) = (begun(tick, count), bodies.collect(), (0..count).collect());
        let mut game = Game { tick, steps, bodies, random, present: tick.start(), stepped };
        game.spawn();
        // No body needs over 160 steps, and each step interrupts at most one other body.
        let mut steps_left = 30 * 160 * 30;
        while let Some(step) = game.next_step() {
            game.check_and_take(step);
            if chance(&mut game.random, hit_chance) {
                game.hit(step.body());
            }
            if game.bodies.len() < 30 && chance(&mut game.random, 0.02) {
                game.spawn();
            }
            steps_left -= 1;
            prop_assert!(steps_left > 0);
        }
        for (index, body) in game.bodies.iter().enumerate() {
            let tolerance = if index < count { 1e-15 } else { 2.0 * NANOSECOND };
            prop_assert!((body.moved_to - tick.dt()).abs() < tolerance && !body.awaits_step);
        }
    }

    #[test]
    fn uninterrupted_bodies_take_the_steps_that_they_would_take_alone(
        tick in ticks(), count in 1..20_usize, seed: u64,
    ) {
        let mut random = Random(seed);
        let mut body = |index| {
            let acceleration = if index % 3 == 0 { random.between(0.0, 1e4) } else { 0.0 };
            Motion::from_speed(random_speed(&mut random), RADIUS).with_acceleration(acceleration)
        };
        let bodies: Vec<_> = (0..count).map(&mut body).collect();

        let mut expected = Vec::new();
        for (index, body) in bodies.iter().enumerate() {
            let mut alone = tick.steps();
            while let Some(step) = alone.next_for([body]).unwrap() {
                expected.push((step.end(), index, step.dt(), step.too_coarse()));
            }
        }
        expected.sort_by_key(|&(end, index, ..)| (end, index));

        let steps = rest_of(&mut begun(tick, count), &bodies).into_iter();
        let steps = steps.map(|step| (step.end(), step.body(), step.dt(), step.too_coarse()));
        prop_assert_eq!(steps.collect::<Vec<_>>(), expected);
    }
}
