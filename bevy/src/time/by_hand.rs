//! Works out which tick is running when a game runs `FixedMain` itself, as rollback crates do.
//!
//! Such a game says which tick it wants by setting `Time<Fixed>`.

use std::time::Duration;

use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use steadystep::Stepper;

use super::{CurrentTick, GameStepper};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TickKind {
    New,
    /// The game has set `Time<Fixed>` to a tick that has run before.
    Replay,
}

/// A record of `Time<Fixed>` as the plug-in last left it, with the number of ticks that the stepper
/// had run by then. Comparing the clock with this record shows how far the game has moved the
/// clock.
#[derive(Debug, Default)]
pub(super) struct ClockMark {
    elapsed: Duration,
    changed_at: ChangeTick,
    ticks: u64,
    has_tick_run_by_hand: bool,
}

impl ClockMark {
    pub(super) fn new(stepper: &Stepper, fixed: &ResMut<Time<Fixed>>) -> Self {
        Self {
            elapsed: fixed.elapsed(),
            changed_at: fixed.last_changed(),
            ticks: stepper.ticks(),
            has_tick_run_by_hand: false,
        }
    }

    /// If the game has run ticks itself and left `Time<Fixed>` at a new time, moves the stepper to
    /// that time.
    pub(super) fn keep_ticks_run_by_hand(&self, stepper: &mut Stepper, fixed: &Time<Fixed>) {
        let has_game_moved_stepper = stepper.ticks() != self.ticks;
        let ticks = self.ticks_run_by(fixed);
        if self.has_tick_run_by_hand && !has_game_moved_stepper && ticks != self.ticks {
            // Only a variable stepper refuses to seek, because its ticks have no fixed times.
            let _ = stepper.seek(ticks);
        }
    }

    /// Returns how many ticks have run by the time that `fixed` shows. The result is rounded,
    /// because a game moves the clock by Bevy's rounded timestep.
    fn ticks_run_by(&self, fixed: &Time<Fixed>) -> u64 {
        let moved = fixed.elapsed().abs_diff(self.elapsed).div_duration_f64(fixed.timestep());
        let moved = if fixed.elapsed() < self.elapsed { -moved } else { moved };
        self.ticks.saturating_add_signed(moved.round() as i64)
    }
}

/// Sets [`CurrentTick`] to the tick that ends at the elapsed time of `Time<Fixed>`. Returns `None`
/// if the game has removed the stepper.
pub(crate) fn begin_tick_by_hand(world: &mut World) -> Option<TickKind> {
    let fixed = world.get_resource_ref::<Time<Fixed>>()?;
    let (changed_at, mut fixed) = (fixed.last_changed(), *fixed);
    let game = world.get_resource_mut::<GameStepper>()?.into_inner();
    if game.stepper.rate().is_none() {
        // No frame has run yet.
        game.controls.agree_on_timestep(&mut game.stepper, &mut fixed);
    }
    game.mark.has_tick_run_by_hand = true;
    let ticks = game.mark.ticks_run_by(&fixed);
    let tick = game.stepper.tick_at(ticks.saturating_sub(1))?;
    // The last tick of a rollback ends at the time that the clock showed anyway. Only the write to
    // the clock distinguishes that tick from a new tick in a game that never sets the clock.
    let is_replay = (1..=game.mark.ticks).contains(&ticks) && changed_at != game.mark.changed_at;

    if let Some(mut current) = world.get_resource_mut::<CurrentTick>() {
        current.begin(tick);
    }
    Some(if is_replay { TickKind::Replay } else { TickKind::New })
}
