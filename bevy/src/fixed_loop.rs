//! The fixed loop: Bevy's `run_fixed_main_schedule`, with the stepper deciding when a tick is due.
//!
//! Bevy's own function can't be steered. It adds the frame's time and runs the first tick in one
//! go, so a stepper that is paused or held after the frame began could not stop that tick.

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

/// Runs the second system only if the first gives `false`. Whatever is ordered against either is
/// ordered against the pair, so a game's `.after(run_fixed_main_schedule)` still holds.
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

/// Runs a fixed update for each tick that is due. Gives `false` if the game has removed the stepper.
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
