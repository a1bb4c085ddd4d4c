//! What happens when. Both versions of the game follow this script, in seconds of game time.

use std::ops::Range;
use std::time::Duration;

pub const LENGTH: Duration = Duration::from_secs(60);
pub const HASTE: Range<f64> = 10.0..20.0;
pub const STASIS: Range<f64> = 22.0..27.0;
pub const SLOW_MOTION: Range<f64> = 28.0..38.0;

pub const ROUNDS_A_MINUTE: u32 = 850;
pub const MAGAZINE: u64 = 90;
pub const RELOAD: Duration = Duration::from_millis(1_500);
pub const THOUGHTS_A_SECOND: u32 = 10;
pub const HIT_STOP: Duration = Duration::from_millis(40);
pub const CAMERA_HALF_LIFE: f64 = 0.2;

/// The buffs and penalties in force at one moment.
pub struct Effects {
    /// Haste doubles the gun's rate, and halves the time that a reload takes.
    pub rounds_a_minute: u32,
    /// Slow motion applies to everything but the turret, which is the player.
    pub world_speed: f64,
    /// The stasis field stops the drone. This speed multiplies with the world's.
    pub drone_speed: f64,
}

impl Effects {
    pub fn at(seconds: f64) -> Self {
        Self {
            rounds_a_minute: ROUNDS_A_MINUTE * if HASTE.contains(&seconds) { 2 } else { 1 },
            world_speed: if SLOW_MOTION.contains(&seconds) { 0.25 } else { 1.0 },
            drone_speed: if STASIS.contains(&seconds) { 0.0 } else { 1.0 },
        }
    }

    /// How long a reload takes if these effects last.
    pub fn reload(&self) -> Duration {
        RELOAD * ROUNDS_A_MINUTE / self.rounds_a_minute
    }
}
