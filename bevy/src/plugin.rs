//! Putting the parts into an app.

use bevy_app::{App, First, Last, Plugin};
use bevy_ecs::message::message_update_system;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_time::{TimePlugin, TimeSystems, time_system};
use steadystep::Stepper;

use crate::drawing::SmoothTransform;
use crate::fixed_loop;
use crate::frame_cap::{self, FrameCap};
use crate::steps::{FastBody, StepUpdate};
use crate::time::{self, CurrentTick, GameStepper};

/// Runs Bevy's fixed updates from a [`Stepper`]. Add it after `DefaultPlugins`, `MinimalPlugins` or
/// `TimePlugin`.
///
/// `Time<Fixed>` and `Time<Virtual>` stay the controls, and the place where systems read the time.
///
/// ```
/// use bevy::{prelude::*, time::TimePlugin};
/// use bevy_steadystep::{prelude::*, steadystep::Stepper};
///
/// let stepper = Stepper::builder().smoothing(true).max_ticks_per_frame(4).build()?;
/// App::new().add_plugins((TimePlugin, SteadyStepPlugin { stepper })).update();
/// # Ok::<(), BevyError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SteadyStepPlugin {
    /// What [`GameStepper`] starts as. The default has smoothing on, which suits any app that a
    /// display paces.
    ///
    /// Its rate, if it has one, replaces Bevy's default timestep. Its `max_lag` and
    /// `skip_frames_over` are not used: they follow `Time<Virtual>`'s `max_delta`.
    pub stepper: Stepper,
}

impl Default for SteadyStepPlugin {
    fn default() -> Self {
        let mut stepper = Stepper::variable();
        stepper.set_smoothing(true);
        Self { stepper }
    }
}

/// The plug-in's work outside `RunFixedMainLoopSystems::FixedMainLoop`, to order systems around.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SteadyStepSystems {
    /// In `First`, at the end of `TimeSystems`: gives the frame's real time to the stepper, and
    /// sets `Time<Virtual>`.
    BeginFrame,
    /// In `Last`: waits for the [`FrameCap`].
    CapFrame,
}

/// Marks an app whose fixed updates are the stepper's.
#[derive(Resource)]
struct InCharge;

impl Plugin for SteadyStepPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(GameStepper::new(self.stepper.clone()))
            .insert_resource(CurrentTick::before_any())
            .init_resource::<FrameCap>()
            .register_type::<(FastBody, FrameCap, SmoothTransform)>()
            .add_systems(Last, frame_cap::wait.in_set(SteadyStepSystems::CapFrame))
            // It may run hundreds of times a frame, and waking threads costs more than a step.
            .edit_schedule(StepUpdate, |schedule| {
                schedule.set_executor(SingleThreadedExecutor::new());
            });
        if app.is_plugin_added::<TimePlugin>() {
            take_charge(app);
        }
    }

    fn finish(&self, app: &mut App) {
        if !app.is_plugin_added::<TimePlugin>() {
            log::error!("SteadyStepPlugin has no time to work with; add Bevy's TimePlugin");
        } else if !app.world().contains_resource::<InCharge>() {
            take_charge(app);
        }
    }
}

fn take_charge(app: &mut App) {
    if let Err(error) = fixed_loop::replace_bevys(app) {
        return log::error!("SteadyStepPlugin can't take over the fixed updates: {error}");
    }
    let begin_frame = time::begin_frame
        .in_set(SteadyStepSystems::BeginFrame)
        .in_set(TimeSystems)
        .after(time_system)
        .ambiguous_with(message_update_system);
    app.insert_resource(InCharge).add_systems(First, begin_frame);
}
