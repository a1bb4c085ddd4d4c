//! Cutting each tick into steps, and running a schedule for each.

use std::mem;
use std::time::Duration;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;
use bevy_time::Time;
use steadystep::{Error, Motion, Step, Steps, Tick};

use crate::time::{CurrentTick, set_clock};

/// The schedule that runs once a step, between `FixedUpdate` and `FixedPostUpdate`.
///
/// Each step is short enough for every [`FastBody`]. With no such body, a tick is one step. `Time`
/// is set to the step: its `delta()` is the step's length, and its `elapsed()` is the stepper's game
/// time at the step's end, which is what [`freeze`](steadystep::Stepper::freeze) takes.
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
/// a body a `clearance`, or find its [contacts](Steps::end_at_contact) inside one system. The stepper's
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
pub(crate) fn run_steps(world: &mut World, mut cutter: Local<Cutter>) {
    let tick = world.get_resource::<CurrentTick>().map(|current| **current);
    let Some((tick, whole)) = tick.zip(world.get_resource::<Time>().copied()) else { return };
    let set_time = |world: &mut World, time: Time| {
        if let Some(mut now) = world.get_resource_mut::<Time>() {
            *now = time;
        }
    };
    let _ = world.try_schedule_scope(StepUpdate, |world, schedule| {
        if schedule.graph().systems.is_empty() {
            return;
        }
        let (mut steps, mut time) = (tick.steps(), whole);
        let mut run_step = |world: &mut World, end: Duration, length: Duration| {
            set_clock(&mut time, end, length);
            set_time(world, time);
            schedule.run(world);
        };
        let mut end = tick.start();
        while let Some(step) = cutter.next(world, tick, &mut steps).transpose() {
            let Ok(step) = step else { return run_step(world, tick.end(), tick.end() - end) };
            end = step.end();
            run_step(world, end, Duration::from_secs_f64(step.dt()));
        }
    });
    set_time(world, whole);
}

/// Finds each step, and logs what is wrong with the bodies or the settings.
pub(crate) struct Cutter {
    bodies: QueryState<(Entity, &'static FastBody)>,
    warned_of: EntityHashSet,
    warned_of_settings: bool,
    warned_of_coarse_step: bool,
}

impl FromWorld for Cutter {
    fn from_world(world: &mut World) -> Self {
        Self {
            bodies: world.query(),
            warned_of: EntityHashSet::new(),
            warned_of_settings: false,
            warned_of_coarse_step: false,
        }
    }
}

impl Cutter {
    /// Fails only if the stepper's settings allow no step.
    fn next(
        &mut self,
        world: &World,
        tick: Tick,
        steps: &mut Steps,
    ) -> Result<Option<Step>, Error> {
        let step = steps
            .next_for(self.bodies.iter(world).map(|(_, body)| body.motion()))
            .or_else(|_| self.next_for_sound_bodies(world, tick, steps));
        if let Err(error) = step
            && !mem::replace(&mut self.warned_of_settings, true)
        {
            log::warn!("StepUpdate takes the rest of the tick in one step: {error}");
        }
        if step?.is_some_and(Step::too_coarse)
            && !mem::replace(&mut self.warned_of_coarse_step, true)
        {
            log::warn!("a FastBody needs steps under the stepper's min_step, and may tunnel");
        }
        step
    }

    #[cold]
    fn next_for_sound_bodies(
        &mut self,
        world: &World,
        tick: Tick,
        steps: &mut Steps,
    ) -> Result<Option<Step>, Error> {
        // If this fails, no body is to blame.
        tick.steps().next_within(f64::INFINITY)?;
        self.warned_of.retain(|&entity| world.get::<FastBody>(entity).is_some());
        steps.next_for(self.bodies.iter(world).filter_map(|(entity, body)| {
            let alone = tick.steps().next_for([body.motion()]);
            if let Err(error) = alone
                && self.warned_of.insert(entity)
            {
                log::warn!(
                    "steps ignore entity {entity}, which may tunnel. It has {body:?}: {error}"
                );
            }
            alone.is_ok().then(|| body.motion())
        }))
    }
}
