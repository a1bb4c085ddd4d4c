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
        schedule.set_executor(SingleThreadedExecutor::new()).add_systems(systems.chain());
        app.add_schedule(schedule);
    }
}

/// Puts the plug-in's schedules in their places in the frame, because a game may have edited or
/// replaced the order. This runs in every frame: running `Main` always marks the order as changed,
/// so a game's edit can't be detected.
pub(crate) fn join_main(mut order: If<ResMut<MainScheduleOrder>>) {
    let labels = &mut order.labels;
    put(labels, BeforeFrame, |_| 0);
    put(labels, AfterInput, |labels| index_after(labels, PreUpdate));
    put(labels, AfterFixedLoop, |labels| index_after(labels, RunFixedMainLoop));
    put(labels, BeforePostUpdate, |labels| index_after(labels, PostUpdate) - 1);
    put(labels, AfterFrame, <[_]>::len);
}

/// Puts the plug-in's schedules in their places in a fixed update.
pub(crate) fn join_fixed_main(mut order: If<ResMut<FixedMainScheduleOrder>>) {
    let labels = &mut order.labels;
    put(labels, BeforeTick, |_| 0);
    put(labels, Steps, |labels| index_after(labels, FixedUpdate));
    put(labels, AfterTick, <[_]>::len);
}

fn put(
    labels: &mut Vec<InternedScheduleLabel>,
    ours: SteadyStepSchedule,
    index: fn(&[InternedScheduleLabel]) -> usize,
) {
    let ours = ours.intern();
    labels.retain(|&label| label != ours);
    labels.insert(index(labels), ours);
}

/// Returns the index just after `label`, or the end of the list if a game has removed `label`.
fn index_after(labels: &[InternedScheduleLabel], label: impl ScheduleLabel) -> usize {
    let label = label.intern();
    labels.iter().position(|&it| it == label).map_or(labels.len(), |index| index + 1)
}
