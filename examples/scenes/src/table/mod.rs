//! A pool table, shared by the examples, tests and benchmarks. Units are metres and seconds.
//!
//! [`Table::play`] plays on `Hits`, and `pieces.rs` has the game's side of that. `overlaps.rs` and
//! `measured.rs` are there to compare with. Only `+ - * /` and `sqrt` are used, so the same ticks
//! give the same bits everywhere.

mod ball;
mod measured;
mod overlaps;
mod pieces;

use std::time::Duration;

use steadystep::{Body, Error, Hits, Rate, Stepper, Tick};

pub use ball::{Ball, Place};
pub use measured::{FINE_MOVEMENT, MeasuredTable, play_out_with_clearance};
use pieces::Piece;

pub use crate::vector::{Vector, distance};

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

/// When a game finds its hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// It tests for overlaps at the end of each tick.
    WholeTicks,
    /// It tests for overlaps after each step of `max_movement`.
    ShortSteps,
    /// `Hits` calls it at the moment of each hit.
    Hits,
}

/// The first ball is the cue ball.
#[derive(Clone, Debug)]
pub struct Table<const BALLS: usize = 16> {
    pub balls: [Ball; BALLS],
    /// How often one ball has knocked another.
    pub hits: u32,
    /// Pairs that met in the middle of a step, and were past each other by its end. Only the ways
    /// that test for overlaps count these.
    pub missed_hits: u32,
    /// The balls, and then the cushions and pockets.
    pieces: Vec<Piece>,
    finder: Hits,
}

impl Table {
    pub fn racked() -> Self {
        Self::racked_with_gaps(0.000_2)
    }

    pub fn racked_with_gaps(gap: f64) -> Self {
        let spacing = 2.0 * RADIUS + gap;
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
        let pieces = balls.into_iter().map(Piece::Ball).chain(pieces::edges()).collect();
        Self { balls, hits: 0, missed_hits: 0, pieces, finder: Hits::new() }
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

    /// Plays one tick with every hit at its exact moment, and returns how many there were.
    pub fn play(&mut self, tick: Tick) -> Result<u32, Error> {
        self.play_and_watch(Way::Hits, tick, |_, _, _| ())
    }

    /// Plays one tick in steps of `max_movement`, so that hits are found late. Returns how many
    /// steps it took.
    pub fn play_without_contacts(&mut self, tick: Tick) -> Result<u32, Error> {
        self.play_and_watch(Way::ShortSteps, tick, |_, _, _| ())
    }

    /// Plays one tick, and returns how many hits or steps it had. `watch` is given a game time, and a
    /// ball with its index, wherever that ball may have turned and again at the tick's end.
    pub fn play_and_watch(
        &mut self,
        way: Way,
        tick: Tick,
        mut watch: impl FnMut(Duration, usize, Ball),
    ) -> Result<u32, Error> {
        if way == Way::Hits {
            return self.play_hits(tick, watch);
        }
        let (mut steps, mut taken) = (tick.steps(), 0);
        let limiting = if way == Way::ShortSteps { BALLS } else { 0 };
        while let Some(step) = steps.next_for(&self.balls[..limiting])? {
            self.advance(step.dt());
            (0..BALLS).for_each(|index| watch(step.end(), index, self.balls[index]));
            taken += 1;
        }
        Ok(taken)
    }

    fn play_hits(
        &mut self,
        tick: Tick,
        mut watch: impl FnMut(Duration, usize, Ball),
    ) -> Result<u32, Error> {
        // The other ways share `balls`. A game that has only this way would keep only `pieces`.
        self.pieces[..BALLS].copy_from_slice(&self.balls.map(Piece::Ball));
        let mut count = 0;
        self.finder.play(tick, &mut self.pieces, |hit| {
            count += 1;
            self.hits += u32::from(hit.indices()[1] < BALLS);
            pieces::bounce(hit.pair());
            let at = hit.at();
            for (index, piece) in hit.indices().into_iter().zip(hit.pair()) {
                if let Piece::Ball(ball) = *piece {
                    watch(at, index, ball);
                }
            }
        })?;
        for (index, piece) in self.pieces.iter().enumerate() {
            if let Piece::Ball(ball) = *piece {
                self.balls[index] = ball;
                watch(tick.end(), index, ball);
            }
        }
        Ok(count)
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

    pub fn is_at_rest(&self) -> bool {
        self.balls.iter().all(|ball| ball.speed_squared() == 0.0)
    }

    /// How many balls are beyond the cushions, and not in a pocket.
    pub fn lost_balls(&self) -> usize {
        let is_inside =
            |ball: &Ball| (0..2).all(|axis| (0.0..SIZE[axis]).contains(&ball.position[axis]));
        self.balls.iter().filter(|ball| ball.place != Place::Pocket && !is_inside(ball)).count()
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

/// Plays a shot to its end at 60 Hz, on `Hits`. Returns how many hits it had.
pub fn play_out(table: Table) -> Result<(Table, u32), Error> {
    play_out_by(table, Table::play)
}

/// [`play_out`], in steps of a quarter radius. Returns how many steps it took.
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
