//! One ball: how it rolls, and what it does when it overlaps something.

use steadystep::{Body, impl_interpolate};

use super::{POCKET_RADIUS, POCKETS, RADIUS, SIZE};
use crate::vector::{Vector, dot, plus};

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

    #[inline]
    pub fn path(&self) -> Path {
        let speed = self.speed_squared().sqrt();
        let slowing = if speed > 0.0 { FRICTION / speed } else { 0.0 };
        Path {
            start: self.position,
            velocity: self.velocity,
            slowing,
            stops_after: speed / FRICTION,
        }
    }

    #[inline]
    pub fn roll(&mut self, dt: f64) {
        if self.speed_squared() > 0.0 {
            let path = self.path();
            self.position = path.after(dt);
            self.velocity = self.velocity.map(|part| part * (1.0 - path.slowing * dt).max(0.0));
        }
    }

    /// Both balls' velocities after a hit, or `None` unless they overlap and are closing.
    pub fn bounce_off(&self, other: &Self) -> Option<[Vector; 2]> {
        let offset = plus(other.position, self.position, -1.0);
        let approach = dot(plus(self.velocity, other.velocity, -1.0), offset);
        (gap_at(offset) < 0.0 && approach > 0.0).then(|| {
            let impulse = (1.0 + BALL_BOUNCE) / 2.0 * approach / dot(offset, offset);
            [plus(self.velocity, offset, -impulse), plus(other.velocity, offset, impulse)]
        })
    }

    pub fn meet_the_edge(&mut self) {
        if POCKETS.iter().any(|&pocket| gap_to_pocket(self.position, pocket) < 0.0) {
            return self.leave_for(Place::Pocket);
        }
        for (axis, length) in SIZE.into_iter().enumerate() {
            let from_middle = self.position[axis] - length / 2.0;
            let overlap = -gap_to_cushions(self.position, axis);
            if overlap > CUSHION_DEPTH + 2.0 * RADIUS {
                return self.leave_for(Place::Lost);
            }
            if overlap > 0.0 && from_middle * self.velocity[axis] > 0.0 {
                self.velocity[axis] *= -CUSHION_BOUNCE;
            }
        }
    }

    /// The gap to the nearest cushion or pocket.
    pub(super) fn gap_to_the_edge(&self) -> f64 {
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

/// Where a ball is going, worked out once so that many gaps can ask.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    start: Vector,
    velocity: Vector,
    /// The fraction of its present speed that the ball loses in a second.
    slowing: f64,
    stops_after: f64,
}

impl Path {
    /// The ball's position after `dt` seconds. It is exact, so it doesn't depend on the steps.
    #[inline]
    pub fn after(&self, dt: f64) -> Vector {
        let dt = if dt < self.stops_after { dt } else { self.stops_after };
        plus(self.start, self.velocity, dt - 0.5 * self.slowing * dt * dt)
    }
}

/// Below zero when balls at these positions overlap. It is a squared distance, to save a root.
#[inline]
pub fn gap_between(a: Vector, b: Vector) -> f64 {
    gap_at(plus(b, a, -1.0))
}

#[inline]
pub(super) fn gap_at(offset: Vector) -> f64 {
    dot(offset, offset) - 4.0 * RADIUS * RADIUS
}

/// Below zero when a ball at this position is over the pocket.
#[inline]
pub fn gap_to_pocket(position: Vector, pocket: Vector) -> f64 {
    let offset = plus(pocket, position, -1.0);
    dot(offset, offset) - POCKET_RADIUS * POCKET_RADIUS
}

/// Below zero when a ball at this position overlaps the cushion at either end of an axis.
#[inline]
pub fn gap_to_cushions(position: Vector, axis: usize) -> f64 {
    SIZE[axis] / 2.0 - RADIUS - (position[axis] - SIZE[axis] / 2.0).abs()
}
