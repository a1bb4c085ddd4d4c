//! 2,000 enemies and 5,000 bullets that each pierce three. Every tick removes the spent bullets, and
//! fires as many new ones. Units are pixels and seconds.

use scenes::random::Random;
use steadystep::{Bounds, HitKind, Hits, Mover, Tick};

use crate::discs::heading;
use crate::grid::Grid;

const FIELD: f64 = 4_000.0;
const ENEMIES: usize = 2_000;
const BULLETS: usize = 5_000;
const ENEMY_RADIUS: f64 = 12.0;
const BULLET_RADIUS: f64 = 3.0;
const ENEMY_SPEED: f64 = 40.0;
const BULLET_SPEED: f64 = 900.0;

#[derive(Clone, Copy)]
struct Body {
    at: [f64; 2],
    velocity: [f64; 2],
    /// How many more enemies a bullet can hit, or `None` for an enemy.
    pierces: Option<u8>,
}

impl Mover for Body {
    #[inline]
    fn after(&self, dt: f64) -> Self {
        Self { at: [0, 1].map(|axis| self.at[axis] + self.velocity[axis] * dt), ..*self }
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        match self.pierces {
            None => Bounds::around(self.at, ENEMY_RADIUS).layers(2, 1),
            Some(0) => Bounds::NOWHERE,
            Some(_) => Bounds::around(self.at, BULLET_RADIUS).layers(1, 2),
        }
    }

    #[inline]
    fn gap(&self, enemy: &Self) -> f64 {
        let [x, y] = [0, 1].map(|axis| enemy.at[axis] - self.at[axis]);
        (x * x + y * y).sqrt() - ENEMY_RADIUS - BULLET_RADIUS
    }

    fn passes_through(&self, _: &Self) -> bool {
        true
    }
}

pub struct Storm {
    /// The enemies, and then the bullets.
    bodies: Vec<Body>,
    random: Random,
    hits: Hits,
    grid: Grid,
    entries: Vec<(f64, usize)>,
    pub wounds: Vec<u32>,
}

impl Storm {
    pub fn new() -> Self {
        let (hits, grid, wounds) = (Hits::new(), Grid::new(FIELD, 64.0), vec![0; ENEMIES]);
        let mut storm =
            Self { bodies: vec![], random: Random(1), hits, grid, entries: vec![], wounds };
        storm.fill_to(ENEMIES, ENEMY_SPEED, None);
        storm
    }

    fn fill_to(&mut self, count: usize, speed: f64, pierces: Option<u8>) {
        let random = &mut self.random;
        self.bodies.resize_with(count, || {
            let at = [(); 2].map(|()| random.between(0.0, FIELD));
            Body { at, velocity: heading(random, speed), pierces }
        });
    }

    fn between_ticks(&mut self) {
        let is_in_field = |body: &Body| body.at.iter().all(|part| (0.0..FIELD).contains(part));
        self.bodies.retain(|body| body.pierces.is_none_or(|left| left > 0 && is_in_field(body)));
        self.fill_to(ENEMIES + BULLETS, BULLET_SPEED, Some(3));
        for enemy in self.bodies[..ENEMIES].iter_mut().filter(|enemy| !is_in_field(enemy)) {
            enemy.velocity = enemy.velocity.map(|part| -part);
        }
    }

    pub fn play(&mut self, tick: Tick) {
        self.between_ticks();
        let played = self.hits.play(tick, &mut self.bodies, |hit| {
            if hit.kind() == HitKind::Entered {
                self.wounds[hit.indices()[1]] += 1;
                let bullet = &mut hit.pair()[0].pierces;
                *bullet = bullet.map(|left| left - 1);
            }
        });
        played.unwrap();
    }

    /// Solves each bullet's quadratic against the enemies near it. It knows that no hit moves anything.
    pub fn sweep_on_a_grid(&mut self, tick: Tick) {
        self.between_ticks();
        let (enemies, bullets) = self.bodies.split_at_mut(ENEMIES);
        self.grid.fill(enemies.iter().map(|enemy| enemy.at));
        let (dt, touching) = (tick.dt(), ENEMY_RADIUS + BULLET_RADIUS);
        let reach = touching + (BULLET_SPEED / 2.0 + ENEMY_SPEED) * dt;
        for bullet in bullets {
            self.grid.visit_near(bullet.after(dt / 2.0).at, reach, |index| {
                let enemy = &enemies[index];
                let [x, y] = [0, 1].map(|axis| enemy.at[axis] - bullet.at[axis]);
                let [u, v] = [0, 1].map(|axis| bullet.velocity[axis] - enemy.velocity[axis]);
                let (a, b, c) = (u * u + v * v, x * u + y * v, x * x + y * y - touching * touching);
                if b * b > a * c && b > 0.0 && c >= 0.0 {
                    let secs = (b - (b * b - a * c).sqrt()) / a;
                    self.entries.extend((secs <= dt).then_some((secs, index)));
                }
            });
            self.entries.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, enemy) in self.entries.drain(..).take(bullet.pierces.map_or(0, usize::from)) {
                self.wounds[enemy] += 1;
                bullet.pierces = bullet.pierces.map(|left| left - 1);
            }
            *bullet = bullet.after(dt);
        }
        enemies.iter_mut().for_each(|enemy| *enemy = enemy.after(dt));
    }
}
