//! Replaces one of Bevy's systems with one of the plug-in's.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleCleanupPolicy, ScheduleError, ScheduleLabel, SystemWithAccess};

/// Puts the system `ours` in the place of the system `bevys`, which is in `set`. Any system that a
/// game orders against `bevys` is then ordered against `ours`.
///
/// `ours` uses more resources than `bevys` does. A game that treats ambiguities as errors must
/// still start, so `ours` is allowed to be ambiguous with every system.
pub(crate) fn replace_system<M, N>(
    app: &mut App,
    label: impl ScheduleLabel + Clone,
    bevys: impl IntoSystem<(), (), M> + IntoSystemSet<N> + Copy,
    ours: impl System<In = (), Out = ()>,
    set: impl SystemSet,
) -> Result<(), ScheduleError> {
    // Removing a system would initialise its whole schedule, before `Startup` has made the
    // resources that a game's systems may need. Overwriting the system avoids that, and keeps its
    // place in the schedule.
    let bevys_type = IntoSystem::into_system(bevys).system_type();
    let schedule = app.get_schedule_mut(label.clone()).ok_or(ScheduleError::ScheduleNotFound)?;
    let graph = schedule.graph_mut();
    let found = graph.systems.iter().find(|(_, system, _)| system.system_type() == bevys_type);
    if let Some(key) = found.map(|(key, ..)| key) {
        graph.systems[key] = SystemWithAccess::new(Box::new(ours));
        graph.ambiguous_with_all.insert(key.into());
    } else {
        // The schedule has been initialised already, so its systems can no longer be overwritten.
        app.remove_systems_in_set(label.clone(), bevys, ScheduleCleanupPolicy::RemoveSystemsOnly)?;
        app.add_systems(label, ours.in_set(set).ambiguous_with_all());
    }
    Ok(())
}
