//! A pool table, shared by the examples, tests and benchmarks. Units are metres and seconds.
//!
//! Collisions are found by overlap alone, as in most small games, so a long step misses them. Only
//! `+ - * /` and `sqrt` are used, so the same steps give the same bits everywhere.

#![allow(dead_code, reason = "each program uses a part of the table")]

use std::time::Duration;

use steadystep::{Body, Error, Stepper, Tick, impl_interpolate};

pub type Vector = [f64; 2];

pub const SIZE: Vector = [2.54, 1.27];
pub const RADIUS: f64 = 0.028_575;
pub const POCKET_RADIUS: f64 = 0.06;
pub const POCKETS: [Vector; 6] = {
    let [length, width] = SIZE;
    let middle = length / 2.0;
    [[0.0, 0.0], [middle, 0.0], [length, 0.0], [0.0, width], [middle, width], [length, width]]
};
/// The cue ball's velocity in the break.
pub const BREAK: Vector = [8.0, 0.04];
/// Longer than any shot rolls.
pub const LONGEST_SHOT: Duration = Duration::from_secs(30);

const HEAD_SPOT: Vector = [SIZE[0] / 4.0, SIZE[1] / 2.0];
/// In m/s²: rolling resistance on cloth is about a hundredth of gravity.
const FRICTION: f64 = 0.098;
const BALL_BOUNCE: f64 = 0.95;
const CUSHION_BOUNCE: f64 = 0.8;
const CUSHION_DEPTH: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Cloth,
    Pocket,
    /// It tunnelled through a cushion.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    pub position: Vector,
    pub velocity: Vector,
    pub place: Place,
}

impl_interpolate!(Ball { position, .. });

// Friction only slows a ball, so the default acceleration of 0 is a safe bound.
impl Body for Ball {
    fn speed_squared(&self) -> f64 {
        dot(self.velocity, self.velocity)
    }

    fn radius(&self) -> f64 {
        RADIUS
    }
}

impl Ball {
    pub fn at(position: Vector) -> Self {
        Self { position, velocity: [0.0; 2], place: Place::Cloth }
    }

    fn roll(&mut self, dt: f64) {
        let speed = self.speed_squared().sqrt();
        if speed > 0.0 {
            let kept = (1.0 - FRICTION * dt / speed).max(0.0);
            self.velocity = self.velocity.map(|part| part * kept);
            self.position = plus(self.position, self.velocity, dt);
        }
    }

    fn meet_the_edge(&mut self) {
        if POCKETS.iter().any(|&pocket| distance(pocket, self.position) < POCKET_RADIUS) {
            return self.leave_for(Place::Pocket);
        }
        for (axis, length) in SIZE.into_iter().enumerate() {
            let from_middle = self.position[axis] - length / 2.0;
            let overlap = from_middle.abs() + RADIUS - length / 2.0;
            if overlap > CUSHION_DEPTH + 2.0 * RADIUS {
                return self.leave_for(Place::Lost);
            }
            if overlap > 0.0 && from_middle * self.velocity[axis] > 0.0 {
                self.velocity[axis] *= -CUSHION_BOUNCE;
            }
        }
    }

    fn leave_for(&mut self, place: Place) {
        self.place = place;
        self.velocity = [0.0; 2];
    }
}

/// The first ball is the cue ball.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<const BALLS: usize = 16> {
    pub balls: [Ball; BALLS],
    pub hits: u32,
    /// Pairs that met in the middle of a step, and were past each other by its end.
    pub missed_hits: u32,
}

impl Table {
    pub fn racked() -> Self {
        let spacing = 2.0 * RADIUS + 0.000_2;
        let mut balls = [Ball::at(HEAD_SPOT); 16];
        let rack =
            (0..5).flat_map(|row| (0..=row).map(move |seat| (f64::from(row), f64::from(seat))));
        for (ball, (row, seat)) in balls[1..].iter_mut().zip(rack) {
            let x = SIZE[0] * 0.75 + row * spacing * 0.75_f64.sqrt();
            ball.position = [x, SIZE[1] / 2.0 + (seat - row / 2.0) * spacing];
        }
        Self::with(balls)
    }

    /// The rack, with the cue ball just struck.
    pub fn breaking() -> Self {
        let mut table = Self::racked();
        table.shoot(BREAK);
        table
    }
}

impl<const BALLS: usize> Table<BALLS> {
    pub fn with(balls: [Ball; BALLS]) -> Self {
        Self { balls, hits: 0, missed_hits: 0 }
    }

    pub fn shoot(&mut self, velocity: Vector) {
        self.respot_cue_ball();
        self.balls[0].velocity = velocity;
    }

    /// Returns the cue ball to the cloth, if it has left.
    pub fn respot_cue_ball(&mut self) {
        if self.balls[0].place != Place::Cloth {
            self.balls[0] = Ball::at(HEAD_SPOT);
        }
    }

    /// Plays one tick in adaptive steps, and returns how many it took.
    pub fn play(&mut self, tick: Tick) -> Result<u32, Error> {
        let mut steps = tick.steps();
        let mut taken = 0;
        while let Some(step) = steps.next_for(&self.balls)? {
            self.advance(step.dt());
            taken += 1;
        }
        Ok(taken)
    }

    /// The table once every ball has stopped, as `stepper` will play it.
    pub fn previewed<C>(&self, stepper: &Stepper<C>) -> Result<Self, Error> {
        let mut table = self.clone();
        let mut ahead = stepper.preview(LONGEST_SHOT);
        while let Some(tick) = ahead.next_tick().filter(|_| !table.is_at_rest()) {
            table.play(tick)?;
        }
        Ok(table)
    }

    /// One plain step: `position += velocity * dt`, then push back on whatever overlaps.
    pub fn advance(&mut self, dt: f64) {
        let before = self.balls.map(|ball| ball.position);
        for ball in &mut self.balls {
            ball.roll(dt);
        }
        for second in 1..BALLS {
            for first in 0..second {
                self.collide(first, second, plus(before[second], before[first], -1.0));
            }
        }
        for ball in self.balls.iter_mut().filter(|ball| ball.speed_squared() > 0.0) {
            ball.meet_the_edge();
        }
    }

    fn collide(&mut self, first: usize, second: usize, offset_before: Vector) {
        let (a, b) = (self.balls[first], self.balls[second]);
        if a.place != Place::Cloth || b.place != Place::Cloth {
            return;
        }
        let offset = plus(b.position, a.position, -1.0);
        let approach = dot(plus(a.velocity, b.velocity, -1.0), offset);
        if touches(offset) && approach > 0.0 {
            let impulse = (1.0 + BALL_BOUNCE) / 2.0 * approach / dot(offset, offset);
            self.balls[first].velocity = plus(a.velocity, offset, -impulse);
            self.balls[second].velocity = plus(b.velocity, offset, impulse);
            self.hits += 1;
        } else {
            self.missed_hits += u32::from(passed_through(offset_before, offset));
        }
    }

    pub fn is_at_rest(&self) -> bool {
        self.balls.iter().all(|ball| ball.speed_squared() == 0.0)
    }

    pub fn lost_balls(&self) -> usize {
        self.balls.iter().filter(|ball| ball.place == Place::Lost).count()
    }

    /// How far the most misplaced ball is from its place on `other`.
    pub fn distance_from(&self, other: &Self) -> f64 {
        let pairs = self.balls.iter().zip(&other.balls);
        pairs.map(|(a, b)| distance(a.position, b.position)).fold(0.0, f64::max)
    }

    /// A hash of every bit of every position and velocity.
    pub fn checksum(&self) -> u64 {
        let numbers = self.balls.iter().flat_map(|ball| [ball.position, ball.velocity]).flatten();
        numbers.fold(0, mix)
    }
}

/// Adds a number's bits to a hash. `std`'s hashers may change between releases; this doesn't.
pub fn mix(hash: u64, number: f64) -> u64 {
    (hash.rotate_left(23) ^ number.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A ball's colour, as `0xRRGGBB`.
pub fn colour(ball: usize) -> u32 {
    const SUIT: [u32; 7] = [0xf4c430, 0x4f8ff7, 0xee4b3b, 0xb277e8, 0xf78c2a, 0x62d98a, 0xc9767a];
    match ball {
        0 => 0xffffff,
        8 => 0x16181c,
        _ => SUIT[(ball - 1) % 8],
    }
}

fn touches(offset: Vector) -> bool {
    dot(offset, offset) < 4.0 * RADIUS * RADIUS
}

/// Whether two balls touched while the offset between them went from `from` to `to`.
fn passed_through(from: Vector, to: Vector) -> bool {
    let path = plus(to, from, -1.0);
    let (along, length_squared) = (-dot(from, path), dot(path, path));
    let nearest_on_the_way = along > 0.0 && along < length_squared;
    nearest_on_the_way && !touches(from) && touches(plus(from, path, along / length_squared))
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn plus(a: Vector, b: Vector, times: f64) -> Vector {
    [a[0] + b[0] * times, a[1] + b[1] * times]
}

pub fn distance(a: Vector, b: Vector) -> f64 {
    let offset = plus(a, b, -1.0);
    dot(offset, offset).sqrt()
}
