//! A small world for the tests of `Hits`: shapes that fall, slow down and spin, in `f64` or `f32`.

use std::time::Duration;

use steadystep::{Bounds, Hit, HitKind, Hits, Mover, Tick};

use super::displays::Random;
use super::fixed;

pub type Vector = [f64; 2];

pub fn plus(a: Vector, b: Vector, times: f64) -> Vector {
    [a[0] + b[0] * times, a[1] + b[1] * times]
}

pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub fn length(vector: Vector) -> f64 {
    dot(vector, vector).sqrt()
}

pub fn random_vector(random: &mut Random, most: f64) -> Vector {
    [(); 2].map(|()| random.between(-most, most))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Disc(f64),
    /// Half of its width and height. It never turns.
    Block(Vector),
    /// Half of its length, and its radius.
    Rod(f64, f64),
    /// A thin wall at this radius, with room inside.
    Ring(f64),
    /// Solid everywhere outside six walls that are this far from its centre.
    Hexagon(f64),
    /// Five pegs in a row: their spacing, and their radius.
    Pegs(f64, f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    pub shape: Shape,
    pub at: Vector,
    pub velocity: Vector,
    pub gravity: f64,
    pub drag: f64,
    pub angle: f64,
    pub spin: f64,
    /// One over its mass, so 0 for a thing that nothing can push.
    pub lightness: f64,
    pub layers: [u32; 2],
    pub is_ghost: bool,
    pub starts_at: Duration,
    /// It is nowhere once this has run out.
    pub life: f64,
    pub is_f32: bool,
}

impl Thing {
    pub fn fixed(shape: Shape, at: Vector) -> Self {
        Self {
            shape,
            at,
            velocity: [0.0; 2],
            gravity: 0.0,
            drag: 0.0,
            angle: 0.0,
            spin: 0.0,
            lightness: 0.0,
            layers: [1, u32::MAX],
            is_ghost: false,
            starts_at: Duration::ZERO,
            life: f64::INFINITY,
            is_f32: false,
        }
    }

    pub fn ball(radius: f64, at: Vector, velocity: Vector) -> Self {
        Self { velocity, lightness: 1.0, ..Self::fixed(Shape::Disc(radius), at) }
    }

    pub fn zone(radius: f64, at: Vector) -> Self {
        Self { is_ghost: true, ..Self::fixed(Shape::Disc(radius), at) }
    }

    /// Its top is at a height of 0.
    pub fn floor(half_width: f64) -> Self {
        Self::fixed(Shape::Block([half_width, 0.5]), [0.0, -0.5])
    }

    /// Four walls around the square from the origin to `[size, size]`.
    pub fn walls(size: f64) -> [Self; 4] {
        let middles = [[-0.5, 0.5], [1.5, 0.5], [0.5, -0.5], [0.5, 1.5]];
        middles.map(|middle| Self::fixed(Shape::Block([size / 2.0; 2]), middle.map(|x| x * size)))
    }

    pub fn falling(self) -> Self {
        Self { gravity: 9.81, ..self }
    }

    pub fn in_f32(self, is_f32: bool) -> Self {
        Self { is_f32, ..self }.rounded()
    }

    fn rounded(self) -> Self {
        let round = |x: f64| if self.is_f32 { f64::from(x as f32) } else { x };
        Self { at: self.at.map(round), velocity: self.velocity.map(round), ..self }
    }

    /// The distance from the surface to a point, and the direction in which that grows.
    fn distance_to(&self, point: Vector) -> (f64, Vector) {
        let offset = plus(point, self.at, -1.0);
        let round = |from: Vector, radius: f64| {
            let (offset, distance) = (plus(offset, from, -1.0), length(plus(offset, from, -1.0)));
            (
                distance - radius,
                if distance > 0.0 { offset.map(|x| x / distance) } else { [1.0, 0.0] },
            )
        };
        let along = |turn: f64| [(self.angle + turn).cos(), (self.angle + turn).sin()];
        let nearest = |a: (f64, Vector), b: (f64, Vector)| if b.0 < a.0 { b } else { a };
        match self.shape {
            Shape::Disc(radius) => round([0.0; 2], radius),
            Shape::Block(half) => Self::outside_block(offset, half),
            Shape::Rod(half, radius) => {
                round(along(0.0).map(|x| x * dot(offset, along(0.0)).clamp(-half, half)), radius)
            }
            Shape::Ring(radius) => {
                let (distance, outwards) = round([0.0; 2], radius);
                (distance.abs(), outwards.map(|x| x * distance.signum()))
            }
            Shape::Hexagon(reach) => (0..6)
                .map(|side| along(f64::from(side) * std::f64::consts::FRAC_PI_3))
                .map(|inwards| (reach + dot(offset, inwards), inwards))
                .reduce(nearest)
                .unwrap(),
            Shape::Pegs(spacing, radius) => (-2..=2)
                .map(|peg| round(along(0.0).map(|x| x * spacing * f64::from(peg)), radius))
                .reduce(nearest)
                .unwrap(),
        }
    }

    fn outside_block(offset: Vector, half: Vector) -> (f64, Vector) {
        let [x, y] = [0, 1].map(|axis| offset[axis].abs() - half[axis]);
        if x > y { (x, [offset[0].signum(), 0.0]) } else { (y, [0.0, offset[1].signum()]) }
    }

    /// The gap, and the direction from this thing to the other.
    pub fn contact(&self, other: &Self) -> (f64, Vector) {
        match (self.shape, other.shape) {
            (_, Shape::Disc(radius)) => {
                let (distance, normal) = self.distance_to(other.at);
                (distance - radius, normal)
            }
            (Shape::Disc(_), _) => {
                let (gap, normal) = other.contact(self);
                (gap, normal.map(|x| -x))
            }
            (Shape::Block(a), Shape::Block(b)) => {
                Self::outside_block(plus(other.at, self.at, -1.0), plus(a, b, 1.0))
            }
            _ => (f64::INFINITY, [0.0; 2]),
        }
    }

    fn velocity_at(&self, point: Vector) -> Vector {
        let [x, y] = plus(point, self.at, -1.0);
        plus(self.velocity, [-y, x], self.spin)
    }
}

impl Mover for Thing {
    fn after(&self, dt: f64) -> Self {
        assert!(dt >= 0.0);
        let coasted = if self.drag > 0.0 { -(-self.drag * dt).exp_m1() / self.drag } else { dt };
        let fall = [0.0, -self.gravity];
        Self {
            at: plus(plus(self.at, self.velocity, coasted), fall, 0.5 * dt * dt),
            velocity: plus(plus(self.velocity, self.velocity, -self.drag * coasted), fall, dt),
            angle: self.angle + self.spin * dt,
            life: self.life - dt,
            ..*self
        }
        .rounded()
    }

    fn bounds(&self) -> Bounds {
        let bounds = match self.shape {
            _ if self.life <= 0.0 => return Bounds::NOWHERE,
            Shape::Block(half) => {
                Bounds::between(plus(self.at, half, -1.0), plus(self.at, half, 1.0))
            }
            Shape::Disc(radius) | Shape::Ring(radius) => Bounds::around(self.at, radius),
            Shape::Rod(half, radius) => Bounds::around(self.at, half + radius),
            Shape::Hexagon(reach) => Bounds::around(self.at, 1.2 * reach),
            Shape::Pegs(spacing, radius) => Bounds::around(self.at, 2.0 * spacing + radius),
        };
        bounds.layers(self.layers[0], self.layers[1])
    }

    fn gap(&self, other: &Self) -> f64 {
        self.contact(other).0
    }

    fn passes_through(&self, _: &Self) -> bool {
        self.is_ghost
    }

    fn spin(&self) -> f64 {
        self.spin
    }

    fn starts_at(&self) -> Duration {
        self.starts_at
    }
}

/// Bounces a pair that is closing, and leaves it overlapping.
pub fn rebound(a: &mut Thing, b: &mut Thing, bounce: f64) {
    let (normal, both) = (a.contact(b).1, a.lightness + b.lightness);
    let closing = dot(plus(a.velocity_at(b.at), b.velocity_at(a.at), -1.0), normal);
    if both > 0.0 && closing > 0.0 {
        let impulse = (1.0 + bounce) * closing / both;
        a.velocity = plus(a.velocity, normal, -impulse * a.lightness);
        b.velocity = plus(b.velocity, normal, impulse * b.lightness);
    }
}

/// A callback that bounces solid pairs, and pushes them apart.
pub fn bouncing(bounce: f64) -> impl FnMut(&mut Hit<Thing>) + Copy {
    move |hit| {
        let kind = hit.kind();
        let [a, b] = hit.pair();
        let ((gap, normal), both) = (a.contact(b), a.lightness + b.lightness);
        if kind == HitKind::Struck && both > 0.0 {
            rebound(a, b, bounce);
            a.at = plus(a.at, normal, gap * a.lightness / both);
            b.at = plus(b.at, normal, -gap * b.lightness / both);
            (*a, *b) = (a.rounded(), b.rounded());
        }
    }
}

pub fn ticks(rate: u32) -> impl Iterator<Item = Tick> {
    let stepper = fixed(rate).build().unwrap();
    (0..).map_while(move |number| stepper.tick_at(number))
}

/// A hit, as its callback saw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    pub kind: HitKind,
    pub secs: f64,
    pub indices: [usize; 2],
}

/// Things, and all that has happened to them.
#[derive(Clone, Default)]
pub struct Game {
    pub things: Vec<Thing>,
    pub hits: Hits,
    pub seen: Vec<Seen>,
}

impl Game {
    pub fn of(things: impl IntoIterator<Item = Thing>) -> Self {
        Self { things: things.into_iter().collect(), ..Self::default() }
    }

    pub fn play(&mut self, tick: Tick, mut on_hit: impl FnMut(&mut Hit<Thing>)) {
        let played = self.hits.play(tick, &mut self.things, |hit| {
            let secs = hit.at().as_secs_f64();
            assert!((tick.start()..=tick.end()).contains(&hit.at()));
            assert!(self.seen.last().is_none_or(|last| last.secs <= secs));
            self.seen.push(Seen { kind: hit.kind(), secs, indices: hit.indices() });
            on_hit(hit);
        });
        played.unwrap();
    }

    /// Plays so many ticks at 60 Hz.
    pub fn played(mut self, count: usize, mut on_hit: impl FnMut(&mut Hit<Thing>)) -> Self {
        ticks(60).take(count).for_each(|tick| self.play(tick, &mut on_hit));
        self
    }

    pub fn kinds(&self) -> Vec<HitKind> {
        self.seen.iter().map(|seen| seen.kind).collect()
    }
}

/// Balls of radius 1 on a rough grid, in a shuffled order, and then the walls around them.
pub fn gas(side: usize, speed: f64, random: &mut Random) -> Vec<Thing> {
    let mut ball = |index: usize| {
        let cell = [index % side, index / side].map(|line| 4.0 * line as f64 + 2.0);
        Thing::ball(1.0, plus(cell, random_vector(random, 0.9), 1.0), random_vector(random, speed))
    };
    let mut balls: Vec<_> = (0..side * side).map(&mut ball).collect();
    balls.sort_by_cached_key(|_| random.between(0.0, 1.0).to_bits());
    balls.into_iter().chain(Thing::walls(4.0 * side as f64)).collect()
}
