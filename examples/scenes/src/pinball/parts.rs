//! All that `Hits` needs to play pinball: the machine's parts, and how the ball bounces off them.

use steadystep::{Bounds, Mover};

use super::geometry::{Capsule, left_of, length};
use crate::vector::{Vector, dot, plus};

pub const BALL_RADIUS: f64 = 0.0135;
/// What a slope of 6.5° leaves of it.
pub const GRAVITY: Vector = [0.0, -1.11];
pub const WALL_BOUNCE: f64 = 0.8;
pub const BUMPER_BOUNCE: f64 = 1.0;
pub const FLIPPER_BOUNCE: f64 = 0.6;
pub const PIVOT: Vector = [0.14, 0.08];
pub const FLIPPER_LENGTH: f64 = 0.08;
pub const FLIPPER_RADIUS: f64 = 0.005;
/// In radians, either side of level.
pub const FLIPPER_SWING: f64 = 0.5;
/// The radians a second that a flipper gains each second, so that a whole stroke takes 20 ms.
pub const FLIPPER_SPIN_UP: f64 = 5_000.0;

// The part in the lower layer is the first of a pair.
const BALL: u32 = 1;
const FLIPPER: u32 = 2;
const FIXTURE: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub enum Part {
    Ball {
        position: Vector,
        velocity: Vector,
    },
    Flipper {
        angle: f64,
        spin: f64,
        spin_up: f64,
    },
    /// What the flipper strikes at the top of its stroke.
    Stop,
    Wall(Capsule),
    Bumper(Capsule),
}

impl Mover for Part {
    fn after(&self, dt: f64) -> Self {
        match *self {
            Self::Ball { position, velocity } => Self::Ball {
                position: plus(plus(position, velocity, dt), GRAVITY, dt * dt / 2.0),
                velocity: plus(velocity, GRAVITY, dt),
            },
            Self::Flipper { angle, spin, spin_up } => Self::Flipper {
                angle: angle + (spin + spin_up * dt / 2.0) * dt,
                spin: spin + spin_up * dt,
                spin_up,
            },
            fixture => fixture,
        }
    }

    fn bounds(&self) -> Bounds {
        let bounds = self.shape().bounds();
        match self {
            Self::Ball { .. } => bounds.layers(BALL, FLIPPER | FIXTURE),
            Self::Flipper { .. } => bounds.layers(FLIPPER, BALL | FIXTURE),
            Self::Stop => bounds.layers(FIXTURE, FLIPPER),
            Self::Wall(_) | Self::Bumper(_) => bounds.layers(FIXTURE, BALL),
        }
    }

    fn gap(&self, other: &Self) -> f64 {
        match (self, other) {
            (Self::Ball { .. }, Self::Stop) => f64::INFINITY,
            (Self::Ball { position, .. }, _) => other.shape().distance_to(*position) - BALL_RADIUS,
            (Self::Flipper { angle, .. }, Self::Stop) => (FLIPPER_SWING - angle) * FLIPPER_LENGTH,
            _ => f64::INFINITY,
        }
    }

    fn spin(&self) -> f64 {
        if let Self::Flipper { spin, .. } = *self { spin } else { 0.0 }
    }
}

impl Part {
    /// A flipper that is held still.
    pub const fn flipper_at(angle: f64) -> Self {
        Self::Flipper { angle, spin: 0.0, spin_up: 0.0 }
    }

    pub fn shape(&self) -> Capsule {
        match *self {
            Self::Ball { position, .. } => Capsule::disc(position, BALL_RADIUS),
            Self::Flipper { angle, .. } => {
                let (sin, cos) = angle.sin_cos();
                Capsule {
                    from: PIVOT,
                    to: plus(PIVOT, [cos, sin], FLIPPER_LENGTH),
                    radius: FLIPPER_RADIUS,
                }
            }
            Self::Stop => Self::flipper_at(FLIPPER_SWING).shape(),
            Self::Wall(shape) | Self::Bumper(shape) => shape,
        }
    }

    /// If this is the ball and it overlaps `other`, it bounces off and is pushed out.
    pub fn bounce_off(&mut self, other: &Self) {
        let depth = -self.gap(other);
        let (Self::Ball { position, velocity }, true) = (self, depth > 0.0) else { return };
        let bounce = match other {
            Self::Flipper { .. } => FLIPPER_BOUNCE,
            Self::Bumper(_) => BUMPER_BOUNCE,
            _ => WALL_BOUNCE,
        };
        let shape = other.shape();
        let offset = shape.offset_to(*position);
        let normal = offset.map(|part| part / length(offset));
        let relative = plus(*velocity, left_of(plus(*position, shape.from, -1.0)), -other.spin());
        let approach = (-dot(relative, normal)).max(0.0);
        *position = plus(*position, normal, depth);
        *velocity = plus(*velocity, normal, (1.0 + bounce) * approach);
    }
}
