//! Numbering the ticks of a game that runs `FixedMain` itself, as rollback does.
//!
//! Such a game says which tick it is running by setting `Time<Fixed>`.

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

/// `Time<Fixed>` as the plug-in last left it, and how many ticks the stepper had handed out by then.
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

    /// If a game ran ticks by hand and left `Time<Fixed>` moved, the stepper goes on from there.
    pub(super) fn keep_ticks_run_by_hand(&self, stepper: &mut Stepper, fixed: &Time<Fixed>) {
        let has_game_moved_stepper = stepper.ticks() != self.ticks;
        let ticks = self.ticks_run_by(fixed);
        if self.has_tick_run_by_hand && !has_game_moved_stepper && ticks != self.ticks {
            // Only a variable stepper refuses, and it has no numbered ticks to go to.
            let _ = stepper.seek(ticks);
        }
    }

    /// Rounded, because a game moves the clock by Bevy's rounded timestep.
    fn ticks_run_by(&self, fixed: &Time<Fixed>) -> u64 {
        let moved = fixed.elapsed().abs_diff(self.elapsed).div_duration_f64(fixed.timestep());
        let moved = if fixed.elapsed() < self.elapsed { -moved } else { moved };
        self.ticks.saturating_add_signed(moved.round() as i64)
    }
}

/// Sets [`CurrentTick`] to the tick that ends at `Time<Fixed>`'s elapsed time. Gives `None` if the
/// game has removed the stepper.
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
    // A rollback's last tick ends where the clock stood anyway, so only the write tells it from a
    // tick of a game that leaves the clock alone.
    let is_replay = (1..=game.mark.ticks).contains(&ticks) && changed_at != game.mark.changed_at;

    if let Some(mut current) = world.get_resource_mut::<CurrentTick>() {
        current.begin(tick);
    }
    Some(if is_replay { TickKind::Replay } else { TickKind::New })
}
