//! All that `Hits` needs to play pool: what is on the table, and what happens at a hit.

use steadystep::{Bounds, Mover};

use super::ball::{BALL_BOUNCE, Ball, CUSHION_BOUNCE, Place};
use super::{POCKET_RADIUS, POCKETS, RADIUS, SIZE};
use crate::vector::{Vector, distance, dot, plus};

/// In m/s. Balls that parted more slowly could be pressed together again by the cloth, and the hits of
/// a pair that stays in touch depend on the tick rate. A ball this slow rolls half a millimetre.
const LEAST_PARTING_SPEED: f64 = 0.01;

// Balls have the lowest layer, so a ball is the first of every pair.
const BALLS: u32 = 1;
const EDGES: u32 = 2;

#[derive(Clone, Copy, Debug)]
pub(super) enum Piece {
    Ball(Ball),
    /// It runs between two corners, and has the cloth on its `inward` side.
    Cushion {
        ends: [Vector; 2],
        inward: Vector,
    },
    Pocket(Vector),
}

/// The cushions and the pockets.
pub(super) fn edges() -> impl Iterator<Item = Piece> {
    let [length, width] = SIZE;
    let cushions = [
        Piece::Cushion { ends: [[0.0, 0.0], [length, 0.0]], inward: [0.0, 1.0] },
        Piece::Cushion { ends: [[0.0, 0.0], [0.0, width]], inward: [1.0, 0.0] },
        Piece::Cushion { ends: [[0.0, width], SIZE], inward: [0.0, -1.0] },
        Piece::Cushion { ends: [[length, 0.0], SIZE], inward: [-1.0, 0.0] },
    ];
    cushions.into_iter().chain(POCKETS.map(Piece::Pocket))
}

impl Mover for Piece {
    #[inline]
    fn after(&self, dt: f64) -> Self {
        match self {
            Self::Ball(ball) => Self::Ball(ball.after(dt)),
            _ => *self,
        }
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        match *self {
            Self::Ball(Ball { position, place: Place::Cloth, .. }) => {
                Bounds::around(position, RADIUS).layers(BALLS, BALLS | EDGES)
            }
            Self::Ball(_) => Bounds::NOWHERE,
            Self::Cushion { ends: [from, to], .. } => {
                Bounds::between(from, to).layers(EDGES, BALLS)
            }
            Self::Pocket(centre) => Bounds::around(centre, POCKET_RADIUS).layers(EDGES, BALLS),
        }
    }

    #[inline]
    fn gap(&self, other: &Self) -> f64 {
        let Self::Ball(Ball { position, .. }) = *self else { return f64::INFINITY };
        match *other {
            Self::Ball(other) => distance(position, other.position) - 2.0 * RADIUS,
            Self::Cushion { ends, inward } => dot(plus(position, ends[0], -1.0), inward) - RADIUS,
            // A ball drops once its centre is over the pocket.
            Self::Pocket(centre) => distance(position, centre) - POCKET_RADIUS,
        }
    }
}

/// Bounces a ball off what it has hit, and pushes it out of the overlap.
pub(super) fn bounce([first, second]: [&mut Piece; 2]) {
    let depth = -first.gap(second);
    match (first, second) {
        (Piece::Ball(a), Piece::Ball(b)) => {
            let (offset, apart) =
                (plus(b.position, a.position, -1.0), distance(a.position, b.position));
            let normal = if apart > 0.0 { offset.map(|part| part / apart) } else { [1.0, 0.0] };
            let approach = dot(plus(a.velocity, b.velocity, -1.0), normal);
            let change = (approach + (BALL_BOUNCE * approach).max(LEAST_PARTING_SPEED)).max(0.0);
            for (ball, share) in [(a, -0.5), (b, 0.5)] {
                ball.velocity = plus(ball.velocity, normal, share * change);
                ball.position = plus(ball.position, normal, share * depth);
            }
        }
        (Piece::Ball(ball), &mut Piece::Cushion { inward, .. }) => {
            let approach = (-dot(ball.velocity, inward)).max(0.0);
            ball.velocity = plus(ball.velocity, inward, (1.0 + CUSHION_BOUNCE) * approach);
            ball.position = plus(ball.position, inward, depth);
        }
        (Piece::Ball(ball), Piece::Pocket(_)) => ball.leave_for(Place::Pocket),
        _ => {}
    }
}
