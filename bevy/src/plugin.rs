//! Putting the parts into an app.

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
    /// display paces. A builder starts with smoothing off, so give it `smoothing(true)` to keep that.
    ///
    /// If this stepper has a rate, the rate replaces Bevy's default timestep. Its `max_lag` and
    /// `skip_frames_over` are not used: as in Bevy, `Time<Virtual>`'s `max_delta` cuts a long frame.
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
    /// In `First`: gives the frame's real time to the stepper, and sets `Time<Virtual>`. That is done
    /// as a part of Bevy's `time_system`, so ordering against that or `TimeSystems` works too.
    BeginFrame,
    /// In `Last`: waits for the [`FrameCap`].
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
    // A test may run `FixedMain` before any frame. This fails only in an app that has no such schedule.
    let _ = app.world_mut().run_system_once(schedules::join_fixed_main);
}

/// The two run as one system, so that no game's system can read the time between them.
fn extend_time_system(app: &mut App) -> Result<(), ScheduleError> {
    let both = IntoSystem::into_system(time_system.pipe(time::begin_frame));
    replace_system(app, First, time_system, both, TimeSystems)
}
