//! Breakout with 200 bricks and three balls, in `f32`. The bricks never break, so every tick is alike.

use std::hint::black_box;

use scenes::random::Random;
use steadystep::{Bounds, Hits, Mover, Tick};

use crate::discs::heading;

const RADIUS: f32 = 6.0;

#[derive(Clone, Copy)]
enum Body {
    Ball { at: [f32; 2], velocity: [f32; 2] },
    Brick { low: [f32; 2], high: [f32; 2] },
}

/// To a ball's centre, from the nearest point of a brick.
fn offset(at: [f32; 2], low: [f32; 2], high: [f32; 2]) -> [f32; 2] {
    [0, 1].map(|axis| at[axis] - at[axis].max(low[axis]).min(high[axis]))
}

impl Mover for Body {
    #[inline]
    fn after(&self, dt: f64) -> Self {
        let Self::Ball { at, velocity } = *self else { return *self };
        Self::Ball { at: [0, 1].map(|axis| at[axis] + velocity[axis] * dt as f32), velocity }
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        match *self {
            Self::Ball { at, .. } => Bounds::around(at, RADIUS).layers(1, 2),
            Self::Brick { low, high } => Bounds::between(low, high).layers(2, 1),
        }
    }

    #[inline]
    fn gap(&self, other: &Self) -> f64 {
        let (Self::Ball { at, .. }, Self::Brick { low, high }) = (*self, *other) else {
            return f64::INFINITY;
        };
        let [x, y] = offset(at, low, high);
        ((x * x + y * y).sqrt() - RADIUS).into()
    }
}

pub struct Breakout {
    bodies: Vec<Body>,
    hits: Hits,
}

impl Breakout {
    pub fn new() -> Self {
        let mut random = Random(1);
        let brick = |index: u16| {
            let low = [40.0 * f32::from(index % 20), 400.0 + 20.0 * f32::from(index / 20)];
            Body::Brick { low, high: [low[0] + 40.0, low[1] + 20.0] }
        };
        let walls = [
            ([-9.0, 0.0], [0.0, 600.0]),
            ([800.0, 0.0], [809.0, 600.0]),
            ([0.0, -9.0], [800.0, 0.0]),
        ];
        let mut bodies: Vec<_> = (0..200).map(brick).collect();
        bodies.extend(walls.map(|(low, high)| Body::Brick { low, high }));
        bodies.extend([200.0, 400.0, 600.0].map(|x| Body::Ball {
            at: [x, 200.0],
            velocity: heading(&mut random, 600.0).map(|part| part as f32),
        }));
        bodies.sort_by_cached_key(|_| random.fraction().to_bits());
        Self { bodies, hits: Hits::new() }
    }

    pub fn play(&mut self, tick: Tick) {
        let played = self.hits.play(tick, &mut self.bodies, |hit| {
            if let [Body::Ball { at, velocity }, Body::Brick { low, high }] = hit.pair() {
                let [x, y] = offset(*at, *low, *high);
                let push = (-2.0 * (velocity[0] * x + velocity[1] * y) / (x * x + y * y)).max(0.0);
                *velocity = [velocity[0] + push * x, velocity[1] + push * y];
            }
        });
        played.unwrap();
    }

    /// The least that any such loop must do. It finds no hits.
    pub fn only_read_and_move(&mut self, tick: Tick) {
        for body in &mut self.bodies {
            let later = body.after(tick.dt());
            black_box([body.bounds(), body.after(tick.dt() / 2.0).bounds(), later.bounds()]);
            *body = later;
        }
    }
}
