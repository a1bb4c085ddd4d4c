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

/// A schedule for the systems that move fast bodies and test them for overlaps.
///
/// The plug-in cuts each tick into steps that are short enough for every [`FastBody`], and runs
/// this schedule once for each step, between `FixedUpdate` and `FixedPostUpdate`. If there is no
/// `FastBody`, a tick is one step. [Short steps](crate#short-steps) has an example.
///
/// - `Time` and `Time<Fixed>` describe the step. `delta()` is the step's length, and `elapsed()` is
///   the game time at the step's end, which you can pass to
///   [`freeze`](steadystep::Stepper::freeze).
/// - `GlobalTransform` isn't updated between steps, so read positions from `Transform`.
/// - Input belongs to the whole tick, so `just_pressed` is true in every step of that tick. To act
///   once on a press, read it in `FixedUpdate`.
/// - To show a bullet at the wall during a freeze, [`teleport`](crate::SmoothTransform::teleport)
///   the bullet when it hits, and despawn it in a later tick.
#[derive(ScheduleLabel, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StepUpdate;

/// Marks a fast entity, so that the steps of [`StepUpdate`] are too short for it to pass through
/// anything.
///
/// This component doesn't move the entity: your own systems do that. The plug-in reads the
/// component before every step, so keep the entity's velocity here, or copy the velocity here in
/// `StepUpdate`. Lengths are in your game's own unit, and times are in seconds.
///
/// Every step runs the whole schedule, and a rifle bullet needs about 20,000 steps a tick. Give
/// such a body a `clearance`, or move it with [`Hits`](crate#fast-bodies) instead. You can also
/// limit the cost with the stepper's [`min_step`](steadystep::Builder::min_step), but a body that
/// needs shorter steps may then pass through things.
///
/// If a body has a value out of range, or is so fast that it would need steps under 100 ns, the
/// plug-in logs a warning once. It then ignores that body until the value is fixed.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct FastBody {
    /// The velocity of the body's centre.
    pub velocity: Vec3,
    /// Half of the body's smallest width, which must be above 0. By default, the body moves at most
    /// a quarter of this distance in a step.
    pub radius: f32,
    /// Any acceleration that may speed the body up, such as gravity.
    pub acceleration: Vec3,
    /// How fast the body turns, in radians a second.
    pub spin: f32,
    /// The distance from the point that the body turns about to the body's furthest tip.
    pub reach: f32,
    /// How far the body can move before it could touch anything. A step may move the body this much
    /// further, so a body in open space needs fewer steps.
    pub clearance: f32,
}

impl Default for FastBody {
    /// A body at rest with a radius of 0.5, which is that of Bevy's default `Circle` and `Sphere`.
    fn default() -> Self {
        Self::new(Vec3::ZERO, 0.5)
    }
}

impl FastBody {
    /// Creates a body with no acceleration, spin or clearance.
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

/// Sets a clock, and returns its previous reading. The clock isn't marked as changed, because the
/// plug-in takes a change to `Time<Fixed>` as the sign of a rollback.
fn show<T: Copy + Default + Send + Sync + 'static>(world: &mut World, new: Reading) -> Reading {
    let Some(mut clock) = world.get_resource_mut::<Time<T>>() else { return new };
    let old = (clock.elapsed(), clock.delta());
    set_clock(clock.bypass_change_detection(), new.0, new.1);
    old
}

type Bodies = QueryState<(Entity, &'static FastBody)>;

/// The warnings that have been logged already, so that each is logged only once.
#[derive(Default)]
pub(crate) struct Warned {
    bodies: EntityHashSet,
    settings: bool,
    coarse_step: bool,
}

/// Returns the next step, ignoring any body whose values are refused. This fails only if the
/// stepper's settings allow no step at all.
fn next_step(
    bodies: Query<(Entity, &FastBody)>,
    tick: Tick,
    steps: &mut Steps,
    warned: &mut Warned,
) -> Result<Option<Step>, Error> {
    let step = steps.next_for(bodies.iter().map(|(_, body)| body.motion())).or_else(|_| {
        // If even a step with no bodies fails, the settings are the cause.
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
