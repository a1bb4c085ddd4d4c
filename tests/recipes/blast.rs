// "A blast", among crates that hit only walls.

use glam::Vec2;
use steadystep::{Hits, Mover};

use super::*;

include!("kit.rs");

pub const SPENT: u32 = 0;
const GRENADE: u32 = 1;
pub const CRATE: u32 = 2;
const WALL: u32 = 4;
const RADIUS: f32 = 0.25;

/// The one wall is a pole, which crates pass over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Object {
    pub layer: u32,
    pub at: Vec2,
    pub velocity: Vec2,
}

impl Mover for Object {
    fn after(&self, dt: f64) -> Self {
        Object { at: self.at + self.velocity * dt as f32, ..*self }
    }

    fn bounds(&self) -> Bounds {
        let hits = if self.layer == WALL { GRENADE | CRATE } else { WALL };
        let bounds = Bounds::around(self.at, RADIUS).layers(self.layer, hits);
        if self.layer == SPENT { Bounds::NOWHERE } else { bounds }
    }

    fn gap(&self, other: &Self) -> f64 {
        let distance = self.at.distance(other.at) - 2.0 * RADIUS;
        if self.layer == GRENADE { distance.into() } else { f64::INFINITY }
    }
}

pub fn run() {
    for (seed, hz) in (1..).zip([RATES; 2].concat()) {
        crates_in_range_are_kicked_and_the_rest_keep_their_bits(&mut Random(seed), hz);
    }
}

fn played(mut bodies: Vec<Object>, hz: u32) -> Vec<Object> {
    let mut hits = Hits::new();
    ticks(hz, 0.5).for_each(|tick| hits.play(tick, &mut bodies, explode).unwrap());
    bodies
}

fn crates_in_range_are_kicked_and_the_rest_keep_their_bits(random: &mut Random, hz: u32) {
    let mut bodies: Vec<_> = (0..200)
        .map(|index| {
            let velocity = random.point(20.0) * (index % 2) as f32;
            Object { layer: CRATE, at: random.point(9.0), velocity }
        })
        .collect();
    let (crates, undisturbed) = (bodies.clone(), played(bodies.clone(), hz));
    let secs = random.f32(0.01, 0.3);
    bodies.push(Object { layer: WALL, at: Vec2::X * 2.0 * RADIUS, velocity: Vec2::ZERO });
    bodies.push(Object { layer: GRENADE, at: Vec2::X * -40.0 * secs, velocity: Vec2::X * 40.0 });

    let mut kicked = 0;
    for ((start, found), alone) in crates.iter().zip(played(bodies, hz)).zip(undisturbed) {
        let at = start.at + start.velocity * secs;
        if at.length() < RANGE {
            let velocity = start.velocity + at * KICK * (1.0 / at.length() - 1.0 / RANGE);
            assert!(found.at.distance(at + velocity * (0.5 - secs)) < 1e-3, "at {hz} Hz");
            kicked += 1;
        } else {
            assert_eq!(found, alone);
        }
    }
    assert!((20..100).contains(&kicked), "{kicked} crates");
}
