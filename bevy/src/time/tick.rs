//! Handing out ticks, with Bevy's clocks set to each.

use std::ops::{ControlFlow, Deref};

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Fixed, Time, Virtual};
use steadystep::{Rate, Stepper, Tick, Timer};

use super::GameStepper;
use super::clocks::set_clock;
use super::controls::change_owed;

/// The [`Tick`] that this fixed update runs, for timers and cooldowns.
///
/// Outside a fixed update it is the last one that ran, or a tick 0 before any has.
#[derive(Resource, Clone, Copy, Debug)]
pub struct CurrentTick {
    tick: Tick,
    /// How many ticks a system that runs now stands for, up to this one: all of the frame's, if it
    /// is outside the fixed updates.
    covers: u64,
}

impl CurrentTick {
    pub(crate) fn before_any() -> Self {
        let rate = super::rate_of(Time::<Fixed>::default().timestep()).ok();
        let tick = rate.and_then(|rate| Stepper::fixed(rate).tick_at(0));
        Self { tick: tick.expect("Bevy's default timestep is a rate"), covers: 0 }
    }
}

impl Deref for CurrentTick {
    type Target = Tick;

    fn deref(&self) -> &Tick {
        &self.tick
    }
}

/// A run condition for a system that is slower than the fixed updates: true in each tick that holds
/// one of `rate`'s moments, counted from game time 0.
///
/// It picks the same ticks at any frame rate, and again after a seek. Outside the fixed updates it
/// is true in each frame that ran such a tick.
pub fn at_rate(
    rate: Rate,
) -> impl FnMut(Option<Res<CurrentTick>>, Option<Res<GameStepper>>) -> bool + Clone {
    let timer = Timer::every(rate);
    move |current, stepper| {
        let Some((current, stepper)) = current.zip(stepper) else { return false };
        let mut ticks = (0..current.covers).filter_map(|back| match back {
            0 => Some(current.tick),
            _ => stepper.tick_at(current.number().checked_sub(back)?),
        });
        ticks.any(|tick| timer.due(tick).next().is_some())
    }
}

/// The stepper and everything that shows its ticks.
#[derive(SystemParam)]
pub(crate) struct Ticker<'w> {
    game: ResMut<'w, GameStepper>,
    current: Option<ResMut<'w, CurrentTick>>,
    virt: ResMut<'w, Time<Virtual>>,
    fixed: ResMut<'w, Time<Fixed>>,
    time: ResMut<'w, Time>,
}

impl Ticker<'_> {
    /// Bevy's fixed updates follow `Time<Virtual>`'s delta, even one that a game has written.
    pub(crate) fn take_up_virtual_delta(&mut self) {
        let game = &mut *self.game;
        if self.virt.delta() != game.virtual_delta {
            change_owed(&mut game.stepper, game.virtual_delta, self.virt.delta());
        }
    }

    /// Whether the game is paused, or at speed 0.
    pub(crate) fn is_paused(&self) -> bool {
        self.game.is_paused() || self.game.time_scale() == 0.0
    }

    /// Sets the clocks to the next tick. With none left after `taken`, it sets them back to the
    /// frame, and gives the alpha to draw at instead.
    pub(crate) fn advance(&mut self, taken: u64) -> ControlFlow<f32> {
        let GameStepper { stepper, controls, borrowed_at, .. } = &mut *self.game;
        let fixed = &mut *self.fixed;
        if let Some(place) = borrowed_at.take() {
            place.follow(stepper, fixed, &mut self.virt);
        }
        controls.agree_on_ticks(stepper, fixed);

        let Some(tick) = stepper.next_tick() else {
            controls.show_overstep(stepper.owed().min(fixed.timestep()), fixed);
            *self.time = self.virt.as_generic();
            if let Some(current) = &mut self.current {
                current.bypass_change_detection().covers = taken;
            }
            return ControlFlow::Break(stepper.alpha_f32());
        };
        // The delta is always Bevy's rounded timestep, but the rounding doesn't add up.
        let elapsed = fixed.elapsed().saturating_add(tick.end() - tick.start());
        set_clock(fixed, elapsed, fixed.timestep());
        controls.show_overstep(stepper.owed(), fixed);
        *self.time = fixed.as_generic();
        if let Some(current) = &mut self.current {
            **current = CurrentTick { tick, covers: 1 };
        }
        ControlFlow::Continue(())
    }
}
