//! Two apps, with and without the plug-in, play the same seeded sequence of frames and meddling, and
//! must agree on every reading of every clock.
//!
//! The sequences leave out only the manual's table of intended differences: smoothing is off, the
//! timesteps are exact in nanoseconds and the speeds in millionths, both are in range, and no
//! shorter timestep comes into force in a pause.

use std::time::Duration;

use crate::common::*;
use bevy::app::FixedMain;
use bevy::ecs::schedule::{ScheduleLabel, Stepping};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use fastrand::Rng;

#[derive(Resource)]
struct Script {
    random: Rng,
    is_loop_on: bool,
    /// Whether the timestep has changed since the overstep was last under it.
    has_new_timestep: bool,
    /// Whether this frame began in a pause. `Time<Virtual>` forgets that if it is replaced.
    began_paused: bool,
}

fn pick<T: Copy, const N: usize>(random: &mut Rng, choices: [T; N]) -> T {
    choices[random.usize(..N)]
}

fn change_a_control(
    script: ResMut<Script>,
    mut virt: ResMut<Time<Virtual>>,
    mut fixed: ResMut<Time<Fixed>>,
) {
    let Script { random, is_loop_on, has_new_timestep, began_paused } = script.into_inner();
    let has_whole_tick = fixed.overstep() >= fixed.timestep();
    match random.u32(..60) {
        0 if !(*has_new_timestep && has_whole_tick) => virt.pause(),
        1..4 => virt.unpause(),
        4 | 5 => virt.set_relative_speed(pick(random, [0.0, 0.25, 0.5, 1.0, 1.0, 2.0, 8.0])),
        6 => virt.set_max_delta(pick(random, [ms(4), ms(30), ms(250), ms(700), Duration::MAX])),
        7 | 8 if !virt.is_paused() && !*began_paused => {
            let micros = pick(random, [4_000, 10_000, 15_625, 16_000, 50_000]);
            fixed.set_timestep(Duration::from_micros(micros));
            *has_new_timestep = true;
        }
        9 | 10 => fixed.discard_overstep(ms(random.u64(..30))),
        11 | 12 => fixed.accumulate_overstep(ms(random.u64(..30))),
        13 => *is_loop_on = false,
        14..17 => *is_loop_on = true,
        17 => virt.advance_by(ms(random.u64(..30))),
        18 if random.bool() => *virt = Time::default(),
        18 => *fixed = Time::<Fixed>::from_duration(fixed.timestep()),
        _ => {}
    }
    *has_new_timestep &= fixed.overstep() >= fixed.timestep() || has_whole_tick;
}

fn run_a_schedule_by_hand(world: &mut World) {
    match world.resource_mut::<Script>().random.u32(..40) {
        0 | 1 => world.run_schedule(RunFixedMainLoop),
        2 => world.run_schedule(FixedMain),
        3 => tick_by_hand(world),
        4 => replay(world, 1),
        5 => replay(world, 4),
        6 => world.run_schedule(FixedUpdate),
        _ => {}
    }
}

fn change_stepping(random: &mut Rng, stepping: &mut Stepping) {
    let schedules = [RunFixedMainLoop.intern(), FixedMain.intern(), FixedUpdate.intern()];
    match random.u32(..40) {
        0 if !stepping.is_enabled() => stepping.add_schedule(pick(random, schedules)).enable(),
        1..4 if stepping.is_enabled() => {
            *stepping = Stepping::new();
            stepping
        }
        4..14 if stepping.is_enabled() => stepping.step_frame(),
        14..20 if stepping.is_enabled() => stepping.continue_frame(),
        _ => stepping,
    };
}

fn play_a_frame(random: &mut Rng, app: &mut App) {
    // A multiple of 4 ns, so that no speed rounds it.
    let delta = Duration::from_nanos((random.f64().powi(5) * 1e8) as u64 * 4);
    let delta = if random.u32(..100) == 0 { delta + ms(3_000) } else { delta };
    match random.u32(..5) {
        0 | 1 => app.frame(delta),
        2 | 3 => app.timed_frame(delta),
        _ => app
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(random.u32(..4)))
            .counted_update(),
    };
}

/// Everything that the app's systems read of time, with the schedule that read it.
fn play(mut app: App, seed: u64) -> Vec<(&'static str, Reading)> {
    let mut random = Rng::with_seed(seed);
    let script = Script {
        random: random.fork(),
        is_loop_on: true,
        has_new_timestep: false,
        began_paused: false,
    };
    app.insert_resource(script).insert_resource(Stepping::new());
    let the_loop = RunFixedMainLoopSystems::FixedMainLoop;
    app.configure_sets(RunFixedMainLoop, the_loop.run_if(|it: Res<Script>| it.is_loop_on));

    let note_pause = |mut script: ResMut<Script>, virt: Res<Time<Virtual>>| {
        script.began_paused = virt.was_paused();
    };
    app.add_systems(First, note_pause.after(bevy::time::TimeSystems));

    let before_the_loop = change_a_control.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop);
    app.add_systems(RunFixedMainLoop, before_the_loop)
        .add_systems(PreUpdate, (change_a_control, run_a_schedule_by_hand).chain())
        .add_systems(FixedUpdate, change_a_control)
        .add_systems(Update, (change_a_control, run_a_schedule_by_hand).chain());
    let read_in = |name| read.map(move |reading| (name, reading));
    app.note(FixedPreUpdate, read_in("a fixed update"));
    app.note(SpawnScene, read_in("after Update"));
    app.note(StateTransition, read_in("after PreUpdate"));
    let mut order = app.world_mut().resource_mut::<bevy::app::MainScheduleOrder>();
    order.insert_after(PreUpdate, StateTransition);

    for _ in 0..200 {
        change_stepping(&mut random, &mut app.world_mut().resource_mut());
        play_a_frame(&mut random, &mut app);
    }
    app.noted()
}

/// `STEADYSTEP_SEQUENCES` asks for more sequences than the usual 40.
#[test]
fn every_tick_and_clock_is_as_in_bevy() {
    let count = std::env::var("STEADYSTEP_SEQUENCES").map_or(40, |count| count.parse().unwrap());
    for seed in 0..count {
        let (bevys, ours) = (play(plain(), seed), play(game(), seed));
        for (index, (bevys, ours)) in bevys.iter().zip(&ours).enumerate() {
            assert_eq!(ours, bevys, "seed {seed}, reading {index}");
        }
        assert_eq!(ours.len(), bevys.len(), "seed {seed}");
        assert!(bevys.iter().any(|(name, _)| *name == "a fixed update"), "seed {seed}");
    }
}

/// The real clock can't be played twice, so Bevy alone is given the timestamps that the plug-in got.
#[test]
fn the_real_clock_is_followed_as_in_bevy() {
    let [mut bevys, mut ours] = [plain(), game()].map(|mut app| {
        app.fixed().set_timestep(ms(1));
        app.virt().set_max_delta(Duration::MAX);
        app.note(FixedUpdate, read);
        app.note(Update, read);
        app
    });
    ours.insert_resource(TimeUpdateStrategy::Automatic);
    while ours.fixed().elapsed() < ms(100) {
        ours.update();
        bevys.timed_frame(ours.world().resource::<Time<Real>>().delta());
    }
    assert_eq!(ours.noted::<Reading>(), bevys.noted::<Reading>());
}
