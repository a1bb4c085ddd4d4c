//! Gives each press, release and mouse movement to exactly one fixed update.
//!
//! Bevy's input resources describe what has happened since the last frame. During a fixed update,
//! the plug-in swaps them for values that describe what has happened since the last tick. The code
//! calls this *lending* a resource to the tick, and calls a press or a release an *edge*.
//!
//! A frame's input stays in Bevy's resources until the frame ends, so that a game can consume it
//! there. Input waits for a later tick only if it is still there at that point, and no tick has
//! seen it.

mod buttons;
mod chords;
mod devices;
mod mouse;
mod states;
mod touches;
mod waiting;

use std::mem;
use std::time::Duration;

use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};

use crate::time::{CurrentTick, GameStepper, TickKind};
use chords::Chord;
use devices::Devices;
pub(crate) use states::StateWatcher;
pub use states::SteadyStepApp;
use waiting::{Phase, Reason};

/// All the input that no tick has had yet.
#[derive(Resource, Default)]
pub(crate) struct WaitingInput {
    devices: Devices,
    is_in_frame: bool,
    /// When the last frame, or the last fixed update that the game ran itself, ended. This is
    /// `None` once the plug-in has read the input again.
    left_at: Option<ChangeTick>,
}

impl WaitingInput {
    fn discard_if_asked(&mut self, world: &mut World) {
        let Some(mut game) = world.get_resource_mut::<GameStepper>() else { return };
        if mem::take(&mut game.bypass_change_detection().should_discard_input) {
            self.devices.run(Phase::Discard(Reason::Asked), world);
        }
    }

    /// Drops the presses of earlier frames if a state has been entered. `Update` saw those presses
    /// under the old state, so the new state should not get them.
    fn discard_if_state_changed(&mut self, world: &mut World) {
        if states::take_change(world) {
            self.devices.run(Phase::Discard(Reason::NewState), world);
        }
    }

    fn keep_unseen(&mut self, world: &mut World) {
        let now = world.get_resource::<GameStepper>().map_or(Duration::ZERO, |it| it.game_time());
        self.devices.run(Phase::EndFrame(now), world);
    }
}

fn with_waiting(world: &mut World, act: impl FnOnce(&mut WaitingInput, &mut World)) {
    world.try_resource_scope(|world, mut all: Mut<WaitingInput>| act(&mut all, world));
}

pub(crate) fn before_frame(world: &mut World) {
    with_waiting(world, |all, world| {
        all.is_in_frame = true;
        all.discard_if_asked(world);
    });
}

pub(crate) fn begin_frame(world: &mut World) {
    with_waiting(world, |all, world| {
        all.left_at = None;
        all.devices.run(Phase::BeginFrame, world);
    });
}

pub(crate) fn lend(world: &mut World, kind: TickKind, is_in_fixed_loop: bool) {
    let game = world.get_resource::<GameStepper>();
    let on_time = (game.filter(|game| is_in_fixed_loop && !game.is_standing_in_this_frame()))
        .zip(world.get_resource::<CurrentTick>())
        .map(|(game, tick)| (**tick, game.game_time()));
    with_waiting(world, |all, world| {
        all.left_at = None;
        all.discard_if_asked(world);
        all.discard_if_state_changed(world);
        let for_new = Phase::Lend(Chord::default(), on_time);
        all.devices.run(if kind == TickKind::New { for_new } else { Phase::LendToReplay }, world);
    });
}

pub(crate) fn take_back(world: &mut World) {
    with_waiting(world, |all, world| all.devices.run(Phase::TakeBack, world));
}

/// Checks for a change of state, so that a frame with no tick drops the same presses as a frame
/// with a tick.
pub(crate) fn after_fixed_loop(world: &mut World) {
    with_waiting(world, WaitingInput::discard_if_state_changed);
}

/// Keeps the frame's unseen input for a later tick. Presses that were made while the game wasn't
/// playing were meant for a menu, so they are dropped.
pub(crate) fn end_frame(world: &mut World) {
    let clocks = world.get_resource::<GameStepper>().zip(world.get_resource::<Time<Virtual>>());
    let reason = match clocks.filter(|(game, _)| !game.is_standing_in_this_frame()) {
        Some((game, virt)) => game.is_stopped(virt).then_some(Reason::Stopping),
        None => Some(Reason::Standing),
    };
    with_waiting(world, |all, world| {
        if let Some(reason) = reason {
            all.devices.run(Phase::Discard(reason), world);
        }
        all.keep_unseen(world);
        (all.is_in_frame, all.left_at) = (false, Some(world.increment_change_tick()));
    });
}

pub(crate) fn is_between_frames(world: &World) -> bool {
    world.get_resource::<WaitingInput>().is_some_and(|all| !all.is_in_frame)
}

/// Treats input that the game has just written as new. A test or a bot may write the input for each
/// tick that it runs, with no frame in between.
pub(crate) fn before_run_by_hand(world: &mut World) {
    with_waiting(world, |all, world| {
        if let Some(since) = all.left_at {
            all.devices.run(Phase::ForgetSeen(since, world.change_tick()), world);
        }
    });
}

/// Ends a fixed update that the game ran itself. If it ran between frames, it counts as a frame of
/// its own.
pub(crate) fn after_run_by_hand(world: &mut World) {
    with_waiting(world, |all, world| {
        if !all.is_in_frame {
            all.keep_unseen(world);
        }
        all.left_at = Some(world.increment_change_tick());
    });
}
