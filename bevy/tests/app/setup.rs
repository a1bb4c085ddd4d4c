//! The plug-in fits into whatever app it is given.

use crate::common::*;
use bevy::app::{FixedMain, FixedMainScheduleOrder};
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel};
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy, run_fixed_main_schedule};
use bevy_steadystep::prelude::*;
use bevy_steadystep::steadystep::Stepper;

fn ticks_in_100_ms(app: &mut App) -> u64 {
    app.finish();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(ms(100)));
    (0..2).for_each(|_| app.update());
    assert_eq!(app.fixed().elapsed(), app.stepper().simulated());
    app.stepper().ticks()
}

#[test]
fn it_works_on_either_side_of_the_time_plugin() {
    assert_eq!(
        ticks_in_100_ms(App::new().add_plugins((TimePlugin, SteadyStepPlugin::default()))),
        6
    );
    assert_eq!(
        ticks_in_100_ms(App::new().add_plugins((SteadyStepPlugin::default(), TimePlugin))),
        6
    );
}

#[test]
fn its_steppers_rate_replaces_only_the_default_timestep() {
    let plugins = || (TimePlugin, SteadyStepPlugin { stepper: Stepper::fixed(Rate::HZ_120) });
    assert_eq!(ticks_in_100_ms(App::new().add_plugins(plugins())), 12);
    let chosen = Time::<Fixed>::from_hz(30.0);
    assert_eq!(ticks_in_100_ms(App::new().insert_resource(chosen).add_plugins(plugins())), 3);
}

#[test]
fn without_the_time_plugin_it_says_so() {
    drop(plain());
    let mut app = App::new();
    app.add_plugins((SteadyStepPlugin::default(), SteadyStepDiagnosticsPlugin)).finish();
    app.update();
    assert_logged_once(&["TimePlugin"]);
}

#[test]
fn removing_its_resources_leaves_bevy_in_charge() {
    let mut app = game();
    app.add_plugins(SteadyStepDiagnosticsPlugin).add_systems(StepUpdate, || {});
    app.add_systems(FixedUpdate, (|| {}).run_if(at_rate(Rate::HZ_30)));
    app.world_mut().remove_resource::<FrameCap>();
    app.world_mut().remove_resource::<CurrentTick>();
    assert_eq!(app.frame(ms(25)), 2);
    app.world_mut().remove_resource::<GameStepper>();
    assert_eq!(app.frame(ms(25)), 3);
}

#[test]
fn systems_ordered_around_bevys_loop_keep_their_place() {
    #[derive(Resource, Default)]
    struct Order(String);
    let say = |letter| move |mut order: ResMut<Order>| order.0.push(letter);

    let mut app = App::new();
    app.add_plugins(TimePlugin).init_resource::<Order>().add_systems(FixedUpdate, say('b'));
    app.add_systems(RunFixedMainLoop, say('c').after(run_fixed_main_schedule));
    app.add_plugins(SteadyStepPlugin::default());
    app.add_systems(RunFixedMainLoop, say('a').before(run_fixed_main_schedule));
    app.configure_schedules(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..default()
    });
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    (0..2).for_each(|_| app.update());
    assert_eq!(app.world().resource::<Order>().0, "acabc");
}

#[test]
fn a_system_in_fixed_main_itself_runs_each_tick() {
    let mut app = game();
    app.frame(ms(20));
    app.note(FixedMain, |tick: Res<CurrentTick>| tick.number());
    assert_eq!(app.frame(ms(30)), 3);
    assert_eq!(app.noted::<u64>(), [2, 3, 4]);
}

#[test]
fn its_components_and_settings_are_reflected() {
    let app = game();
    let registry = app.world().resource::<AppTypeRegistry>().read();
    for name in ["FastBody", "FrameCap", "SmoothTransform"] {
        let registration = registry.get_with_short_type_path(name).unwrap();
        assert!(registration.contains::<ReflectComponent>(), "{name}");
    }
}

#[test]
fn a_games_systems_are_not_initialised_early() {
    #[derive(Resource)]
    struct Level;
    struct NeedsLevel;
    impl FromWorld for NeedsLevel {
        fn from_world(world: &mut World) -> Self {
            world.resource::<Level>();
            Self
        }
    }
    #[derive(Component)]
    struct Asleep;

    let mut app = App::new();
    app.add_plugins(TimePlugin);
    app.note(RunFixedMainLoop, |_: Local<NeedsLevel>, awake: Query<&Transform>| awake.count());
    app.add_plugins(SteadyStepPlugin::default());
    app.add_systems(Startup, |mut commands: Commands| commands.insert_resource(Level));
    app.world_mut().register_disabling_component::<Asleep>();
    app.world_mut().spawn((Transform::default(), Asleep));
    assert_eq!(ticks_in_100_ms(&mut app), 6);
    assert_eq!(app.noted::<usize>(), [0, 0]);
}

#[test]
fn it_can_join_an_app_whose_fixed_loop_has_run() {
    let mut app = App::new();
    app.add_plugins(TimePlugin).update();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(ms(50)));
    app.add_plugins(SteadyStepPlugin::default()).update();
    assert_eq!(app.stepper().ticks(), 3);
}

#[test]
fn steps_come_straight_after_fixed_update_whatever_a_game_adds() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Physics;

    let mut app = App::new();
    app.add_plugins((TimePlugin, SteadyStepPlugin::default()));
    app.world_mut().resource_mut::<FixedMainScheduleOrder>().insert_after(FixedUpdate, Physics);
    app.note(Physics, || "physics");
    app.note(StepUpdate, || "step");
    ticks_in_100_ms(&mut app);
    assert_eq!(app.noted::<&str>(), ["step", "physics"].repeat(6));
}
