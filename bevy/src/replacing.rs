//! Putting a system of the plug-in's in the place of one of Bevy's.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleCleanupPolicy, ScheduleError, ScheduleLabel, SystemWithAccess};

/// Whatever a game orders against `bevys`, which is in `set`, is then ordered against `ours`.
///
/// `ours` uses more resources than `bevys`. That must not stop a game that treats ambiguities as
/// errors, so `ours` is allowed any ambiguity.
pub(crate) fn replace_system<M, N>(
    app: &mut App,
    label: impl ScheduleLabel + Clone,
    bevys: impl IntoSystem<(), (), M> + IntoSystemSet<N> + Copy,
    ours: impl System<In = (), Out = ()>,
    set: impl SystemSet,
) -> Result<(), ScheduleError> {
    // Removing a system initialises its whole schedule, before `Startup` has made what a game's
    // systems may need. Overwriting it doesn't, and keeps its place in the schedule.
    let bevys_type = IntoSystem::into_system(bevys).system_type();
    let schedule = app.get_schedule_mut(label.clone()).ok_or(ScheduleError::ScheduleNotFound)?;
    let graph = schedule.graph_mut();
    let found = graph.systems.iter().find(|(_, system, _)| system.system_type() == bevys_type);
    if let Some(key) = found.map(|(key, ..)| key) {
        graph.systems[key] = SystemWithAccess::new(Box::new(ours));
        graph.ambiguous_with_all.insert(key.into());
    } else {
        // Something has initialised the schedule already, which moves its systems out of reach.
        app.remove_systems_in_set(label.clone(), bevys, ScheduleCleanupPolicy::RemoveSystemsOnly)?;
        app.add_systems(label, ours.in_set(set).ambiguous_with_all());
    }
    Ok(())
}
