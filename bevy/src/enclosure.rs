//! The work before and after every fixed update, whether the fixed loop or the game runs it.
//!
//! Before a fixed update, the plug-in swaps in the tick's input and the simulated transforms.
//! Afterwards, it swaps the frame's input back. A game runs a fixed update "by hand" when it runs
//! `FixedMain` itself, as rollback crates and tests do.

use bevy_app::FixedMain;
use bevy_ecs::prelude::*;

use crate::drawing::{self, SmoothEntities};
use crate::input;
use crate::time::{self, TickKind};

/// What started the fixed update that is running.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum Runner {
    #[default]
    Nobody,
    FixedLoop,
    Hand,
}

/// Runs one fixed update for the fixed loop. The swaps go around the whole of `FixedMain`, because
/// a game may have added systems directly to that schedule.
pub(crate) fn run_fixed_main(world: &mut World) {
    enter(world, Runner::FixedLoop, TickKind::New);
    let _ = world.try_run_schedule(FixedMain);
    leave(world);
}

/// The first system of every fixed update. It does nothing unless the game has run `FixedMain`
/// itself.
pub(crate) fn enter_if_run_by_hand(world: &mut World, enabled: &mut SmoothEntities) {
    if world.get_resource() == Some(&Runner::Nobody)
        && let Some(kind) = time::begin_tick_by_hand(world)
    {
        if kind == TickKind::Replay {
            drawing::accept_rolled_back_transforms(world, enabled);
        }
        input::before_run_by_hand(world);
        enter(world, Runner::Hand, kind);
    }
}

/// The last system of every fixed update.
pub(crate) fn leave_if_run_by_hand(world: &mut World) {
    if world.get_resource() == Some(&Runner::Hand) {
        leave(world);
        input::after_run_by_hand(world);
    }
}

fn enter(world: &mut World, runner: Runner, kind: TickKind) {
    world.insert_resource(runner);
    drawing::prepare_for_tick(world, kind);
    input::lend(world, kind, runner == Runner::FixedLoop);
}

fn leave(world: &mut World) {
    input::take_back(world);
    time::end_tick(world);
    world.insert_resource(Runner::Nobody);
}
