//! The fixed loop: Bevy's `run_fixed_main_schedule`, with the stepper deciding when a tick is due.
//!
//! Bevy's own function can't be steered. It adds the frame's time and runs the first tick in one
//! go, so a stepper that is paused or held after the frame began could not stop that tick.

use bevy_app::{App, FixedMain, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleCleanupPolicy, ScheduleError, SystemWithAccess};
use bevy_ecs::system::{CombinatorSystem, Combine, RunSystemError, SystemState};
use bevy_time::run_fixed_main_schedule;

use crate::drawing;
use crate::enclosure::enclose;
use crate::time::Ticker;

pub(crate) fn replace_bevys(app: &mut App) -> Result<(), ScheduleError> {
    let ours = IntoSystem::into_system(run_ticks);
    let bevys = IntoSystem::into_system(run_fixed_main_schedule);
    let (name, bevys_type) = (ours.name(), bevys.system_type());
    let fixed_loop = CombinatorSystem::<OrElse, _, _>::new(ours, bevys, name);

    // Removing a system initialises its whole schedule, before `Startup` has made what a game's
    // systems may need. Overwriting it doesn't, and keeps its place in the schedule.
    let schedule = app.get_schedule_mut(RunFixedMainLoop).ok_or(ScheduleError::ScheduleNotFound)?;
    let systems = &mut schedule.graph_mut().systems;
    let found = systems.iter().find(|(_, system, _)| system.system_type() == bevys_type);
    if let Some(key) = found.map(|(key, ..)| key) {
        systems[key] = SystemWithAccess::new(Box::new(fixed_loop));
    } else {
        // Something has initialised the schedule already, which moves its systems out of reach.
        let policy = ScheduleCleanupPolicy::RemoveSystemsOnly;
        app.remove_systems_in_set(RunFixedMainLoop, run_fixed_main_schedule, policy)?;
        let set = RunFixedMainLoopSystems::FixedMainLoop;
        app.add_systems(RunFixedMainLoop, fixed_loop.in_set(set));
    }
    Ok(())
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
        drawing::prepare_for_tick(world);
        return false;
    };
    first.owe_virtual_delta();
    while ticker.get_mut(world).is_ok_and(|mut it| it.advance()) {
        enclose(world, |world| _ = world.try_run_schedule(FixedMain));
    }
    drawing::draw(world);
    true
}
