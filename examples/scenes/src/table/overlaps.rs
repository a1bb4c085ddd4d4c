//! The way that most small games find their hits, to compare with: take a step, and then bounce
//! whatever overlaps.

use steadystep::Body;

use super::ball::{BALL_BOUNCE, Ball, CUSHION_BOUNCE, Place};
use super::{POCKET_RADIUS, POCKETS, RADIUS, SIZE, Table};
use crate::vector::{Vector, dot, plus};

const CUSHION_DEPTH: f64 = 0.05;

impl<const BALLS: usize> Table<BALLS> {
    /// One plain step: roll every ball, then bounce whatever overlaps.
    pub fn advance(&mut self, dt: f64) {
        self.advance_and_report(dt, |_, _| ());
    }

    /// `report` is given each pair of balls on the cloth, and the squared distance between them.
    pub(super) fn advance_and_report(&mut self, dt: f64, mut report: impl FnMut([usize; 2], f64)) {
        let before = self.balls.map(|ball| ball.position);
        for ball in &mut self.balls {
            *ball = ball.after(dt);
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
            meet_the_edge(ball);
        }
    }

    /// Returns the squared distance between the two, if both are on the cloth.
    fn collide(&mut self, first: usize, second: usize, offset_before: Vector) -> Option<f64> {
        let (before, after) = self.balls.split_at_mut(second);
        let (a, b) = (&mut before[first], &mut after[0]);
        if a.place != Place::Cloth || b.place != Place::Cloth {
            return None;
        }
        let offset = plus(b.position, a.position, -1.0);
        if is_overlap(offset) && knock(a, b) {
            self.hits += 1;
        } else {
            self.missed_hits += u32::from(passed_through(offset_before, offset));
        }
        Some(dot(offset, offset))
    }
}

/// Changes the velocities of two balls that touch, and returns whether they were closing.
#[inline]
fn knock(a: &mut Ball, b: &mut Ball) -> bool {
    let offset = plus(b.position, a.position, -1.0);
    let approach = dot(plus(a.velocity, b.velocity, -1.0), offset);
    if approach > 0.0 {
        let impulse = (1.0 + BALL_BOUNCE) / 2.0 * approach / dot(offset, offset);
        a.velocity = plus(a.velocity, offset, -impulse);
        b.velocity = plus(b.velocity, offset, impulse);
    }
    approach > 0.0
}

fn meet_the_edge(ball: &mut Ball) {
    let mut to_pockets = POCKETS.iter().map(|&pocket| plus(pocket, ball.position, -1.0));
    if to_pockets.any(|offset| dot(offset, offset) < POCKET_RADIUS * POCKET_RADIUS) {
        return ball.leave_for(Place::Pocket);
    }
    for (axis, length) in SIZE.into_iter().enumerate() {
        let from_middle = ball.position[axis] - length / 2.0;
        let overlap = from_middle.abs() - (length / 2.0 - RADIUS);
        if overlap > CUSHION_DEPTH + 2.0 * RADIUS {
            return ball.leave_for(Place::Lost);
        }
        if overlap > 0.0 && from_middle * ball.velocity[axis] > 0.0 {
            ball.velocity[axis] *= -CUSHION_BOUNCE;
        }
    }
}

#[inline]
fn is_overlap(offset: Vector) -> bool {
    dot(offset, offset) < 4.0 * RADIUS * RADIUS
}

/// Whether two balls touched while the offset between them went from `from` to `to`.
#[inline]
fn passed_through(from: Vector, to: Vector) -> bool {
    let path = plus(to, from, -1.0);
    let (along, length_squared) = (-dot(from, path), dot(path, path));
    let nearest_on_the_way = along > 0.0 && along < length_squared;
    nearest_on_the_way && !is_overlap(from) && is_overlap(plus(from, path, along / length_squared))
}
