//! The plug-in, which adds this crate's resources and systems to an app.

use bevy_app::{App, First, Last, Main, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleError, SingleThreadedExecutor};
use bevy_ecs::system::RunSystemOnce;
use bevy_time::{TimePlugin, TimeSystems, time_system};
use steadystep::Stepper;

use crate::drawing::{self, SmoothTransform, SmoothTransforms};
use crate::enclosure::{self, Runner};
use crate::fixed_loop;
use crate::frame_cap::{self, FrameCap};
use crate::input::{self, StateWatcher, WaitingInput};
use crate::replacing::replace_system;
use crate::schedules::{self, SteadyStepSchedule::*};
use crate::steps::{self, FastBody, StepUpdate};
use crate::time::{self, CurrentTick, GameStepper};

/// The plug-in that makes Bevy's fixed updates steady, and gives each press to exactly one of them.
/// Add it after `DefaultPlugins`, `MinimalPlugins` or `TimePlugin`.
///
/// A [`Stepper`] then decides when the fixed updates run. You still set the rate, the speed and the
/// pause with `Time<Fixed>` and `Time<Virtual>`, and your systems still read the time there.
///
/// Most games use `SteadyStepPlugin::default()`. To change the stepper's settings, build your own:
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
    /// The stepper that the [`GameStepper`] resource starts with.
    ///
    /// The default stepper has smoothing on, which suits any app that draws to a display. A builder
    /// starts with smoothing off, so call `smoothing(true)` when you build your own.
    ///
    /// If this stepper has a rate, that rate replaces Bevy's default timestep. The stepper's
    /// `max_lag` and `skip_frames_over` are ignored, because the `max_delta` of `Time<Virtual>`
    /// limits a long frame, as it does in plain Bevy.
    pub stepper: Stepper,
}

impl Default for SteadyStepPlugin {
    fn default() -> Self {
        let mut stepper = Stepper::variable();
        stepper.set_smoothing(true);
        Self { stepper }
    }
}

/// The plug-in's systems in `First` and `Last`. Use these sets to order your own systems around them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SteadyStepSystems {
    /// This set runs in `First`. It passes the frame's real time to the stepper, and sets
    /// `Time<Virtual>`. The work is joined to Bevy's `time_system`, so you can also order a system
    /// against that system or against `TimeSystems`.
    BeginFrame,
    /// This set runs in `Last`, and waits for as long as the [`FrameCap`] requires.
    CapFrame,
}

impl Plugin for SteadyStepPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(GameStepper::new(self.stepper.clone()))
            .insert_resource(CurrentTick::before_any())
            .init_resource::<FrameCap>()
            .register_type::<(FastBody, FrameCap, SmoothTransform)>()
            .add_systems(
                Last,
                frame_cap::wait.in_set(SteadyStepSystems::CapFrame).ambiguous_with_all(),
            )
            // This schedule may run hundreds of times a frame, and waking threads costs more than a
            // step does.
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
        } else if !app.world().contains_resource::<Runner>() {
            take_charge(app);
        }
    }
}

fn take_charge(app: &mut App) {
    if let Err(error) = fixed_loop::replace_bevys(app).and_then(|()| extend_time_system(app)) {
        return log::error!("SteadyStepPlugin can't take over the fixed updates: {error}");
    }
    app.init_resource::<Runner>()
        .init_resource::<SmoothTransforms>()
        .init_resource::<StateWatcher>()
        .init_resource::<WaitingInput>()
        .configure_sets(First, TimeSystems.in_set(SteadyStepSystems::BeginFrame))
        .add_systems(Main, schedules::join_main.before(Main::run_main).ambiguous_with_all());

    BeforeFrame.add_systems(app, (schedules::join_fixed_main, input::before_frame));
    AfterInput.add_systems(app, input::begin_frame);
    AfterFixedLoop
        .add_systems(app, (time::give_up_frame_if_loop_was_skipped, input::after_fixed_loop));
    BeforePostUpdate.add_systems(app, drawing::before_post_update);
    AfterFrame.add_systems(app, (input::end_frame, drawing::end_frame));

    BeforeTick.add_systems(app, enclosure::enter_if_run_by_hand);
    Steps.add_systems(app, steps::run_steps);
    AfterTick.add_systems(app, enclosure::leave_if_run_by_hand);
    // A test may run `FixedMain` before any frame, so its schedules must be in place now. This call
    // fails only in an app that has no `FixedMain`.
    let _ = app.world_mut().run_system_once(schedules::join_fixed_main);
}

/// Joins `begin_frame` to Bevy's `time_system`. The two run as one system, so that none of the
/// game's systems can read the time between them.
fn extend_time_system(app: &mut App) -> Result<(), ScheduleError> {
    let both = IntoSystem::into_system(time_system.pipe(time::begin_frame));
    replace_system(app, First, time_system, both, TimeSystems)
}
