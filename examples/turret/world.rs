//! The simulation on steadystep. It sees only ticks, never frames.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use steadystep::{Cooldown, Error, LocalClock, Rate, Tick, Timer};

use crate::scene::Scene;
use crate::script::{Effects, ROUNDS_A_MINUTE, THOUGHTS_A_SECOND};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    pub scene: Scene,
    /// The player's gun runs on the game's own ticks, so slow motion spares it.
    gun: Cooldown,
    /// The time of everything but the player.
    world_clock: LocalClock,
    /// The drone's time runs on the world's ticks, so slow motion and stasis both apply to it.
    drone_clock: LocalClock,
    drone_ai: Timer,
}

impl World {
    pub fn new() -> Result<Self, Error> {
        Ok(Self {
            scene: Scene::new(),
            gun: Cooldown::new(Rate::ratio(ROUNDS_A_MINUTE, 60)?),
            world_clock: LocalClock::new(),
            drone_clock: LocalClock::new(),
            drone_ai: Timer::every(Rate::hz(THOUGHTS_A_SECOND)?),
        })
    }

    /// Plays a tick with the trigger held. It returns the game time of any hit that staggers the
    /// drone.
    pub fn play(&mut self, tick: Tick) -> Result<Option<Duration>, Error> {
        let effects = Effects::at(tick.start().as_secs_f64());
        let stagger = match self.world_clock.advance(tick, effects.world_speed)? {
            Some(world_tick) => self.move_everything(world_tick, effects.drone_speed)?,
            None => None,
        };

        self.gun.set_rate(Rate::ratio(effects.rounds_a_minute, 60)?, tick.start());
        while let Some(shot) = self.gun.fire(tick) {
            self.scene.shoot(shot.age() * effects.world_speed);
            if self.scene.needs_reload() {
                self.gun.set_ready(shot.at() + effects.reload());
            }
        }
        let seconds_ago = stagger.map(|fraction| fraction * tick.dt());
        Ok(seconds_ago.map(|ago| tick.end().saturating_sub(Duration::from_secs_f64(ago))))
    }

    /// Returns what `Scene::advance` does.
    fn move_everything(
        &mut self,
        world_tick: Tick,
        drone_speed: f64,
    ) -> Result<Option<f64>, Error> {
        let drone_tick = self.drone_clock.advance(world_tick, drone_speed)?;
        if let Some(drone_tick) = drone_tick {
            self.drone_ai.due(drone_tick).for_each(|_| self.scene.think());
        }
        Ok(self.scene.advance(world_tick.dt(), drone_tick.map_or(0.0, Tick::dt)))
    }
}
