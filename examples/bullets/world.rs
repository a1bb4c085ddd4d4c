//! Ten bullets among ten thousand walkers. Units are metres and seconds.
//!
//! Everything moves in a straight line. A bullet passes through whoever it hits, and the edges of
//! the field turn it back.

use std::collections::BTreeSet;

use steadystep::{Body, Error, Tick};

use super::grid::Grid;

const FIELD: f64 = 200.0;
const WALKERS: usize = 10_000;
const BULLETS: usize = 10;
const WALKER_RADIUS: f64 = 0.4;
const BULLET_RADIUS: f64 = 0.05;
const WALKER_SPEED: f64 = 1.5;
const BULLET_SPEED: f64 = 400.0;

#[derive(Clone, Copy)]
struct Mover {
    position: [f64; 2],
    velocity: [f64; 2],
    radius: f64,
}

impl Body for Mover {
    fn speed_squared(&self) -> f64 {
        self.velocity[0] * self.velocity[0] + self.velocity[1] * self.velocity[1]
    }

    fn radius(&self) -> f64 {
        self.radius
    }
}

impl Mover {
    fn position_after(&self, dt: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.position[axis] + self.velocity[axis] * dt)
    }
}

#[derive(Clone)]
pub struct World {
    walkers: Vec<Mover>,
    bullets: Vec<Mover>,
    grid: Grid,
    /// Each bullet, with each walker that it has hit.
    pub hits: BTreeSet<(usize, usize)>,
    /// How many times a body has been moved.
    pub moves: usize,
}

impl World {
    pub fn new(mut seed: u64) -> Self {
        let mut random = || {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            f64::from((seed >> 32) as u32) / f64::from(u32::MAX)
        };
        let mut mover = |speed: f64, radius: f64| {
            let (sin, cos) = (random() * std::f64::consts::TAU).sin_cos();
            Mover {
                position: [random() * FIELD, random() * FIELD],
                velocity: [speed * cos, speed * sin],
                radius,
            }
        };
        let walkers = (0..WALKERS).map(|_| mover(WALKER_SPEED, WALKER_RADIUS)).collect();
        let bullets = (0..BULLETS).map(|_| mover(BULLET_SPEED, BULLET_RADIUS)).collect();
        Self { walkers, bullets, grid: Grid::new(FIELD), hits: BTreeSet::new(), moves: 0 }
    }

    /// One step length for all: the whole crowd takes every one of the bullets' tiny steps.
    pub fn tick_together(&mut self, tick: Tick) -> Result<(), Error> {
        self.index_walkers();
        let mut steps = tick.steps();
        while let Some(step) = steps.next_for(self.walkers.iter().chain(&self.bullets))? {
            self.move_walkers(step.dt());
            self.move_bullets(step.dt());
            self.find_hits(0.0);
        }
        Ok(())
    }

    /// Each group on its own cut. Nothing in the bullets' loop may pass over the whole crowd, so a
    /// bullet asks the grid who is near, and works out where just those walkers have got to.
    pub fn tick_apart(&mut self, tick: Tick) -> Result<(), Error> {
        self.index_walkers();
        let mut steps = tick.steps();
        while let Some(step) = steps.next_for(&self.bullets)? {
            self.move_bullets(step.dt());
            self.find_hits((step.end() - tick.start()).as_secs_f64());
        }

        let mut steps = tick.steps();
        while let Some(step) = steps.next_for(&self.walkers)? {
            self.move_walkers(step.dt());
        }
        Ok(())
    }

    fn index_walkers(&mut self) {
        self.grid.fill(self.walkers.iter().map(|walker| walker.position));
    }

    fn move_walkers(&mut self, dt: f64) {
        self.walkers.iter_mut().for_each(|walker| walker.position = walker.position_after(dt));
        self.moves += self.walkers.len();
    }

    fn move_bullets(&mut self, dt: f64) {
        for bullet in &mut self.bullets {
            bullet.position = bullet.position_after(dt);
            for (position, velocity) in bullet.position.iter().zip(&mut bullet.velocity) {
                if !(0.0..FIELD).contains(position) {
                    *velocity = velocity.copysign(-position);
                }
            }
        }
        self.moves += self.bullets.len();
    }

    /// Tests the bullets against the walkers as they will be `walkers_behind` seconds from now.
    fn find_hits(&mut self, walkers_behind: f64) {
        let touching = WALKER_RADIUS + BULLET_RADIUS;
        // The grid is from the start of the tick, so allow for a walker's stride since: a whole
        // tick's worth at any rate from 30 Hz up.
        let reach = touching + WALKER_SPEED / 30.0;
        for (bullet, Mover { position, .. }) in self.bullets.iter().enumerate() {
            self.grid.visit_near(*position, reach, |walker| {
                let [x, y] = self.walkers[walker].position_after(walkers_behind);
                if (x - position[0]).powi(2) + (y - position[1]).powi(2) < touching * touching {
                    self.hits.insert((bullet, walker));
                }
            });
        }
    }
}
