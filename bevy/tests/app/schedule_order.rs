//! A game may replace or rearrange Bevy's lists of schedules after adding the plug-in.

use std::time::Duration;

use bevy::app::{FixedMainScheduleOrder, MainScheduleOrder};
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel};
use bevy::input::mouse::{AccumulatedMouseMotion, MouseMotion};
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeSystems, TimeUpdateStrategy, time_system};
use bevy_steadystep::prelude::*;

use crate::common::keys::*;
use crate::common::*;

#[test]
fn replacing_the_lists_loses_no_input_and_no_step() {
    let mut app = watching_space(game());
    app.world_mut().resource_mut::<MainScheduleOrder>().labels =
        MainScheduleOrder::default().labels;
    app.insert_resource(FixedMainScheduleOrder::default());
    app.note(StepUpdate, |motion: Res<AccumulatedMouseMotion>| motion.delta.x);
    for _ in 0..20 {
        app.world_mut().write_message(MouseMotion { delta: Vec2::X });
        assert_eq!(play(&mut app, &[(&[DOWN, UP], 1), (&[], 9)]), ["v^"]);
    }
    assert_eq!(app.noted::<f32>(), [1.0; 20]);
}

#[test]
fn a_fixed_loop_that_is_moved_after_update_drops_no_time() {
    let mut app = game();
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.labels.retain(|&label| label != RunFixedMainLoop.intern());
    order.insert_after(Update, RunFixedMainLoop);
    assert_eq!((0..100).map(|_| app.frame(ms(7))).sum::<u32>(), 70);
    assert_eq!(app.stepper().dropped(), Duration::ZERO);
}

#[test]
fn a_system_in_first_reads_the_frames_own_time_with_no_ambiguity() {
    #[derive(Resource, Default)]
    struct Deltas(Vec<Duration>);

    let read = || |time: Res<Time>, mut deltas: ResMut<Deltas>| deltas.0.push(time.delta());
    let places = [
        read().after(time_system),
        read().after(TimeSystems),
        read().after(SteadyStepSystems::BeginFrame),
    ];
    for place in places {
        let mut app = App::new();
        app.add_plugins((TimePlugin, SteadyStepPlugin::default(), SteadyStepDiagnosticsPlugin));
        app.init_resource::<Deltas>();
        app.add_systems(First, place.after(bevy::ecs::message::MessageUpdateSystems));
        app.add_systems(
            First,
            (|_: Res<Time<Fixed>>| {}).after(bevy::ecs::message::MessageUpdateSystems),
        );
        app.add_systems(Update, |_: ResMut<GameStepper>| {});
        app.add_systems(Last, |_: ResMut<FrameCap>| {});
        let ambiguity_detection = LogLevel::Error;
        app.configure_schedules(ScheduleBuildSettings { ambiguity_detection, ..default() });
        // Bevy alone knows nothing of this pause, and would give the frame its 50 ms.
        app.stepper().pause();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(ms(50)));
        (0..2).for_each(|_| app.update());
        assert_eq!(app.world().resource::<Deltas>().0, [Duration::ZERO; 2]);
    }
}
