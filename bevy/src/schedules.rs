//! The plug-in's own schedules, and where they go among Bevy's.
//!
//! Work that is in a schedule of its own needs no ordering against a game's systems, and a game's
//! `Stepping` doesn't stop at it.

use bevy_app::prelude::*;
use bevy_app::{FixedMainScheduleOrder, MainScheduleOrder};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SteadyStepSchedule {
    BeforeFrame,
    AfterInput,
    AfterFixedLoop,
    BeforePostUpdate,
    AfterFrame,
    BeforeTick,
    Steps,
    AfterTick,
}

use SteadyStepSchedule::*;

impl SteadyStepSchedule {
    pub(crate) fn add_systems<M>(
        self,
        app: &mut App,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) {
        let mut schedule = Schedule::new(self);
        schedule.set_executor(SingleThreadedExecutor::new()).add_systems(systems);
        app.add_schedule(schedule);
    }
}

pub(crate) fn join_main(world: &mut World) {
    let Some(mut order) = world.get_resource_mut::<MainScheduleOrder>() else { return };
    let labels = &mut order.labels;
    labels.insert(0, BeforeFrame.intern());
    labels.insert(index_after(labels, PreUpdate), AfterInput.intern());
    labels.insert(index_after(labels, RunFixedMainLoop), AfterFixedLoop.intern());
    labels.insert(index_after(labels, PostUpdate) - 1, BeforePostUpdate.intern());
    labels.push(AfterFrame.intern());
}

/// Calling this again moves the schedules back to their places, if a game has added its own.
pub(crate) fn join_fixed_main(world: &mut World) {
    let Some(mut order) = world.get_resource_mut::<FixedMainScheduleOrder>() else { return };
    let labels = &mut order.labels;
    let ours @ [before, steps, after] = [BeforeTick, Steps, AfterTick].map(|it| it.intern());
    labels.retain(|label| !ours.contains(label));
    labels.insert(0, before);
    labels.insert(index_after(labels, FixedUpdate), steps);
    labels.push(after);
}

/// The end of the list, if a game has taken `label` out of it.
fn index_after(labels: &[InternedScheduleLabel], label: impl ScheduleLabel) -> usize {
    let label = label.intern();
    labels.iter().position(|&it| it == label).map_or(labels.len(), |index| index + 1)
}
