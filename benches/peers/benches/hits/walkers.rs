//! The `bullets` example without `Hits`: all bodies take steps of a quarter of a bullet's radius, and a
//! grid finds the walkers near each bullet.

use scenes::bullets::{BULLET_RADIUS, Body, FIELD, Kind, WALKER_RADIUS, World};
use steadystep::{Motion, Mover, Tick};

use crate::grid::Grid;

pub struct SharedSteps {
    bullets: Vec<Body>,
    walkers: Vec<Body>,
    grid: Grid,
}

fn from_corner(body: &Body) -> [f64; 2] {
    body.position.map(|part| part + FIELD / 2.0)
}

impl SharedSteps {
    pub fn new(world: &World) -> Self {
        let moving = world.bodies.iter().filter(|body| body.kind != Kind::Fence);
        let (bullets, walkers) = moving.partition(|body| matches!(body.kind, Kind::Bullet { .. }));
        Self { bullets, walkers, grid: Grid::new(FIELD, 2.0) }
    }

    /// Returns how many overlaps the steps found.
    pub fn play(&mut self, tick: Tick) -> usize {
        self.grid.fill(self.walkers.iter().map(from_corner));
        let motion = |body: &Body, radius: f64| {
            let [x, y] = body.velocity;
            Motion::from_speed_squared(x * x + y * y, radius)
        };
        let (mut steps, mut overlaps) = (tick.steps(), 0);
        loop {
            let bullets = self.bullets.iter().map(|bullet| motion(bullet, BULLET_RADIUS));
            let walkers = self.walkers.iter().map(|walker| motion(walker, WALKER_RADIUS));
            let Some(step) = steps.next_for(bullets.chain(walkers)).unwrap() else {
                return overlaps;
            };
            self.walkers.iter_mut().for_each(|walker| *walker = walker.after(step.dt()));
            for bullet in &mut self.bullets {
                *bullet = bullet.after(step.dt());
                for (position, velocity) in bullet.position.iter().zip(&mut bullet.velocity) {
                    if position.abs() > FIELD / 2.0 {
                        *velocity = velocity.copysign(-position);
                    }
                }
                // The reach allows for the walkers' movement since the grid was filled.
                self.grid.visit_near(from_corner(bullet), 0.5, |walker| {
                    overlaps += usize::from(bullet.gap(&self.walkers[walker]) < 0.0);
                });
            }
        }
    }
}
