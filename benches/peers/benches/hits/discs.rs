//! Discs or spheres that bounce off each other and off walls, in `f64` or `f32`.

use std::array::from_fn;

use num_traits::Float;
use scenes::random::Random;
use steadystep::{Bounds, Hits, Mover, Tick};

pub trait Number: Float + Into<f64> {}
impl<T: Float + Into<f64>> Number for T {}

/// A wall stands still and has no radius. A ball has no `half_size`.
#[derive(Clone, Copy)]
pub struct Piece<T = f64, const AXES: usize = 2> {
    pub at: [T; AXES],
    pub velocity: [T; AXES],
    pub radius: T,
    pub half_size: [T; AXES],
}

fn number<T: Number>(value: f64) -> T {
    T::from(value).unwrap()
}

fn dot<T: Number, const AXES: usize>(a: [T; AXES], b: [T; AXES]) -> T {
    (1..AXES).fold(a[0] * b[0], |sum, axis| sum + a[axis] * b[axis])
}

fn plus<T: Number, const AXES: usize>(a: [T; AXES], b: [T; AXES], times: T) -> [T; AXES] {
    from_fn(|axis| a[axis] + b[axis] * times)
}

impl<T: Number, const AXES: usize> Piece<T, AXES> {
    pub fn ball(at: [f64; AXES], velocity: [f64; AXES], radius: f64) -> Self {
        let (at, velocity) = (at.map(number), velocity.map(number));
        Self { at, velocity, radius: number(radius), half_size: [T::zero(); AXES] }
    }

    pub fn wall(at: [f64; AXES], half_size: [f64; AXES]) -> Self {
        Self { half_size: half_size.map(number), ..Self::ball(at, [0.0; AXES], 0.0) }
    }

    pub fn is_wall(&self) -> bool {
        self.radius == T::zero()
    }

    /// From the nearest point of this piece, without its radius, to that of the other.
    #[inline]
    fn offset_to(&self, other: &Self) -> [T; AXES] {
        let offset = plus(other.at, self.at, -T::one());
        if !self.is_wall() && !other.is_wall() {
            return offset;
        }
        let reach = plus(self.half_size, other.half_size, T::one());
        from_fn(|axis| offset[axis] - offset[axis].max(-reach[axis]).min(reach[axis]))
    }

    /// An elastic bounce, which also pushes the pair apart. A ball's mass is its radius.
    #[inline]
    pub fn bounce(&mut self, other: &mut Self) {
        let offset = self.offset_to(other);
        let distance = dot(offset, offset).sqrt();
        let (normal, depth) =
            (offset.map(|part| part / distance), self.radius + other.radius - distance);
        let closing = dot(plus(self.velocity, other.velocity, -T::one()), normal).max(T::zero());
        let share = match (self.is_wall(), other.is_wall()) {
            (true, _) => T::zero(),
            (_, true) => T::one(),
            _ => other.radius / (self.radius + other.radius),
        };
        for (piece, share) in [(self, -share), (other, T::one() - share)] {
            piece.velocity = plus(piece.velocity, normal, (closing + closing) * share);
            piece.at = plus(piece.at, normal, depth * share);
        }
    }
}

impl<T: Number, const AXES: usize> Mover for Piece<T, AXES> {
    #[inline]
    fn after(&self, dt: f64) -> Self {
        Self { at: plus(self.at, self.velocity, number(dt)), ..*self }
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        if self.is_wall() {
            Bounds::between(
                plus(self.at, self.half_size, -T::one()),
                plus(self.at, self.half_size, T::one()),
            )
        } else {
            Bounds::around(self.at, self.radius)
        }
    }

    #[inline]
    fn gap(&self, other: &Self) -> f64 {
        let offset = self.offset_to(other);
        (dot(offset, offset).sqrt() - self.radius - other.radius).into()
    }
}

#[derive(Clone)]
pub struct Discs<T = f64, const AXES: usize = 2> {
    pub pieces: Vec<Piece<T, AXES>>,
    hits: Hits,
}

impl<T: Number, const AXES: usize> Discs<T, AXES> {
    /// The pieces are shuffled, as a game's bodies are after it has run for a while.
    pub fn new(mut pieces: Vec<Piece<T, AXES>>) -> Self {
        let mut random = Random(7);
        pieces.sort_by_cached_key(|_| random.fraction().to_bits());
        Self { pieces, hits: Hits::new() }
    }

    /// Returns how many hits there were.
    pub fn play(&mut self, tick: Tick) -> usize {
        let mut count = 0;
        let played = self.hits.play(tick, &mut self.pieces, |hit| {
            let [a, b] = hit.pair();
            a.bounce(b);
            count += 1;
        });
        assert!(played.is_ok() && self.hits.jammed().is_empty());
        count
    }

    /// The loop that a game would write without `Hits`: every pair, in every step, to the next contact.
    pub fn play_all_pairs(&mut self, tick: Tick) {
        let pieces = &mut self.pieces;
        let pairs = (0..pieces.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
        let is_pair = |a: &Piece<T, AXES>, b: &Piece<T, AXES>| !(a.is_wall() && b.is_wall());
        let mut steps = tick.steps();
        while let Some(mut step) = steps.next_within(f64::INFINITY).unwrap() {
            for (i, j) in pairs.clone().filter(|&(i, j)| is_pair(&pieces[i], &pieces[j])) {
                steps.end_at_contact(&mut step, |dt| pieces[i].after(dt).gap(&pieces[j].after(dt)));
            }
            pieces.iter_mut().for_each(|piece| *piece = piece.after(step.dt()));
            for (i, j) in pairs.clone() {
                let (mut a, mut b) = (pieces[i], pieces[j]);
                if is_pair(&a, &b) && a.gap(&b) < 0.0 {
                    a.bounce(&mut b);
                    (pieces[i], pieces[j]) = (a, b);
                }
            }
        }
    }
}

/// A velocity of this speed, in any direction.
pub fn heading<const AXES: usize>(random: &mut Random, speed: f64) -> [f64; AXES] {
    loop {
        let point: [f64; AXES] = from_fn(|_| random.between(-1.0, 1.0));
        let length = dot(point, point).sqrt();
        if (0.1..1.0).contains(&length) {
            return point.map(|part| part * speed / length);
        }
    }
}
