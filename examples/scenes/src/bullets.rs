//! Bullets among a crowd of walkers. Units are metres and seconds.
//!
//! A bullet passes through whoever it hits, and a fence around the field turns it back. In a battle,
//! guns add bullets in the middle of a tick, and some walkers carry a charge. A hit on one of those
//! sets off a blast, which flings the walkers near it.

use std::time::Duration;

use steadystep::{Bounds, Cooldown, Error, Hit, HitKind, Hits, Mover, Rate, Tick};

use crate::random::Random;
use crate::vector::{Vector, distance, plus};

pub const FIELD: f64 = 200.0;
pub const BULLET_RADIUS: f64 = 0.05;
pub const WALKER_RADIUS: f64 = 0.4;
const BULLET_SPEED: f64 = 400.0;
const WALKER_SPEED: f64 = 1.5;
const BLAST_RADIUS: f64 = 4.0;
const FLUNG_SPEED: f64 = 30.0;

// Only bullets hit anything. They have the lowest layer, so a bullet is the first of every pair.
const BULLETS: u32 = 1;
const TARGETS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Bullet { fired_at: Duration },
    Walker { has_charge: bool },
    Fence,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub kind: Kind,
    pub position: Vector,
    pub velocity: Vector,
}

impl Mover for Body {
    #[inline]
    fn after(&self, dt: f64) -> Self {
        Self { position: plus(self.position, self.velocity, dt), ..*self }
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        let (radius, is, hits) = match self.kind {
            Kind::Bullet { .. } => (BULLET_RADIUS, BULLETS, TARGETS),
            Kind::Walker { .. } => (WALKER_RADIUS, TARGETS, BULLETS),
            Kind::Fence => (FIELD / 2.0, TARGETS, BULLETS),
        };
        Bounds::around(self.position, radius).layers(is, hits)
    }

    #[inline]
    fn gap(&self, target: &Self) -> f64 {
        if target.kind == Kind::Fence {
            let [x, y] = self.position.map(f64::abs);
            FIELD / 2.0 - BULLET_RADIUS - x.max(y)
        } else {
            distance(self.position, target.position) - BULLET_RADIUS - WALKER_RADIUS
        }
    }

    fn passes_through(&self, other: &Self) -> bool {
        matches!(other.kind, Kind::Walker { .. })
    }

    #[inline]
    fn starts_at(&self) -> Duration {
        if let Kind::Bullet { fired_at } = self.kind { fired_at } else { Duration::ZERO }
    }
}

/// A bullet has entered a walker. Both are indices into [`World::bodies`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wound {
    pub bullet: usize,
    pub walker: usize,
    pub at: Duration,
}

#[derive(Clone)]
pub struct World {
    /// The fence, then ten bullets, the walkers, and the bullets that guns have fired.
    pub bodies: Vec<Body>,
    pub wounds: Vec<Wound>,
    /// Each gun's cooldown, and the bullet that it fires.
    guns: Vec<(Cooldown, Body)>,
    hits: Hits,
}

impl World {
    /// Ten bullets among so many walkers.
    pub fn new(seed: u64, walkers: usize) -> Self {
        let mut random = Random(seed);
        let mut scattered = |kind, speed: f64| {
            let (sin, cos) = random.between(0.0, std::f64::consts::TAU).sin_cos();
            let position = [(); 2].map(|()| FIELD * random.between(-0.499, 0.499));
            Body { kind, position, velocity: [speed * cos, speed * sin] }
        };
        let (bullet, walker) =
            (Kind::Bullet { fired_at: Duration::ZERO }, Kind::Walker { has_charge: false });
        let mut bodies = vec![Body { kind: Kind::Fence, position: [0.0; 2], velocity: [0.0; 2] }];
        bodies.extend((0..10).map(|_| scattered(bullet, BULLET_SPEED)));
        bodies.extend((0..walkers).map(|_| scattered(walker, WALKER_SPEED)));
        Self { bodies, wounds: Vec::new(), guns: Vec::new(), hits: Hits::new() }
    }

    /// The same world, with two guns at 850 rounds a minute, and a charge on every 20th walker.
    pub fn into_battle(mut self) -> Result<Self, Error> {
        let cooldown = Cooldown::new(Rate::ratio(850, 60)?);
        self.guns = vec![(cooldown, self.bodies[1]), (cooldown, self.bodies[2])];
        for body in self.bodies.iter_mut().step_by(20) {
            if let Kind::Walker { has_charge } = &mut body.kind {
                *has_charge = true;
            }
        }
        Ok(self)
    }

    pub fn play(&mut self, tick: Tick) -> Result<(), Error> {
        for (cooldown, bullet) in &mut self.guns {
            while let Some(shot) = cooldown.fire(tick) {
                self.bodies.push(Body { kind: Kind::Bullet { fired_at: shot.at() }, ..*bullet });
            }
        }
        self.hits.play(tick, &mut self.bodies, |hit| match hit.kind() {
            HitKind::Struck => bounce_off_the_fence(hit.pair()[0]),
            HitKind::Entered => {
                let [bullet, walker] = hit.indices();
                self.wounds.push(Wound { bullet, walker, at: hit.at() });
                set_off_any_charge(hit);
            }
            HitKind::Inside | HitKind::Left => {}
        })
    }
}

fn bounce_off_the_fence(bullet: &mut Body) {
    let edge = FIELD / 2.0 - BULLET_RADIUS;
    for (position, velocity) in bullet.position.iter_mut().zip(&mut bullet.velocity) {
        if position.abs() > edge {
            (*position, *velocity) = (edge.copysign(*position), velocity.copysign(-*position));
        }
    }
}

fn set_off_any_charge(hit: &mut Hit<Body>) {
    let [bullet, walker] = hit.pair();
    let Kind::Walker { has_charge: has_charge @ true } = &mut walker.kind else { return };
    *has_charge = false;
    let blast = bullet.position;
    for (index, body) in hit.near(Bounds::around(blast, BLAST_RADIUS)) {
        let range = distance(blast, body.position);
        if matches!(body.kind, Kind::Walker { .. }) && range > 0.0 && range < BLAST_RADIUS {
            let away = plus(body.position, blast, -1.0);
            hit.body(index).velocity = away.map(|part| part * FLUNG_SPEED / range);
        }
    }
}
