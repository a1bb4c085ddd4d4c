//! A frame, a scan and a whole break, each beside the code that a game would write by hand.
//!
//! `benches/peers` has the comparisons with other crates.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use scenes::random::{Random, noisy_deltas};
use scenes::table::{self, Table};
use steadystep::{Body, Movement, Rate, Stepper};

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
    group.bench_function("with Hits", |timer| timer.iter(|| table::play_out(start())));
    group.bench_function("with clearance", |timer| {
        timer.iter(|| table::play_out_with_clearance(start()))
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1)).sample_size(20);
    targets = frame, scan, whole_break
}
criterion_main!(benches);
