//! Detects that one of a game's `States` has been entered, without knowing the states' types.
//!
//! Bevy gives each state a system that applies its `NextState`. That system can write four
//! resources: `State`, `NextState`, `PreviousState` and the transition's messages. A change of
//! state writes all four.
//!
//! Setting a state to its present value writes only three, because `State` is left alone. Bevy then
//! enters the state again only if the game called `set`, and not `set_if_different`. To enter a
//! state, Bevy looks for an `OnEnter` schedule, which marks `Schedules` as changed. That mark tells
//! the two calls apart.

use std::mem;

use bevy_app::App;
use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_state::state::StateTransitionSystems::*;
use bevy_state::state::{State, StateTransition, States};

/// Adds this crate's settings to Bevy's `App`.
pub trait SteadyStepApp {
    /// Keeps the presses that are waiting for a fixed update when the state `S` changes. Call this
    /// for a state that doesn't interrupt play, such as the state of an animation.
    ///
    /// Entering any other state drops the waiting presses, so that the press that closes a menu
    /// doesn't also make the player jump. [Menus and pauses](crate#menus-and-pauses) has an
    /// example.
    ///
    /// A call of `set_if_different` that changes nothing drops no presses, unless another state is
    /// entered in the same frame.
    fn keep_presses_across<S: States>(&mut self) -> &mut Self;
}

impl SteadyStepApp for App {
    fn keep_presses_across<S: States>(&mut self) -> &mut Self {
        let state = self.world_mut().register_component::<State<S>>();
        self.world_mut().get_resource_or_init::<StateWatcher>().exempt.push(state);
        self
    }
}

#[derive(Resource, Default)]
pub(crate) struct StateWatcher {
    states: Vec<[ComponentId; 4]>,
    /// The `State` resources of the states that were passed to `keep_presses_across`.
    exempt: Vec<ComponentId>,
    /// How many systems `StateTransition` had when the states were found. A new state adds some.
    systems: usize,
    looked_at: ChangeTick,
    /// The time of the last change to `Schedules`, read just before Bevy enters states.
    before_entering: ChangeTick,
    has_entered: bool,
}

/// Whether any state that drops presses has been entered since the last call.
pub(super) fn take_change(world: &mut World) -> bool {
    let has_changed = world.try_resource_scope(|world, mut watcher: Mut<StateWatcher>| {
        watcher.find_states(world);
        let now = world.increment_change_tick();
        let since = mem::replace(&mut watcher.looked_at, now);
        let is_written = |&&id: &&ComponentId| {
            world.get_resource_change_ticks_by_id(id).is_some_and(|it| it.is_changed(since, now))
        };
        let least_written = if mem::take(&mut watcher.has_entered) { 3 } else { 4 };
        (watcher.states.iter().filter(|all| !all.iter().any(|id| watcher.exempt.contains(id))))
            .any(|all| all.iter().filter(is_written).count() >= least_written)
    });
    has_changed == Some(true)
}

impl StateWatcher {
    /// Finds the four resources of each state. A new state is found only after `StateTransition`
    /// has run with that state's systems.
    fn find_states(&mut self, world: &mut World) -> Option<()> {
        let mut schedules = world.get_resource_mut::<Schedules>()?;
        let schedule = schedules.bypass_change_detection().get_mut(StateTransition)?;
        if schedule.systems_len() == self.systems {
            return None;
        }
        let appliers = schedule.graph().systems_in_set(DependentTransitions.intern()).ok()?;
        let all = schedule.systems_with_access().ok()?.filter(|(key, _)| appliers.contains(key));
        let states = all.filter_map(|(_, system)| {
            let access = system.access().to_filtered_access_set();
            let written = access.combined_access().writes().as_finite_set()?;
            written.iter().collect::<Vec<_>>().try_into().ok()
        });
        self.states = states.collect();
        // These systems can't be added when the plug-in is built, because Bevy skips setting up
        // `StateTransition` if that schedule exists already.
        if mem::replace(&mut self.systems, schedule.systems_len()) == 0 {
            let before = before_entering.after(TransitionSchedules).before(EnterSchedules);
            let after = after_entering.after(EnterSchedules);
            schedule.add_systems((before, after).ambiguous_with_all());
        }
        Some(())
    }
}

fn before_entering(schedules: Res<Schedules>, mut watcher: If<ResMut<StateWatcher>>) {
    watcher.before_entering = schedules.last_changed();
}

fn after_entering(schedules: Res<Schedules>, mut watcher: If<ResMut<StateWatcher>>) {
    watcher.has_entered |= watcher.before_entering != schedules.last_changed();
}
