//! The scenes that are made of discs and walls. A disc's radius is 1 unless a scene says otherwise.

use std::array::from_fn;
use std::collections::HashMap;
use std::f64::consts::PI;

use scenes::random::Random;
use steadystep::Mover;

use crate::discs::{Discs, Number, Piece, heading};

/// Walls around the box from the origin to `size`.
fn walls<T: Number, const AXES: usize>(size: [f64; AXES]) -> Vec<Piece<T, AXES>> {
    let wall = |side: usize| {
        let (across, place) = (side / 2, [-1.0, size[side / 2] + 1.0][side % 2]);
        let at = from_fn(|axis| if axis == across { place } else { size[axis] / 2.0 });
        Piece::wall(at, from_fn(|axis| if axis == across { 1.0 } else { size[axis] / 2.0 }))
    };
    (0..2 * AXES).map(wall).collect()
}

/// Adds discs at random places in a box, where they overlap nothing.
fn scatter<T: Number, const AXES: usize>(
    mut pieces: Vec<Piece<T, AXES>>,
    count: usize,
    size: [f64; AXES],
    speed: f64,
) -> Discs<T, AXES> {
    let (mut random, obstacles) = (Random(1), pieces.len());
    let mut cells: HashMap<[i64; AXES], Vec<Piece<T, AXES>>> = HashMap::new();
    while pieces.len() < obstacles + count {
        let at = size.map(|side| random.between(0.0, side));
        let (disc, cell) =
            (Piece::ball(at, heading(&mut random, speed), 1.0), at.map(|x| (x / 2.0) as i64));
        let around = (0..3_i64.pow(AXES as u32)).filter_map(|code| {
            cells.get(&from_fn(|axis| cell[axis] + code / 3_i64.pow(axis as u32) % 3 - 1))
        });
        if around.flatten().chain(&pieces[..obstacles]).all(|other| disc.gap(other) > 0.0) {
            cells.entry(cell).or_default().push(disc);
            pieces.push(disc);
        }
    }
    Discs::new(pieces)
}

/// The side of a square that so many discs cover a fifth of.
fn side_for(count: usize) -> f64 {
    (5.0 * PI * count as f64).sqrt()
}

pub fn gas<T: Number>(count: usize, speed: f64) -> Discs<T> {
    let size = [side_for(count); 2];
    scatter(walls(size), count, size, speed)
}

/// Spheres that fill a tenth of a cube.
pub fn spheres(count: usize) -> Discs<f64, 3> {
    let size = [(10.0 * 4.0 / 3.0 * PI * count as f64).cbrt(); 3];
    scatter(walls(size), count, size, 10.0)
}

/// A level that is four discs high.
pub fn long_and_thin(count: usize) -> Discs {
    let size = [side_for(count).powi(2) / 8.0, 8.0];
    scatter(walls(size), count, size, 10.0)
}

/// A gas among discs that are 10, 100 and 1,000 times as large.
pub fn mixed_sizes(count: usize) -> Discs {
    let size = [1.2 * side_for(count); 2];
    let mut pieces = vec![Piece::ball([-950.0, size[1] / 2.0], [1.0, 0.0], 1_000.0)];
    pieces.push(Piece::ball([0.65 * size[0], 0.65 * size[1]], [0.0, -5.0], 100.0));
    pieces.extend(
        (0..10).map(|place| Piece::ball([70.0 + 30.0 * f64::from(place), 50.0], [3.0, 9.0], 10.0)),
    );
    scatter(pieces, count, size, 10.0)
}

/// Discs that cover nearly half of a small square, in a world that is a thousand times as wide.
pub fn one_clump(count: usize) -> Discs {
    let side = side_for(count) / 1.5;
    let mut pieces = walls([side; 2]);
    pieces.extend([-500.0, 500.0].map(|far| Piece::ball([far * side; 2], [0.0; 2], 1.0)));
    scatter(pieces, count, [side; 2], 10.0)
}

/// A gas with twenty thin walls right across it.
pub fn long_walls(count: usize) -> Discs {
    let side = side_for(count);
    let mut pieces = walls([side; 2]);
    for place in (1..=10).map(|line| side * f64::from(line) / 11.0) {
        pieces.push(Piece::wall([place, side / 2.0], [0.05, side / 2.0]));
        pieces.push(Piece::wall([side / 2.0, place], [side / 2.0, 0.05]));
    }
    scatter(pieces, count, [side; 2], 10.0)
}

/// Ten discs in the corridors between rows of tiles that touch. No layers keep the tiles apart.
pub fn still_tiles(count: usize) -> Discs {
    let tile = |index: usize| {
        Piece::wall([2.0 * (index % 200) as f64 + 1.0, 10.0 * (index / 200) as f64], [1.0; 2])
    };
    let size = [400.0, 10.0 * (count / 200 - 1) as f64];
    scatter((0..count).map(tile).chain(walls(size)).collect(), 10, size, 60.0)
}

/// Discs that each strike the floor or the ceiling once in every tick.
pub fn one_floor(count: usize) -> Discs {
    let disc = |index: usize| {
        Piece::ball(
            [3.0 * index as f64 + 2.0, 1.0 + (index as f64 + 0.5) / count as f64],
            [0.0, -60.0],
            1.0,
        )
    };
    Discs::new((0..count).map(disc).chain(walls([3.0 * count as f64 + 1.0, 3.0])).collect())
}

/// A disc of ten times the radius, at 60 m/s, about to go into 400 of 5 cm.
pub fn plough() -> Discs {
    let light = |index: u32| {
        let at = [index % 20, index / 20]
            .map(|line| 2.2 * f64::from(line) + 0.02 * f64::from(index % 7));
        Piece::ball(at, [0.0; 2], 1.0)
    };
    Discs::new(
        (0..400).map(light).chain([Piece::ball([-52.0, 20.6], [1_200.0, 0.0], 10.0)]).collect(),
    )
}
