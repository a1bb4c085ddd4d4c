//! The fixed loop, which runs a fixed update for each tick that the stepper says is due.
//!
//! It replaces Bevy's `run_fixed_main_schedule`. That function adds the frame's time and runs the
//! first tick in one call, so a stepper that was paused or held after the frame began could not
//! stop that tick.

use bevy_app::{App, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleError;
use bevy_ecs::system::{CombinatorSystem, Combine, RunSystemError, SystemState};
use bevy_time::run_fixed_main_schedule;

use crate::enclosure::run_fixed_main;
use crate::replacing::replace_system;
use crate::time::{TickKind, Ticker};
use crate::{drawing, input};

pub(crate) fn replace_bevys(app: &mut App) -> Result<(), ScheduleError> {
    let ours = IntoSystem::into_system(run_ticks);
    let bevys = IntoSystem::into_system(run_fixed_main_schedule);
    let name = ours.name();
    let both = CombinatorSystem::<OrElse, _, _>::new(ours, bevys, name);
    let set = RunFixedMainLoopSystems::FixedMainLoop;
    replace_system(app, RunFixedMainLoop, run_fixed_main_schedule, both, set)
}

/// Runs the second system only if the first returns `false`. A system that is ordered against
/// either of the two is ordered against the pair, so a game's `.after(run_fixed_main_schedule)`
/// still works.
struct OrElse;

impl<A: System<In = (), Out = bool>, B: System<In = (), Out = ()>> Combine<A, B> for OrElse {
    type In = ();
    type Out = ();

    fn combine<T>(
        (): (),
        data: &mut T,
        first: impl FnOnce((), &mut T) -> Result<bool, RunSystemError>,
        second: impl FnOnce((), &mut T) -> Result<(), RunSystemError>,
    ) -> Result<(), RunSystemError> {
        if first((), data)? { Ok(()) } else { second((), data) }
    }
}

/// Runs a fixed update for each tick that is due. Returns `false` if the game has removed the
/// stepper, so that Bevy's own loop runs instead.
fn run_ticks(world: &mut World, ticker: &mut SystemState<Ticker>) -> bool {
    let Ok(mut first) = ticker.get_mut(world) else {
        drawing::prepare_for_tick(world, TickKind::New);
        return false;
    };
    first.owe_virtual_delta();
    let is_run_by_hand = input::is_between_frames(world);
    if is_run_by_hand {
        input::before_run_by_hand(world);
    }
    while ticker.get_mut(world).is_ok_and(|mut it| it.advance()) {
        run_fixed_main(world);
    }
    if is_run_by_hand {
        input::after_run_by_hand(world);
    }
    drawing::draw(world);
    true
}
