//! The tick that is running, as a resource and as a run condition.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use steadystep::{Rate, Stepper, Tick, Timer};

use super::{GameStepper, rate_of};

/// The [`Tick`] that this fixed update runs. Give it to timers and cooldowns.
///
/// Outside a fixed update it is the last tick that ran, even after a load, or a tick 0 before any
/// has run. So draw a timer's progress at the stepper's [`game_time`](Stepper::game_time) instead.
///
/// If you run `FixedMain` yourself, first set `Time<Fixed>`'s elapsed time to the end of the tick
/// that you want. If you leave that clock moved, the stepper's tick numbers go on from there.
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

/// A run condition for a system that should run less often than the fixed updates.
///
/// It is true in each tick that contains a multiple of `rate`'s period, counted from game time 0.
/// So it picks the same ticks at any frame rate, after a seek, and in a rollback. Outside the fixed
/// updates it is true in each frame that ran such a tick.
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
