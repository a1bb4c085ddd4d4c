//! The table for a game that can't look ahead, and uses clearance instead.

use steadystep::{Body, Error, Motion, Movement, Rate, Stepper, Tick};

use super::{LONGEST_SHOT, POCKET_RADIUS, RADIUS, SIZE, Table};
use crate::vector::{Vector, dot};

/// The `max_movement` for a [`MeasuredTable`], where it only binds near a contact. A graze is
/// missed only if it overlaps by under half this squared, which is 1 in 12,800 of a diameter.
pub const FINE_MOVEMENT: Movement = Movement::Radii(1.0 / 80.0);

/// A table that keeps the distances found by its pair test, and reports them as clearance.
#[derive(Clone, Debug)]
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
                .with_clearance(half_gap.min(gap_to_the_edge(ball.position)))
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

/// The gap from a ball to the nearest cushion or pocket.
fn gap_to_the_edge(position: Vector) -> f64 {
    let [x, y] = [0, 1].map(|axis| position[axis].min(SIZE[axis] - position[axis]));
    // Every pocket is on a long side, at an end or in the middle.
    let to_pocket = [x.abs().min(SIZE[0] / 2.0 - x), y];
    (x.min(y) - RADIUS).min(dot(to_pocket, to_pocket).sqrt() - POCKET_RADIUS)
}

/// [`play_out`](super::play_out), in steps of [`FINE_MOVEMENT`] plus clearance.
pub fn play_out_with_clearance(table: Table) -> Result<(Table, u32), Error> {
    let stepper = Stepper::builder().rate(Rate::HZ_60).max_movement(FINE_MOVEMENT).build()?;
    let mut ahead = stepper.preview(LONGEST_SHOT);
    let (mut measured, mut taken) = (MeasuredTable::new(table), 0);
    while let Some(tick) = ahead.next_tick().filter(|_| !measured.table.is_at_rest()) {
        taken += measured.play(tick)?;
    }
    Ok((measured.table, taken))
}
