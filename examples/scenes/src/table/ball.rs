//! One ball, and how it rolls.

use steadystep::{Body, impl_interpolate};

use super::RADIUS;
use crate::vector::{Vector, dot, plus};

/// In m/s²: rolling resistance on cloth is about a hundredth of gravity.
const FRICTION: f64 = 0.098;
pub(super) const BALL_BOUNCE: f64 = 0.95;
pub(super) const CUSHION_BOUNCE: f64 = 0.8;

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

    /// The ball in `dt` seconds. It is exact, so it doesn't depend on how time is cut up.
    #[inline]
    pub fn after(&self, dt: f64) -> Self {
        if self.speed_squared() == 0.0 {
            return *self;
        }
        let speed = self.speed_squared().sqrt();
        // The fraction of its present speed that the ball loses in a second.
        let slowing = FRICTION / speed;
        let rolled = dt.min(speed / FRICTION);
        Self {
            position: plus(self.position, self.velocity, rolled - 0.5 * slowing * rolled * rolled),
            velocity: self.velocity.map(|part| part * (1.0 - slowing * dt).max(0.0)),
            ..*self
        }
    }

    pub(super) fn leave_for(&mut self, place: Place) {
        self.place = place;
        self.velocity = [0.0; 2];
    }
}
