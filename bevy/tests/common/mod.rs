//! A real `App`, played a frame at a time.

pub mod keys;

use std::cell::RefCell;
use std::time::Duration;

use bevy::app::FixedMain;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_steadystep::prelude::*;
use bevy_steadystep::steadystep::{Builder, Stepper};

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// The length of frame `number` at a steady frame rate, rounded so that no error adds up.
pub fn frame_at(fps: u32, number: u32) -> Duration {
    let start = |number| Duration::from_secs(1) * number / fps;
    start(number + 1) - start(number)
}

/// Bevy alone, at 100 Hz, with its clock started.
pub fn plain() -> App {
    started(())
}

/// The plug-in as it comes, at 100 Hz.
pub fn smoothed() -> App {
    started(SteadyStepPlugin::default())
}

/// The plug-in at 100 Hz without smoothing, so that a frame brings exactly its time.
pub fn game() -> App {
    game_with(Stepper::builder())
}

pub fn game_with(settings: Builder) -> App {
    started(SteadyStepPlugin { stepper: settings.build().unwrap() })
}

fn started<M>(plugins: impl bevy::app::Plugins<M>) -> App {
    let _ = log::set_logger(&Logger);
    log::set_max_level(log::LevelFilter::Warn);
    let mut app = App::new();
    app.add_plugins((TimePlugin, plugins)).insert_resource(Time::<Fixed>::from_hz(100.0));
    app.init_resource::<Count>().add_systems(FixedFirst, |mut count: ResMut<Count>| count.0 += 1);
    app.frame(Duration::ZERO);
    app
}

#[derive(Resource, Default)]
struct Count(u32);

#[derive(Resource)]
struct Noted<T: Send + Sync + 'static>(Vec<T>);

pub trait Play {
    /// Runs a frame that took `delta`, and gives its number of fixed updates.
    fn frame(&mut self, delta: Duration) -> u32;
    /// The same, for a frame that is measured by its timestamp, as a real one is.
    fn timed_frame(&mut self, delta: Duration) -> u32;
    /// The same, for a frame whose length is already decided.
    fn counted_update(&mut self) -> u32;
    fn virt(&mut self) -> Mut<'_, Time<Virtual>>;
    fn fixed(&mut self) -> Mut<'_, Time<Fixed>>;
    fn stepper(&mut self) -> Mut<'_, GameStepper>;
    /// Notes what `system` gives, each time that `schedule` runs.
    fn note<T: Send + Sync + 'static, M>(
        &mut self,
        schedule: impl ScheduleLabel,
        system: impl IntoSystem<(), T, M>,
    );
    /// Takes the notes of one type.
    fn noted<T: Send + Sync + 'static>(&mut self) -> Vec<T>;
}

impl Play for App {
    fn frame(&mut self, delta: Duration) -> u32 {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(delta)).counted_update()
    }

    fn timed_frame(&mut self, delta: Duration) -> u32 {
        let now = self.world().resource::<Time<Real>>().last_update().unwrap() + delta;
        self.insert_resource(TimeUpdateStrategy::ManualInstant(now)).counted_update()
    }

    fn counted_update(&mut self) -> u32 {
        self.update();
        std::mem::take(&mut self.world_mut().resource_mut::<Count>().0)
    }

    fn virt(&mut self) -> Mut<'_, Time<Virtual>> {
        self.world_mut().resource_mut()
    }

    fn fixed(&mut self) -> Mut<'_, Time<Fixed>> {
        self.world_mut().resource_mut()
    }

    fn stepper(&mut self) -> Mut<'_, GameStepper> {
        self.world_mut().resource_mut()
    }

    fn note<T: Send + Sync + 'static, M>(
        &mut self,
        schedule: impl ScheduleLabel,
        system: impl IntoSystem<(), T, M>,
    ) {
        let keep = |In(value): In<T>, mut noted: ResMut<Noted<T>>| noted.0.push(value);
        self.insert_resource(Noted::<T>(Vec::new())).add_systems(schedule, system.pipe(keep));
    }

    fn noted<T: Send + Sync + 'static>(&mut self) -> Vec<T> {
        std::mem::take(&mut self.world_mut().resource_mut::<Noted<T>>().0)
    }
}

/// What a system can read of time.
#[derive(Debug, PartialEq)]
pub struct Reading {
    /// Each clock's delta, elapsed and wrapped elapsed time.
    clocks: [[Duration; 3]; 3],
    overstep: (Duration, f32),
    effective_speed: f32,
    was_paused: bool,
}

pub fn read(time: Res<Time>, virt: Res<Time<Virtual>>, fixed: Res<Time<Fixed>>) -> Reading {
    Reading {
        clocks: [*time, virt.as_generic(), fixed.as_generic()]
            .map(|clock| [clock.delta(), clock.elapsed(), clock.elapsed_wrapped()]),
        overstep: (fixed.overstep(), fixed.overstep_fraction()),
        effective_speed: virt.effective_speed(),
        was_paused: virt.was_paused(),
    }
}

/// Runs one fixed update as a game would by hand, with `Time<Fixed>` set to end at `elapsed`.
pub fn run_fixed_main_ending_at(world: &mut World, elapsed: Duration) {
    let timestep = world.resource::<Time<Fixed>>().timestep();
    let mut fixed = Time::<Fixed>::from_duration(timestep);
    fixed.accumulate_overstep(world.resource::<Time<Fixed>>().overstep());
    fixed.advance_to(elapsed.saturating_sub(timestep));
    fixed.advance_to(elapsed);
    let time = std::mem::replace(&mut *world.resource_mut::<Time>(), fixed.as_generic());
    world.insert_resource(fixed);
    world.run_schedule(FixedMain);
    world.insert_resource(time);
}

/// Runs the last `count` fixed updates again, as rollback does.
pub fn replay(world: &mut World, count: u32) {
    let present = *world.resource::<Time<Fixed>>();
    for back in (0..count).rev() {
        run_fixed_main_ending_at(
            world,
            present.elapsed().saturating_sub(present.timestep() * back),
        );
    }
    world.insert_resource(present);
}

/// Runs one extra fixed update, and leaves `Time<Fixed>` at its end.
pub fn tick_by_hand(world: &mut World) {
    let fixed = world.resource::<Time<Fixed>>();
    run_fixed_main_ending_at(world, fixed.elapsed() + fixed.timestep());
}

/// Numbers from 0 to 1, the same in every run.
pub fn random() -> impl FnMut() -> f64 {
    let mut numbers = fastrand::Rng::with_seed(14);
    move || numbers.f64()
}

thread_local!(static LOGGED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        LOGGED.with_borrow_mut(|logged| logged.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

/// Checks that this test has logged one line since it last asked, and that it has all of `words`.
#[track_caller]
pub fn assert_logged_once(words: &[&str]) {
    let logged = LOGGED.take();
    let is_right = matches!(&logged[..], [line] if words.iter().all(|word| line.contains(word)));
    assert!(is_right, "{logged:?}");
}

#[track_caller]
pub fn assert_nothing_logged() {
    assert_eq!(LOGGED.take(), [""; 0]);
}

/// Writes `value` as text and reads it back by reflection, as a scene file does.
pub fn through_a_scene_file(world: &World, value: &dyn PartialReflect) -> Box<dyn PartialReflect> {
    let registry = world.resource::<AppTypeRegistry>().read();
    let text = ron::to_string(&ReflectSerializer::new(value, &registry)).unwrap();
    ron::Options::default().from_str_seed(&text, ReflectDeserializer::new(&registry)).unwrap()
}
