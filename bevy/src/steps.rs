//! Cutting each tick into steps, and running a schedule for each.

use std::mem;
use std::time::Duration;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;
use bevy_time::{Fixed, Time};
use steadystep::{Error, Motion, Step, Steps, Tick};

use crate::time::{CurrentTick, set_clock};

/// The schedule that runs once a step, between `FixedUpdate` and `FixedPostUpdate`.
///
/// Each step is short enough for every [`FastBody`]. With no such body, a tick is one step. `Time`
/// and `Time<Fixed>` are set to the step: `delta()` is the step's length, and `elapsed()` is the
/// stepper's game time at the step's end, which is what [`freeze`](steadystep::Stepper::freeze) takes.
///
/// `GlobalTransform` doesn't move from step to step, so test for hits with `Transform`.
///
/// To show a bullet at the wall during a freeze, [`teleport`](crate::SmoothTransform::teleport) it at
/// the hit, and despawn it in a later tick.
///
/// Input belongs to the whole tick, so `just_pressed` is true in every step of that tick. Read
/// presses in `FixedUpdate`.
#[derive(ScheduleLabel, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StepUpdate;

/// A body that keeps the steps of [`StepUpdate`] short, so that it can't pass through anything.
///
/// The component moves nothing itself. It is read before every step, so keep the body's velocity
/// here, or update it in `StepUpdate`. Lengths are in the game's own unit, and time is in seconds.
///
/// A body with a value that is out of range is logged once, and is ignored until the value is fixed.
/// So is a runaway body, which would need steps under 100 ns.
///
/// Every step runs the whole schedule, and a rifle bullet needs about 20,000 steps a tick. Give such
/// a body a `clearance`, or move it with [`Hits`](crate#fast-bodies) inside one system. The stepper's
/// [`min_step`](steadystep::Builder::min_step) limits the cost, and lets faster bodies tunnel.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct FastBody {
    /// How fast its centre moves.
    pub velocity: Vec3,
    /// Half its smallest width: above 0. By default a step moves it a quarter of this at most.
    pub radius: f32,
    /// The acceleration that may speed it up, such as gravity.
    pub acceleration: Vec3,
    /// How fast it turns, in radians a second.
    pub spin: f32,
    /// How far its tip is from what it spins about.
    pub reach: f32,
    /// How far it can go before it could touch anything. It may move that much further in a step.
    pub clearance: f32,
}

impl Default for FastBody {
    /// A body at rest with a radius of 0.5, which is that of Bevy's default `Circle` and `Sphere`.
    fn default() -> Self {
        Self::new(Vec3::ZERO, 0.5)
    }
}

impl FastBody {
    /// A body with no acceleration, spin or clearance.
    #[must_use]
    pub const fn new(velocity: Vec3, radius: f32) -> Self {
        Self { velocity, radius, acceleration: Vec3::ZERO, spin: 0.0, reach: 0.0, clearance: 0.0 }
    }

    fn motion(&self) -> Motion {
        Motion::from_speed_squared(self.velocity.as_dvec3().length_squared(), self.radius.into())
            .with_acceleration(self.acceleration.as_dvec3().length())
            .with_spin(self.spin.into(), self.reach.into())
            .with_clearance(self.clearance.into())
    }
}

/// Runs once a tick, and runs [`StepUpdate`] once a step.
pub(crate) fn run_steps(world: &mut World, bodies: &mut Bodies, mut warned: Local<Warned>) {
    let Some(tick) = world.get_resource::<CurrentTick>().map(|current| **current) else { return };
    let _ = world.try_schedule_scope(StepUpdate, |world, schedule| {
        if schedule.graph().systems.is_empty() {
            return;
        }
        let mut run_step = |world: &mut World, end: Duration, length: Duration| {
            let whole_tick =
                (show::<()>(world, (end, length)), show::<Fixed>(world, (end, length)));
            schedule.run(world);
            show::<()>(world, whole_tick.0);
            show::<Fixed>(world, whole_tick.1);
        };
        let (mut steps, mut end) = (tick.steps(), tick.start());
        while let Some(step) =
            next_step(bodies.query(world), tick, &mut steps, &mut warned).transpose()
        {
            let Ok(step) = step else { return run_step(world, tick.end(), tick.end() - end) };
            end = step.end();
            run_step(world, end, Duration::from_secs_f64(step.dt()));
        }
    });
}

/// A clock's elapsed time and delta.
type Reading = (Duration, Duration);

/// Sets a clock, and gives what it read before. It isn't marked, as that would signal a rollback.
fn show<T: Copy + Default + Send + Sync + 'static>(world: &mut World, new: Reading) -> Reading {
    let Some(mut clock) = world.get_resource_mut::<Time<T>>() else { return new };
    let old = (clock.elapsed(), clock.delta());
    set_clock(clock.bypass_change_detection(), new.0, new.1);
    old
}

type Bodies = QueryState<(Entity, &'static FastBody)>;

/// What has been logged already.
#[derive(Default)]
pub(crate) struct Warned {
    bodies: EntityHashSet,
    settings: bool,
    coarse_step: bool,
}

/// Leaves out the bodies that are broken. Fails only if the stepper's settings allow no step.
fn next_step(
    bodies: Query<(Entity, &FastBody)>,
    tick: Tick,
    steps: &mut Steps,
    warned: &mut Warned,
) -> Result<Option<Step>, Error> {
    let step = steps.next_for(bodies.iter().map(|(_, body)| body.motion())).or_else(|_| {
        // If this fails, no body is to blame.
        tick.steps().next_within(f64::INFINITY)?;
        warned.bodies.retain(|&entity| bodies.contains(entity));
        steps.next_for(bodies.iter().filter_map(|(entity, body)| {
            let error = tick.steps().next_for([body.motion()]).err();
            if let Some(error) = error.filter(|_| warned.bodies.insert(entity)) {
                log::warn!("steps ignore entity {entity}, which may tunnel: {body:?}: {error}");
            }
            error.is_none().then(|| body.motion())
        }))
    });
    if let Some(error) = step.err().filter(|_| !mem::replace(&mut warned.settings, true)) {
        log::warn!("StepUpdate takes the rest of the tick in one step: {error}");
    }
    if step?.is_some_and(Step::too_coarse) && !mem::replace(&mut warned.coarse_step, true) {
        log::warn!("a FastBody needs steps under the stepper's min_step, and may tunnel");
    }
    step
}
