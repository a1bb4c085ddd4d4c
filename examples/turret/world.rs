//! The simulation: a turret that shoots at a drone. It sees only ticks, never frames.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use steadystep::{Cooldown, Error, Rate, Tick, Timer};

pub const ROUNDS_A_MINUTE: u32 = 850;
pub const THOUGHTS_A_SECOND: u32 = 10;
pub const HIT_STOP: Duration = Duration::from_millis(40);
pub const LENGTH: Duration = Duration::from_secs(60);
pub const CAMERA_HALF_LIFE: f64 = 0.2;

/// In metres a second.
const BULLET_SPEED: f64 = 90.0;
const DRONE_SPEED: f64 = 6.0;
/// The drone flies to and fro between these distances from the turret.
const PATROL: [f64; 2] = [20.0, 50.0];
/// Only every so many hits is worth a hit-stop.
const HITS_TO_STAGGER: u64 = 25;

/// What moves, along one line. The usual loop plays the same scene.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scene {
    pub drone: f64,
    drone_velocity: f64,
    bullets: Vec<f64>,
    pub shots: u64,
    pub thoughts: u64,
    hits: u64,
    /// The least and the greatest distance seen between two bullets in a row.
    pub spacing: Option<[f64; 2]>,
}

impl Scene {
    pub fn new() -> Self {
        Self {
            drone: PATROL[0],
            drone_velocity: DRONE_SPEED,
            bullets: Vec::new(),
            shots: 0,
            thoughts: 0,
            hits: 0,
            spacing: None,
        }
    }

    /// Moves everything. If a hit staggers the drone, gives how many seconds ago that was.
    pub fn advance(&mut self, dt: f64) -> Option<f64> {
        self.drone += self.drone_velocity * dt;
        self.bullets.iter_mut().for_each(|bullet| *bullet += BULLET_SPEED * dt);
        let mut stagger = None;
        for bullet in self.bullets.iter().filter(|&&bullet| bullet >= self.drone) {
            self.hits += 1;
            if self.hits % HITS_TO_STAGGER == 0 {
                stagger = Some((bullet - self.drone) / (BULLET_SPEED - self.drone_velocity));
            }
        }
        self.bullets.retain(|&bullet| bullet < self.drone);
        stagger
    }

    pub fn think(&mut self) {
        self.thoughts += 1;
        if !(PATROL[0]..PATROL[1]).contains(&self.drone) {
            self.drone_velocity = DRONE_SPEED.copysign(PATROL[0] - self.drone);
        }
    }

    /// Adds a bullet that left the barrel `age` seconds ago.
    pub fn shoot(&mut self, age: f64) {
        let bullet = BULLET_SPEED * age;
        if let Some(gap) = self.bullets.last().map(|ahead| ahead - bullet) {
            let [least, most] = self.spacing.unwrap_or([gap; 2]);
            self.spacing = Some([least.min(gap), most.max(gap)]);
        }
        self.bullets.push(bullet);
        self.shots += 1;
    }

    /// A hash of every bit of every position and count.
    pub fn checksum(&self) -> u64 {
        let numbers = self.bullets.iter().chain([&self.drone]).map(|number| number.to_bits());
        let mix = |hash: u64, bits: u64| {
            (hash.rotate_left(23) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        numbers.chain([self.shots, self.thoughts, self.hits]).fold(0, mix)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    pub scene: Scene,
    gun: Cooldown,
    ai: Timer,
}

impl World {
    pub fn new() -> Result<Self, Error> {
        let gun = Cooldown::new(Rate::ratio(ROUNDS_A_MINUTE, 60)?);
        Ok(Self { scene: Scene::new(), gun, ai: Timer::every(Rate::hz(THOUGHTS_A_SECOND)?) })
    }

    /// Plays a tick with the trigger held, and gives the moment of any hit that staggers the drone.
    pub fn play(&mut self, tick: Tick) -> Option<Duration> {
        self.ai.due(tick).for_each(|_| self.scene.think());
        let stagger = self.scene.advance(tick.dt());
        while let Some(shot) = self.gun.fire(tick) {
            self.scene.shoot(shot.age());
        }
        stagger.map(|ago| tick.end().saturating_sub(Duration::from_secs_f64(ago)))
    }
}
