//! Bullets among a crowd of walkers, and four ways to step them. Units are metres and seconds.
//!
//! A bullet passes through whoever it hits, and the edges of the field turn it back. In a battle,
//! guns add bullets in the middle of a tick, and some walkers carry a charge. A hit on one of those
//! sets off a blast, which flings the walkers near it.

use std::collections::BTreeSet;

use steadystep::{Body, BodySteps, Cooldown, Due, Error, LookAhead, Motion, Rate, Tick};

use super::grid::Grid;

type Vector = [f64; 2];

const FIELD: f64 = 200.0;
const BULLETS: usize = 10;
const WALKER_RADIUS: f64 = 0.4;
const BULLET_RADIUS: f64 = 0.05;
const WALKER_SPEED: f64 = 1.5;
const BULLET_SPEED: f64 = 400.0;
/// How near a bullet's centre is to a walker's when they touch.
const TOUCHING: f64 = WALKER_RADIUS + BULLET_RADIUS;
/// With contacts, a bullet reports this as its radius. Its steps are then 2 m long, which keeps each
/// query of the grid small.
const LOOK_AHEAD_RADIUS: f64 = 8.0;
const BLAST_RADIUS: f64 = 4.0;
const FLUNG_SPEED: f64 = 30.0;
/// The stepper's default `max_movement`, for a walker.
const WALKER_MAX_MOVEMENT: f64 = WALKER_RADIUS / 4.0;

#[derive(Clone, Copy)]
struct Mover {
    position: Vector,
    velocity: Vector,
    radius: f64,
}

impl Body for Mover {
    fn speed_squared(&self) -> f64 {
        length_squared(self.velocity)
    }

    fn radius(&self) -> f64 {
        self.radius
    }
}

impl Mover {
    fn position_after(&self, dt: f64) -> Vector {
        [0, 1].map(|axis| self.position[axis] + self.velocity[axis] * dt)
    }

    fn fling_from(&mut self, blast: Vector) {
        let away = offset(blast, self.position);
        let distance = length_squared(away).sqrt();
        if distance < BLAST_RADIUS {
            self.velocity = away.map(|part| part * FLUNG_SPEED / distance);
        }
    }
}

#[derive(Clone, Copy)]
struct Bullet {
    mover: Mover,
    /// With shared steps, the seconds that a new bullet waits at the muzzle until it is fired.
    wait: f64,
}

impl Bullet {
    fn fly(&mut self, dt: f64) {
        let mover = &mut self.mover;
        mover.position = mover.position_after(dt);
        for (position, velocity) in mover.position.iter_mut().zip(&mut mover.velocity) {
            // Mirroring the overshoot keeps the bullet's path the same at any step length.
            let edge = position.clamp(0.0, FIELD);
            if *position != edge {
                (*position, *velocity) = (2.0 * edge - *position, -*velocity);
            }
        }
    }
}

#[derive(Clone)]
pub struct World {
    walkers: Vec<Mover>,
    bullets: Vec<Bullet>,
    /// Each gun's cooldown, and the bullet that it fires.
    guns: Vec<(Cooldown, Mover)>,
    /// The walkers whose charge has not gone off yet.
    charged: BTreeSet<usize>,
    /// Where charges have gone off, without flinging anyone yet.
    blasts: Vec<Vector>,
    /// A speed that no walker goes over.
    top_walker_speed: f64,
    grid: Grid,
    steps: BodySteps,
    /// Each bullet, with each walker that it has hit.
    pub hits: BTreeSet<(usize, usize)>,
    /// How many times a body has been moved.
    pub moves: usize,
}

/// Four ways to play a tick. A world must keep to one of them.
impl World {
    /// One step length for all: the whole crowd takes every one of the bullets' tiny steps.
    pub fn tick_together(&mut self, tick: Tick) -> Result<(), Error> {
        self.fire_guns(tick);
        let stride = self.fill_grid(tick);
        let mut steps = tick.steps();
        while let Some(step) = steps.next_for(self.walkers.iter().chain(self.bullet_movers()))? {
            self.move_walkers(step.dt());
            self.move_bullets(step.dt(), stride, 0.0);
            self.fling_walkers(stride);
        }
        Ok(())
    }

    /// Groups sorted by hand, each with its own steps. This is quick, but the crowd moves only after
    /// the bullets have finished, so a blast can't fling anyone at the right moment.
    pub fn tick_apart(&mut self, tick: Tick) -> Result<(), Error> {
        self.fire_guns(tick);
        let stride = self.fill_grid(tick);
        let mut steps = tick.steps();
        while let Some(step) = steps.next_for(self.bullet_movers())? {
            self.move_bullets(step.dt(), stride, (step.end() - tick.start()).as_secs_f64());
        }

        self.fling_walkers(stride);
        let mut steps = tick.steps();
        while let Some(step) = steps.next_for(&self.walkers)? {
            self.move_walkers(step.dt());
        }
        Ok(())
    }

    /// Steps for each body. The walkers have the first indices, and the bullets have the rest.
    pub fn tick_each_body(&mut self, tick: Tick) -> Result<(), Error> {
        let walkers = self.walkers.len();
        self.steps.begin(tick, walkers + self.bullets.len());
        for shot in self.fire_guns(tick) {
            self.steps.spawn(shot.at());
        }

        while let Some(step) = self.steps.next_for(|index| {
            self.walkers.get(index).unwrap_or_else(|| &self.bullets[index - walkers].mover)
        })? {
            match step.body().checked_sub(walkers) {
                None => self.move_walker_in_grid(step.body(), step.dt()),
                Some(bullet) => _ = self.step_bullet(bullet, step.dt()),
            }
        }
        Ok(())
    }

    /// Steps for each body, with contacts. A bullet takes a few long steps, each of which ends where it
    /// meets a walker, so this way is both the quickest and the only exact one.
    pub fn tick_to_contacts(&mut self, tick: Tick) -> Result<(), Error> {
        let count = self.walkers.len();
        self.steps.begin(tick, count);
        // A spawned body first takes a step of no length, which finds a walker that it starts inside.
        self.bullets.iter().for_each(|_| _ = self.steps.spawn(tick.start()));
        for shot in self.fire_guns(tick) {
            self.steps.spawn(shot.at());
        }

        loop {
            let Self { steps, walkers, bullets, grid, hits, top_walker_speed, .. } = self;
            let crowd = Crowd { walkers, grid, hits, top_speed: *top_walker_speed };
            let motion = |index: usize| match walkers.get(index) {
                Some(walker) => Motion::from_speed_squared(walker.speed_squared(), walker.radius),
                None => Motion::from_speed(BULLET_SPEED, LOOK_AHEAD_RADIUS),
            };
            let look_ahead = |ahead: &mut LookAhead| {
                if let Some(bullet) = ahead.body().checked_sub(count) {
                    crowd.end_at_first_contact(ahead, bullet, bullets[bullet].mover);
                }
            };
            let Some(step) = steps.next_to_contact(motion, look_ahead)? else { return Ok(()) };
            match step.body().checked_sub(count) {
                None => self.move_walker_in_grid(step.body(), step.dt()),
                Some(bullet) => {
                    if self.step_bullet(bullet, step.dt()) {
                        self.interrupt_bullets();
                    }
                }
            }
        }
    }
}

/// The parts of a tick with steps for each body.
impl World {
    /// The grid is told of every move. A walker never lags by more than `max_movement`, however fast
    /// a blast has made it, so a query need only look that much farther.
    fn move_walker_in_grid(&mut self, index: usize, dt: f64) {
        let walker = &mut self.walkers[index];
        let from = walker.position;
        walker.position = walker.position_after(dt);
        self.grid.relocate(index, from, walker.position);
        self.moves += 1;
    }

    /// Returns whether the bullet set off a blast.
    fn step_bullet(&mut self, bullet: usize, dt: f64) -> bool {
        self.bullets[bullet].fly(dt);
        self.moves += 1;
        self.find_hits(bullet, WALKER_MAX_MOVEMENT, BodySteps::lag);
        let has_blast = !self.blasts.is_empty();
        while let Some(blast) = self.blasts.pop() {
            for index in self.walkers_near(blast, WALKER_MAX_MOVEMENT) {
                // The walker must reach the present at its old velocity before it gets a new one.
                let lag = self.steps.interrupt(index);
                self.move_walker_in_grid(index, lag);
                self.walkers[index].fling_from(blast);
            }
        }
        has_blast
    }

    /// Only bullets look ahead, so they must all look again when a walker has changed course.
    fn interrupt_bullets(&mut self) {
        for (index, bullet) in self.bullets.iter_mut().enumerate() {
            bullet.fly(self.steps.interrupt(self.walkers.len() + index));
        }
    }
}

/// What a bullet sees when it looks ahead.
struct Crowd<'a> {
    walkers: &'a [Mover],
    grid: &'a Grid,
    hits: &'a BTreeSet<(usize, usize)>,
    top_speed: f64,
}

impl Crowd<'_> {
    /// Ends a bullet's step at the edge of the field, or at the first walker that it has not hit yet.
    fn end_at_first_contact(&self, ahead: &mut LookAhead, index: usize, bullet: Mover) {
        for axis in 0..2 {
            ahead.end_at_contact(|dt| {
                FIELD / 2.0 - (bullet.position_after(dt)[axis] - FIELD / 2.0).abs()
            });
        }
        let dt = ahead.dt();
        let reach = (BULLET_SPEED / 2.0 + self.top_speed) * dt + TOUCHING + WALKER_MAX_MOVEMENT;
        self.grid.visit_near(bullet.position_after(dt / 2.0), reach, |walker| {
            if !self.hits.contains(&(index, walker)) {
                let (lag, walker) = (ahead.lag(walker), self.walkers[walker]);
                ahead.end_at_contact(|dt| {
                    gap(bullet.position_after(dt), walker.position_after(lag + dt))
                });
            }
        });
    }
}

/// The parts of a tick with shared steps.
impl World {
    /// Returns the farthest that a walker can get from its place in the grid during the tick.
    fn fill_grid(&mut self, tick: Tick) -> f64 {
        self.grid.fill(self.walkers.iter().map(|walker| walker.position));
        self.top_walker_speed * tick.dt()
    }

    fn bullet_movers(&self) -> impl Iterator<Item = &Mover> {
        self.bullets.iter().map(|bullet| &bullet.mover)
    }

    fn move_walkers(&mut self, dt: f64) {
        self.walkers.iter_mut().for_each(|walker| walker.position = walker.position_after(dt));
        self.moves += self.walkers.len();
    }

    /// Moves the bullets, and tests them against walkers that are `walkers_lag` seconds behind.
    fn move_bullets(&mut self, dt: f64, stride: f64, walkers_lag: f64) {
        for index in 0..self.bullets.len() {
            let bullet = &mut self.bullets[index];
            if bullet.wait > dt {
                bullet.wait -= dt;
                continue;
            }
            let flown = dt - std::mem::take(&mut bullet.wait);
            bullet.fly(flown);
            self.moves += 1;
            self.find_hits(index, stride, |_, _| walkers_lag);
        }
    }

    fn fling_walkers(&mut self, stride: f64) {
        while let Some(blast) = self.blasts.pop() {
            for index in self.walkers_near(blast, stride) {
                self.walkers[index].fling_from(blast);
            }
        }
    }
}

/// What all four ways share. `margin` is how far a walker may be from its place in the grid.
impl World {
    /// Ten bullets among 10,000 walkers.
    pub fn new(seed: u64) -> Self {
        Self::with_walkers(seed, 10_000)
    }

    pub fn with_walkers(mut seed: u64, walkers: usize) -> Self {
        let mut random = || {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            f64::from((seed >> 32) as u32) / f64::from(u32::MAX)
        };
        let mut mover = |speed: f64, radius: f64| {
            let (sin, cos) = (random() * std::f64::consts::TAU).sin_cos();
            let position = [random() * FIELD, random() * FIELD];
            Mover { position, velocity: [speed * cos, speed * sin], radius }
        };
        let walkers: Vec<_> = (0..walkers).map(|_| mover(WALKER_SPEED, WALKER_RADIUS)).collect();
        let bullets = (0..BULLETS).map(|_| mover(BULLET_SPEED, BULLET_RADIUS));
        let mut grid = Grid::new(FIELD);
        grid.fill(walkers.iter().map(|walker| walker.position));
        Self {
            walkers,
            bullets: bullets.map(|mover| Bullet { mover, wait: 0.0 }).collect(),
            guns: Vec::new(),
            charged: BTreeSet::new(),
            blasts: Vec::new(),
            top_walker_speed: WALKER_SPEED,
            grid,
            steps: BodySteps::new(),
            hits: BTreeSet::new(),
            moves: 0,
        }
    }

    /// The same world, with two guns at 850 rounds a minute, and a charge on every 20th walker.
    pub fn into_battle(self) -> Result<Self, Error> {
        let cooldown = Cooldown::new(Rate::ratio(850, 60)?);
        Ok(Self {
            guns: self.bullet_movers().take(2).map(|&bullet| (cooldown, bullet)).collect(),
            charged: (0..self.walkers.len()).step_by(20).collect(),
            top_walker_speed: FLUNG_SPEED,
            ..self
        })
    }

    /// Adds a bullet at the muzzle for each of this tick's shots.
    fn fire_guns(&mut self, tick: Tick) -> Vec<Due> {
        let mut shots = Vec::new();
        for (cooldown, mover) in &mut self.guns {
            while let Some(shot) = cooldown.fire(tick) {
                self.bullets.push(Bullet { mover: *mover, wait: tick.dt() - shot.age() });
                shots.push(shot);
            }
        }
        shots
    }

    /// Tests a bullet against each walker near it, at the place that the walker has got to by now.
    fn find_hits(&mut self, bullet: usize, margin: f64, lag: impl Fn(&BodySteps, usize) -> f64) {
        let position = self.bullets[bullet].mover.position;
        self.grid.visit_near(position, TOUCHING + margin, |walker| {
            let walker_position = self.walkers[walker].position_after(lag(&self.steps, walker));
            if gap(position, walker_position) < 0.0
                && self.hits.insert((bullet, walker))
                && self.charged.remove(&walker)
            {
                self.blasts.push(position);
            }
        });
    }

    /// Everyone whom a blast could reach.
    fn walkers_near(&self, blast: Vector, margin: f64) -> Vec<usize> {
        let mut near = Vec::new();
        self.grid.visit_near(blast, BLAST_RADIUS + margin, |walker| near.push(walker));
        near
    }
}

/// Below zero when a bullet and a walker at these positions overlap.
fn gap(bullet: Vector, walker: Vector) -> f64 {
    length_squared(offset(bullet, walker)) - TOUCHING * TOUCHING
}

fn offset(from: Vector, to: Vector) -> Vector {
    [to[0] - from[0], to[1] - from[1]]
}

fn length_squared([x, y]: Vector) -> f64 {
    x * x + y * y
}
