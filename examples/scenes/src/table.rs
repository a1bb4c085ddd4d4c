//! A pool table, shared by the examples, tests and benchmarks. Units are metres and seconds.
//!
//! Collisions are found by overlap alone, as in most small games, so a long step misses them. Only
//! `+ - * /` and `sqrt` are used, so the same steps give the same bits everywhere.

use std::time::Duration;

use steadystep::{Body, Error, Motion, Movement, Rate, Stepper, Tick, impl_interpolate};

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
/// The `max_movement` for a [`MeasuredTable`], where it only binds near a contact. A graze is
/// missed only if it overlaps by under half this squared, which is 1 in 12,800 of a diameter.
pub const FINE_MOVEMENT: Movement = Movement::Radii(1.0 / 80.0);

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

    pub fn roll(&mut self, dt: f64) {
        let speed = self.speed_squared().sqrt();
        if speed > 0.0 {
            let kept = (1.0 - FRICTION * dt / speed).max(0.0);
            self.velocity = self.velocity.map(|part| part * kept);
            self.position = plus(self.position, self.velocity, dt);
        }
    }

    /// Both balls' velocities after a hit, or `None` unless they overlap and are closing.
    pub fn bounce_off(&self, other: &Self) -> Option<[Vector; 2]> {
        let offset = plus(other.position, self.position, -1.0);
        let approach = dot(plus(self.velocity, other.velocity, -1.0), offset);
        (touches(offset) && approach > 0.0).then(|| {
            let impulse = (1.0 + BALL_BOUNCE) / 2.0 * approach / dot(offset, offset);
            [plus(self.velocity, offset, -impulse), plus(other.velocity, offset, impulse)]
        })
    }

    pub fn meet_the_edge(&mut self) {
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

    /// The gap to the nearest cushion or pocket.
    fn gap_to_the_edge(&self) -> f64 {
        let [x, y] = [0, 1].map(|axis| self.position[axis].min(SIZE[axis] - self.position[axis]));
        // Every pocket is on a long side, at an end or in the middle.
        let to_pocket = [x.abs().min(SIZE[0] / 2.0 - x), y];
        (x.min(y) - RADIUS).min(dot(to_pocket, to_pocket).sqrt() - POCKET_RADIUS)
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
        self.advance_and_report(dt, |_, _| ());
    }

    /// `report` is given each pair of balls on the cloth, and the squared distance between them.
    fn advance_and_report(&mut self, dt: f64, mut report: impl FnMut([usize; 2], f64)) {
        let before = self.balls.map(|ball| ball.position);
        for ball in &mut self.balls {
            ball.roll(dt);
        }
        for second in 1..BALLS {
            for first in 0..second {
                let offset_before = plus(before[second], before[first], -1.0);
                if let Some(distance_squared) = self.collide(first, second, offset_before) {
                    report([first, second], distance_squared);
                }
            }
        }
        for ball in self.balls.iter_mut().filter(|ball| ball.speed_squared() > 0.0) {
            ball.meet_the_edge();
        }
    }

    /// Returns the squared distance between the two, if both are on the cloth.
    fn collide(&mut self, first: usize, second: usize, offset_before: Vector) -> Option<f64> {
        let (a, b) = (self.balls[first], self.balls[second]);
        if a.place != Place::Cloth || b.place != Place::Cloth {
            return None;
        }
        let offset = plus(b.position, a.position, -1.0);
        if let Some(velocities) = a.bounce_off(&b) {
            [self.balls[first].velocity, self.balls[second].velocity] = velocities;
            self.hits += 1;
        } else {
            self.missed_hits += u32::from(passed_through(offset_before, offset));
        }
        Some(dot(offset, offset))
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

/// A table that keeps the distances found by its pair test, and reports them as clearance.
#[derive(Clone, Debug, PartialEq)]
pub struct MeasuredTable<const BALLS: usize = 16> {
    /// Private, as moving a ball by hand would leave the distances out of date.
    table: Table<BALLS>,
    /// From each ball's centre to the nearest other's.
    nearest_squared: [f64; BALLS],
}

impl<const BALLS: usize> MeasuredTable<BALLS> {
    /// Until the first step has measured them, the balls have no clearance.
    pub fn new(table: Table<BALLS>) -> Self {
        Self { table, nearest_squared: [0.0; BALLS] }
    }

    pub fn table(&self) -> &Table<BALLS> {
        &self.table
    }

    /// The balls that are moving. Each takes half of the gap to its neighbour, which may move too.
    pub fn bodies(&self) -> impl Iterator<Item = Motion> {
        let balls = self.table.balls.iter().zip(&self.nearest_squared);
        balls.filter(|(ball, _)| ball.speed_squared() > 0.0).map(|(ball, nearest_squared)| {
            let half_gap = nearest_squared.sqrt() / 2.0 - RADIUS;
            Motion::from_speed_squared(ball.speed_squared(), RADIUS)
                .with_clearance(half_gap.min(ball.gap_to_the_edge()))
        })
    }

    pub fn advance(&mut self, dt: f64) {
        let mut nearest = [f64::INFINITY; BALLS];
        self.table.advance_and_report(dt, |pair, distance_squared| {
            for ball in pair {
                nearest[ball] = distance_squared.min(nearest[ball]);
            }
        });
        self.nearest_squared = nearest;
    }

    /// Plays one tick in adaptive steps, and returns how many it took.
    pub fn play(&mut self, tick: Tick) -> Result<u32, Error> {
        let mut steps = tick.steps();
        let mut taken = 0;
        while let Some(step) = steps.next_for(self.bodies())? {
            self.advance(step.dt());
            taken += 1;
        }
        Ok(taken)
    }
}

/// Plays a shot to its end at 60 Hz, in steps of a quarter radius. Returns how many it took.
pub fn play_out(mut table: Table) -> Result<(Table, u32), Error> {
    let mut ahead = Stepper::fixed(Rate::HZ_60).preview(LONGEST_SHOT);
    let mut taken = 0;
    while let Some(tick) = ahead.next_tick().filter(|_| !table.is_at_rest()) {
        taken += table.play(tick)?;
    }
    Ok((table, taken))
}

/// [`play_out`], in steps of [`FINE_MOVEMENT`] plus clearance.
pub fn play_out_with_clearance(table: Table) -> Result<(Table, u32), Error> {
    let stepper = Stepper::builder().rate(Rate::HZ_60).max_movement(FINE_MOVEMENT).build()?;
    let mut ahead = stepper.preview(LONGEST_SHOT);
    let (mut measured, mut taken) = (MeasuredTable::new(table), 0);
    while let Some(tick) = ahead.next_tick().filter(|_| !measured.table.is_at_rest()) {
        taken += measured.play(tick)?;
    }
    Ok((measured.table, taken))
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
