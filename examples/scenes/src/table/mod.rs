//! A pool table, shared by the examples, tests and benchmarks. Units are metres and seconds.
//!
//! Collisions are found by overlap alone, as in most small games. [`Table::play`] ends each step at
//! the next contact, so that the overlap is found at its exact moment. Only `+ - * /` and `sqrt` are
//! used, so the same steps give the same bits everywhere.

mod ball;
mod measured;

use std::time::Duration;

use steadystep::{Body, Error, Rate, Step, Stepper, Steps, Tick};

use ball::gap_at;
pub use ball::{Ball, Path, Place, gap_between, gap_to_cushions, gap_to_pocket};
pub use measured::{FINE_MOVEMENT, MeasuredTable, play_out_with_clearance};

pub use crate::vector::{Vector, distance};
use crate::vector::{dot, plus};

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

    /// Plays one tick with every hit at its exact moment, and returns how many steps it took. Balls
    /// roll in straight lines, so a step runs on to the next contact or to the end of the tick.
    pub fn play(&mut self, tick: Tick) -> Result<u32, Error> {
        let mut steps = tick.steps();
        let mut taken = 0;
        while let Some(mut step) = steps.next_within(f64::INFINITY)? {
            self.end_at_first_contact(&mut steps, &mut step);
            self.advance(step.dt());
            taken += 1;
        }
        Ok(taken)
    }

    /// Shortens a step to end when a ball first meets another ball, a cushion or a pocket.
    pub fn end_at_first_contact(&self, steps: &mut Steps, step: &mut Step) {
        let paths = self.balls.map(|ball| ball.path());
        let is_rolling = self.balls.map(|ball| ball.speed_squared() > 0.0);
        for index in (0..BALLS).filter(|&index| is_rolling[index]) {
            let path = &paths[index];
            for (other, ball) in self.balls.iter().enumerate() {
                if !is_rolling[other] && ball.place == Place::Cloth {
                    steps.end_at_contact(step, |dt| gap_between(ball.position, path.after(dt)));
                } else if is_rolling[other] && other < index {
                    let other = &paths[other];
                    steps.end_at_contact(step, |dt| gap_between(other.after(dt), path.after(dt)));
                }
            }
            for pocket in POCKETS {
                steps.end_at_contact(step, |dt| gap_to_pocket(path.after(dt), pocket));
            }
            for axis in 0..2 {
                steps.end_at_contact(step, |dt| gap_to_cushions(path.after(dt), axis));
            }
        }
    }

    /// Plays one tick in steps of `max_movement` with no contacts, so that hits are found late.
    /// Returns how many steps it took.
    pub fn play_without_contacts(&mut self, tick: Tick) -> Result<u32, Error> {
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

    /// One plain step: roll every ball, then bounce whatever overlaps.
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

/// Plays a shot to its end at 60 Hz, with contacts. Returns how many steps it took.
pub fn play_out(table: Table) -> Result<(Table, u32), Error> {
    play_out_by(table, Table::play)
}

/// [`play_out`], in steps of a quarter radius and with no contacts.
pub fn play_out_without_contacts(table: Table) -> Result<(Table, u32), Error> {
    play_out_by(table, Table::play_without_contacts)
}

fn play_out_by(
    mut table: Table,
    play: fn(&mut Table, Tick) -> Result<u32, Error>,
) -> Result<(Table, u32), Error> {
    let mut ahead = Stepper::fixed(Rate::HZ_60).preview(LONGEST_SHOT);
    let mut taken = 0;
    while let Some(tick) = ahead.next_tick().filter(|_| !table.is_at_rest()) {
        taken += play(&mut table, tick)?;
    }
    Ok((table, taken))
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

/// Whether two balls touched while the offset between them went from `from` to `to`.
fn passed_through(from: Vector, to: Vector) -> bool {
    let path = plus(to, from, -1.0);
    let (along, length_squared) = (-dot(from, path), dot(path, path));
    let nearest_on_the_way = along > 0.0 && along < length_squared;
    nearest_on_the_way
        && gap_at(from) >= 0.0
        && gap_at(plus(from, path, along / length_squared)) < 0.0
}
