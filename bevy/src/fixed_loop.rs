//! The loop that takes the place of Bevy's `run_fixed_main_schedule`.

use std::ops::ControlFlow;

use bevy_app::{App, FixedMain, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleCleanupPolicy, ScheduleError};
use bevy_ecs::system::{CombinatorSystem, Combine, RunSystemError, SystemState};
use bevy_time::run_fixed_main_schedule;

use crate::drawing::SmoothTransforms;
use crate::input::WaitingInput;
use crate::steps::StepSchedule;
use crate::time::Ticker;

pub(crate) fn replace_bevys(app: &mut App) -> Result<(), ScheduleError> {
    let policy = ScheduleCleanupPolicy::RemoveSystemsOnly;
    app.remove_systems_in_set(RunFixedMainLoop, run_fixed_main_schedule, policy)?;

    let ours = IntoSystem::into_system(run_ticks);
    let bevys = IntoSystem::into_system(run_fixed_main_schedule);
    let name = ours.name();
    let fixed_loop = CombinatorSystem::<OrElse, _, _>::new(ours, bevys, name);
    app.add_systems(RunFixedMainLoop, fixed_loop.in_set(RunFixedMainLoopSystems::FixedMainLoop));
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
///
/// The parts are called from here, and not as systems, so that they enclose every fixed schedule,
/// and so that a game pays next to nothing for those it doesn't use.
fn run_ticks(
    world: &mut World,
    ticker: &mut SystemState<Ticker>,
    mut input: Local<WaitingInput>,
    mut transforms: Local<SmoothTransforms>,
    mut steps: Local<StepSchedule>,
) -> bool {
    let Ok(mut first) = ticker.get_mut(world) else {
        transforms.prepare_for_tick(world);
        return false;
    };
    first.take_up_virtual_delta();
    let is_paused = first.is_paused();
    let mut next = first.advance(0);
    input.collect(world, is_paused && next.is_break());

    let mut taken = 0;
    while next.is_continue() {
        steps.join_fixed_main_once_used(world);
        transforms.prepare_for_tick(world);
        input.lend_to(world, run_fixed_main);
        taken += 1;
        next = ticker.get_mut(world).map_or(ControlFlow::Break(1.0), |mut it| it.advance(taken));
    }
    if let ControlFlow::Break(alpha) = next {
        transforms.draw(world, alpha);
    }
    true
}

/// As Bevy makes it, `FixedMain` is a wrapper around one function. Calling that directly saves half
/// of what the plug-in costs.
fn run_fixed_main(world: &mut World) {
    let bevys = IntoSystem::system_type_id(&FixedMain::run_fixed_main);
    let schedule = world.get_resource::<Schedules>().and_then(|all| all.get(FixedMain));
    let systems = schedule.filter(|it| !it.is_changed()).and_then(|it| it.systems().ok());
    if systems.is_some_and(|systems| systems.map(|(_, system)| system.system_type()).eq([bevys])) {
        FixedMain::run_fixed_main(world);
    } else {
        let _ = world.try_run_schedule(FixedMain);
    }
}
