//! The tick that is running, as a resource and as a run condition.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use steadystep::{Rate, Stepper, Tick, Timer};

use super::{GameStepper, rate_of};

/// A resource that holds the [`Tick`] of the fixed update that is running. Pass `**tick` to timers,
/// cooldowns and `Hits`. [Game time](crate#game-time) has an example.
///
/// Outside a fixed update, the resource holds the last tick that ran, even if you have loaded a
/// save since. Before any tick has run, it holds a tick numbered 0. So to draw a timer's progress
/// in `Update`, use the stepper's [`game_time`](Stepper::game_time) instead.
///
/// If you run `FixedMain` yourself, first set the elapsed time of `Time<Fixed>` to the end of the
/// tick that you want to run. If you leave the clock at that time, the stepper continues from that
/// tick.
#[derive(Resource, Clone, Copy, Debug)]
pub struct CurrentTick {
    tick: Tick,
    is_running: bool,
}

impl CurrentTick {
    pub(crate) fn before_any() -> Self {
        let rate = rate_of(Time::<Fixed>::default().timestep()).ok();
        let tick = rate.and_then(|rate| Stepper::fixed(rate).tick_at(0));
        let tick = tick.expect("Bevy's default timestep is a rate");
        Self { tick, is_running: false }
    }

    pub(super) fn begin(&mut self, tick: Tick) {
        (self.tick, self.is_running) = (tick, true);
    }
}

impl Deref for CurrentTick {
    type Target = Tick;

    fn deref(&self) -> &Tick {
        &self.tick
    }
}

pub(crate) fn end_tick(world: &mut World) {
    if let Some(mut current) = world.get_resource_mut::<CurrentTick>() {
        current.bypass_change_detection().is_running = false;
    }
}

/// A run condition for a system that should run less often than the fixed updates, such as an
/// enemy's planning.
///
/// The condition is true in each tick that contains a multiple of the period of `rate`, counted
/// from game time 0. So it picks the same ticks at any frame rate, after a seek, and in a rollback.
/// In a schedule such as `Update`, it is true in each frame that ran one of those ticks.
pub fn at_rate(
    rate: Rate,
) -> impl FnMut(Option<Res<CurrentTick>>, Option<Res<GameStepper>>) -> bool + Clone {
    let timer = Timer::every(rate);
    move |current, stepper| {
        let Some((current, stepper)) = current.zip(stepper) else { return false };
        let count = if current.is_running { 1 } else { stepper.ticks_in_frame };
        let mut ticks = (0..count).filter_map(|back| match back {
            0 => Some(current.tick),
            _ => stepper.tick_at(current.number().checked_sub(back)?),
        });
        ticks.any(|tick| timer.due(tick).next().is_some())
    }
}
