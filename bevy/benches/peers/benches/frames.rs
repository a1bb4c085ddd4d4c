//! Whole frames of a headless app, with the plug-in and with what a game would use instead.

use std::time::{Duration, Instant};

use bevy::app::Plugins;
use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_steadystep::prelude::*;
use bevy_transform_interpolation::prelude::*;
use criterion::Criterion;

const ENTITIES: u16 = 10_000;

/// An app with 60 ticks a second, and a timer that is up to half a millisecond off.
struct Game {
    app: App,
    now: Instant,
    deltas: std::iter::Cycle<std::array::IntoIter<Duration, 7>>,
}

impl Game {
    fn new(fps: u32, set_up: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.insert_resource(Time::<Fixed>::from_hz(60.0));
        set_up(&mut app);
        app.init_resource::<TimeUpdateStrategy>().finish();
        let noise = [0.3, -0.5, 0.1, 0.4, -0.2, -0.3, 0.2];
        let deltas = noise.map(|ms| Duration::from_secs_f64(1.0 / f64::from(fps) + ms / 1e3));
        Self { app, now: Instant::now(), deltas: deltas.into_iter().cycle() }
    }

    fn frame(&mut self) {
        let delta = self.deltas.next().unwrap_or_default();
        // Timestamps are smoothed, as a real clock's are. Durations would not be.
        self.now += delta;
        *self.app.world_mut().resource_mut() = TimeUpdateStrategy::ManualInstant(self.now);
        self.app.update();
    }
}

fn empty<M, P: Plugins<M>>(fps: u32, plugins: fn() -> P) -> [Game; 2] {
    let ours = Game::new(fps, |app| _ = app.add_plugins((plugins(), SteadyStepPlugin::default())));
    [ours, Game::new(fps, |app| _ = app.add_plugins(plugins()))]
}

fn crowd(fps: u32, turn: Option<Quat>, propagates: bool) -> [Game; 2] {
    let fill = |app: &mut App| {
        if propagates {
            app.add_plugins(TransformPlugin);
        }
        app.add_systems(FixedUpdate, move |mut transforms: Query<&mut Transform>| {
            for mut transform in &mut transforms {
                transform.translation.y = (transform.translation.y + 1.0) % 1_000.0;
                if let Some(turn) = turn {
                    transform.rotation = (turn * transform.rotation).normalize();
                }
            }
        });
        (0..ENTITIES).map(|x| Transform::from_xyz(x.into(), 0.0, 0.0))
    };
    let ours = Game::new(fps, |app| {
        let places = fill(app.add_plugins((MinimalPlugins, SteadyStepPlugin::default())));
        app.world_mut().spawn_batch(places.map(|place| (place, SmoothTransform::default())));
    });
    let theirs = Game::new(fps, |app| {
        let places =
            fill(app.add_plugins((MinimalPlugins, TransformInterpolationPlugin::default())));
        app.world_mut().spawn_batch(places.map(|place| (place, TransformInterpolation)));
    });
    [ours, theirs]
}

/// Times `game`, and gives the median seconds a frame, unless a filter left it out.
fn measure(criterion: &mut Criterion, name: &str, mut game: Game) -> Option<f64> {
    let mut samples = Vec::new();
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|frames| {
            let start = Instant::now();
            (0..frames).for_each(|_| game.frame());
            let time = start.elapsed();
            samples.push(time.as_secs_f64() / frames as f64);
            time
        });
    });
    samples.sort_by(f64::total_cmp);
    samples.get(samples.len() / 2).copied()
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let (bevy, peer) = ("plain Bevy", "bevy_transform_interpolation");
    let mut table = String::from("| Frame | Ours | Other | Ratio | The other is |\n");
    table += "| --- | --- | --- | --- | --- |\n";
    for fps in [60, 144] {
        let cases = [
            ("empty, TimePlugin alone", bevy, empty(fps, || TimePlugin)),
            ("empty, MinimalPlugins", bevy, empty(fps, || MinimalPlugins)),
            ("empty, with InputPlugin", bevy, empty(fps, || (MinimalPlugins, InputPlugin))),
            ("10,000 moving", peer, crowd(fps, None, false)),
            ("10,000 moving, with TransformPlugin", peer, crowd(fps, None, true)),
            (
                "10,000 turning 0.1 rad a tick",
                peer,
                crowd(fps, Some(Quat::from_rotation_z(0.1)), false),
            ),
            (
                "10,000 turning 1 rad a tick",
                peer,
                crowd(fps, Some(Quat::from_rotation_z(1.0)), false),
            ),
        ];
        for (case, other, [ours, theirs]) in cases {
            let case = format!("{case}, {fps} fps");
            let ours = measure(&mut criterion, &format!("{case}/ours"), ours);
            let theirs = measure(&mut criterion, &format!("{case}/other"), theirs);
            if let Some((ours, theirs)) = ours.zip(theirs) {
                let (ratio, ours, theirs) = (ours / theirs, ours * 1e6, theirs * 1e6);
                table +=
                    &format!("| {case} | {ours:.2} µs | {theirs:.2} µs | {ratio:.2} | {other} |\n");
            }
        }
    }
    println!("\n{table}");
}
