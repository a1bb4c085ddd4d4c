//! A frame, a scan and a whole break, each beside the code that a game would write by hand, and
//! steps for each body beside the two ways of sharing steps.
//!
//! `benches/peers` has the comparisons with other crates.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use scenes::bullets::world::World;
use scenes::random::{Random, noisy_deltas};
use scenes::table::{self, Table};
use steadystep::{Body, BodySteps, Movement, Rate, Stepper};

fn frame(criterion: &mut Criterion) {
    let measured = noisy_deltas(4_096);
    let deltas = || measured.iter().copied().cycle();
    let builder = || Stepper::builder().rate(Rate::HZ_60);
    let mut group = criterion.benchmark_group("frame");

    group.bench_function("by hand", |timer| {
        let (mut owed, mut deltas) = (0.0, deltas());
        timer.iter(|| {
            let owed = black_box(&mut owed);
            *owed += deltas.next().unwrap_or_default().as_secs_f64().min(0.25);
            while *owed >= 1.0 / 60.0 {
                *owed -= black_box(1.0 / 60.0);
            }
            *owed * 60.0
        });
    });
    let builders = [
        ("plain", builder()),
        ("smoothed", builder().smoothing(true)),
        ("capped", builder().max_ticks_per_frame(5)),
    ];
    for (name, builder) in builders {
        let (mut stepper, mut deltas) = (builder.build().unwrap(), deltas());
        group.bench_function(name, |timer| {
            timer.iter(|| {
                let stepper = black_box(&mut stepper);
                stepper.begin_frame_with(deltas.next().unwrap_or_default());
                while let Some(tick) = stepper.next_tick() {
                    black_box(tick.dt());
                }
                stepper.alpha()
            });
        });
    }
}

fn scan(criterion: &mut Criterion) {
    let mut random = Random(1);
    let moving = [(); 1_000]
        .map(|()| Ball { speed: random.between(0.0, 3.0), radius: random.between(0.1, 1.0) });
    let crowds = [
        ("moving", moving),
        ("at rest", [Ball { speed: 0.0, radius: 0.5 }; 1_000]),
        ("all alike", [moving[0]; 1_000]),
    ];
    for (name, bodies) in crowds {
        let mut group = criterion.benchmark_group(format!("scan of 1000, {name}"));
        group.bench_function("by hand, unchecked", |timer| {
            let ratio = |ball: &Ball| ball.speed_squared() / (ball.radius * ball.radius);
            timer.iter(|| {
                0.25 / black_box(&bodies[..]).iter().map(ratio).fold(0.0, f64::max).sqrt()
            });
        });
        group.bench_function("steadystep", |timer| {
            timer.iter(|| Movement::default().limit(black_box(&bodies[..])));
        });
    }
}

#[derive(Clone, Copy)]
struct Ball {
    speed: f64,
    radius: f64,
}

impl Body for Ball {
    fn speed_squared(&self) -> f64 {
        self.speed * self.speed
    }

    fn radius(&self) -> f64 {
        self.radius
    }
}

fn whole_break(criterion: &mut Criterion) {
    let start = || black_box(Table::breaking());
    let mut group = criterion.benchmark_group("break");
    group.bench_function("by hand, at a fixed rate as safe", |timer| {
        let dt = 0.25 * table::RADIUS / table::distance(table::BREAK, [0.0; 2]);
        timer.iter(|| {
            let mut table = start();
            while !table.is_at_rest() {
                table.advance(dt);
            }
            table
        });
    });
    group.bench_function("a quarter radius", |timer| {
        timer.iter(|| table::play_out_without_contacts(start()))
    });
    group.bench_function("with contacts", |timer| timer.iter(|| table::play_out(start())));
    group.bench_function("with clearance", |timer| {
        timer.iter(|| table::play_out_with_clearance(start()))
    });
}

fn bullets(criterion: &mut Criterion) {
    let stepper = Stepper::fixed(Rate::HZ_60);
    let ways: [(_, fn(&mut World, _) -> _); 4] = [
        ("one step length for all", World::tick_together),
        ("each group on its own", World::tick_apart),
        ("steps for each body", World::tick_each_body),
        ("with contacts", World::tick_to_contacts),
    ];
    for walkers in [10_000, 100_000] {
        let mut group = criterion.benchmark_group(format!("10 bullets among {walkers} walkers"));
        for (name, way) in ways {
            let play =
                |world: &mut World, number| way(world, stepper.tick_at(number).unwrap()).unwrap();
            // Every way is timed on the same two ticks. The tick before them makes the allocations.
            let warmed_up = || {
                let mut world = World::with_walkers(1, walkers);
                play(&mut world, 0);
                world
            };
            group.bench_function(name, |timer| {
                let two_ticks = |world: &mut World| (1..=2).for_each(|number| play(world, number));
                timer.iter_batched_ref(warmed_up, two_ticks, BatchSize::PerIteration);
            });
        }
    }
}

/// The case that steps for each body lose: every body needs nearly as many steps as the fastest.
fn like_bodies(criterion: &mut Criterion) {
    let tick = Stepper::fixed(Rate::HZ_60).tick_at(0).unwrap();
    for count in [1_000, 10_000, 100_000] {
        let mut random = Random(1);
        let balls: Vec<_> =
            (0..count).map(|_| Ball { speed: random.between(0.0, 60.0), radius: 1.0 }).collect();
        let (mut places, mut own) = (vec![0.0; count], BodySteps::new());
        let mut group = criterion.benchmark_group(format!("{count} bodies of 1 to 4 steps"));
        group.bench_function("one step length for all", |timer| {
            timer.iter(|| {
                let mut steps = tick.steps();
                while let Some(step) = steps.next_for(&balls).unwrap() {
                    for (place, ball) in black_box(&mut places).iter_mut().zip(&balls) {
                        *place += ball.speed * step.dt();
                    }
                }
            });
        });
        group.bench_function("steps for each body", |timer| {
            timer.iter(|| {
                own.begin(tick, count);
                while let Some(step) = own.next_for(|index| &balls[index]).unwrap() {
                    places[step.body()] += balls[step.body()].speed * step.dt();
                }
                black_box(&mut places);
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1)).sample_size(20);
    targets = frame, scan, whole_break, bullets, like_bodies
}
criterion_main!(benches);
