//! A turret that shoots at a drone, along one line. Both versions of the game play this scene.

use serde::{Deserialize, Serialize};

use crate::script::MAGAZINE;
use scenes::table::mix;

/// In metres a second.
const BULLET_SPEED: f64 = 90.0;
const DRONE_SPEED: f64 = 6.0;
/// The drone flies to and fro between these distances from the turret.
const PATROL: [f64; 2] = [20.0, 50.0];
/// Only one hit in this many staggers the drone, and is worth a hit-stop.
const HITS_TO_STAGGER: u64 = 25;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scene {
    pub drone: f64,
    drone_velocity: f64,
    bullets: Vec<f64>,
    pub shots: u64,
    pub thoughts: u64,
    hits: u64,
    /// The least and the greatest distance between two bullets in a row, in the first magazine.
    /// No effect has begun by then, so the two should be equal.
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

    /// Moves the bullets and the drone, each by its own seconds. If a hit staggers the drone, it
    /// returns the fraction of this move that came after the hit.
    pub fn advance(&mut self, bullet_dt: f64, drone_dt: f64) -> Option<f64> {
        let (bullet_move, drone_move) = (BULLET_SPEED * bullet_dt, self.drone_velocity * drone_dt);
        self.drone += drone_move;
        self.bullets.iter_mut().for_each(|bullet| *bullet += bullet_move);
        let mut stagger = None;
        for bullet in self.bullets.iter().filter(|&&bullet| bullet >= self.drone) {
            self.hits += 1;
            if self.hits % HITS_TO_STAGGER == 0 {
                stagger = Some((bullet - self.drone) / (bullet_move - drone_move));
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

    /// Adds a bullet that has flown for `age` seconds. One move is safe here, because there is
    /// nothing to hit near the turret. Near walls, use `Hits` and `Mover::starts_at` instead.
    pub fn shoot(&mut self, age: f64) {
        let bullet = BULLET_SPEED * age;
        if let Some(ahead) = self.bullets.last().filter(|_| self.shots < MAGAZINE) {
            let gap = ahead - bullet;
            let [least, most] = self.spacing.unwrap_or([gap; 2]);
            self.spacing = Some([least.min(gap), most.max(gap)]);
        }
        self.bullets.push(bullet);
        self.shots += 1;
    }

    /// True if the last shot emptied the magazine.
    pub fn needs_reload(&self) -> bool {
        self.shots % MAGAZINE == 0
    }

    /// A hash of every bit of every position and count.
    pub fn checksum(&self) -> u64 {
        let counts = [self.shots, self.thoughts, self.hits].map(|count| count as f64);
        self.bullets.iter().copied().chain([self.drone]).chain(counts).fold(0, mix)
    }
}
