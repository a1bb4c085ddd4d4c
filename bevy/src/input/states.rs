//! Noticing that one of a game's `States` has changed, without knowing their types.
//!
//! Bevy gives each state a system that applies its `NextState`. That system can write four
//! resources: `State`, `NextState`, `PreviousState` and the transition's messages. A change of state
//! writes them all, while setting a state to the value that it has leaves `State` alone.

use std::mem;

use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_state::state::{StateTransition, StateTransitionSystems};

type ResourcesOfState = [ComponentId; 4];

#[derive(Default)]
pub(super) struct StateWatcher {
    states: Vec<ResourcesOfState>,
    /// How many systems `StateTransition` had when the states were found. A new state adds some.
    systems: usize,
    looked_at: ChangeTick,
}

impl StateWatcher {
    /// Whether any state has changed since the last call.
    pub(super) fn take_change(&mut self, world: &mut World) -> bool {
        if let Some(schedule) =
            world.get_resource().and_then(|it: &Schedules| it.get(StateTransition))
            && schedule.systems_len() != self.systems
            && let Some(states) = find_states(schedule)
        {
            (self.states, self.systems) = (states, schedule.systems_len());
        }
        let now = world.increment_change_tick();
        let since = mem::replace(&mut self.looked_at, now);
        let has_changed = |&id: &ComponentId| {
            world.get_resource_change_ticks_by_id(id).is_some_and(|it| it.is_changed(since, now))
        };
        self.states.iter().any(|resources| resources.iter().all(has_changed))
    }
}

/// Gives `None` until the schedule has run with all of its systems.
fn find_states(schedule: &Schedule) -> Option<Vec<ResourcesOfState>> {
    let set = StateTransitionSystems::DependentTransitions.intern();
    let appliers = schedule.graph().systems_in_set(set).ok()?;
    let systems = schedule.systems_with_access().ok()?.filter(|(key, _)| appliers.contains(key));
    let states = systems.filter_map(|(_, system)| {
        let access = system.access().to_filtered_access_set();
        let written = access.combined_access().writes().as_finite_set()?;
        written.iter().collect::<Vec<_>>().try_into().ok()
    });
    Some(states.collect())
}
