//! Finding the step limit, beside the unchecked fold that a game would write.

use std::iter::Sum;
use std::ops::{Div, Mul};

use steadystep::{Body, Movement};

use scenes::random::Random;
use steadystep_peers::race::Races;

const QUARTER: Movement = Movement::Radii(0.25);

#[derive(Clone, Copy)]
struct Ball {
    velocity: [f64; 2],
    radius: f64,
    alive: bool,
}

impl Body for Ball {
    fn speed_squared(&self) -> f64 {
        self.velocity[0] * self.velocity[0] + self.velocity[1] * self.velocity[1]
    }
    fn radius(&self) -> f64 {
        self.radius
    }
}

fn balls(count: usize) -> Vec<Ball> {
    let mut random = Random(1);
    let ball = |index| Ball {
        velocity: [random.between(-0.5, 0.5), random.between(-0.5, 0.5)],
        radius: random.between(0.1, 1.1),
        alive: index % 10 != 0,
    };
    (0..count).map(ball).collect()
}

fn fold<'a>(balls: impl Iterator<Item = &'a Ball>) -> f64 {
    0.25 / balls
        .map(|ball| ball.speed_squared() / (ball.radius * ball.radius))
        .fold(0.0, f64::max)
        .sqrt()
}

fn scan(races: &mut Races, name: &str, balls: &[Ball]) {
    assert_eq!(QUARTER.limit(balls), Ok(fold(balls.iter())));
    let mut race = races.start(name);
    race.run("steadystep", balls, |balls| QUARTER.limit(*balls).unwrap());
    race.run("unchecked fold", balls, |balls| fold(balls.iter()));
}

fn columns<T, const AXES: usize>(
    races: &mut Races,
    (from, max): (impl Fn(f64) -> T, impl Fn(T, T) -> T),
    limit: impl Fn([&[T]; AXES], &[T]) -> f64,
) where
    T: Copy + Into<f64> + Mul<Output = T> + Div<Output = T> + Sum,
{
    const COUNT: usize = 10_000;
    let mut random = Random(1);
    let mut column = || (0..COUNT).map(|_| from(random.between(0.1, 1.1))).collect::<Vec<T>>();
    let (velocities, radii) = ([(); AXES].map(|()| column()), column());
    let columns = (velocities.each_ref().map(Vec::as_slice), &radii[..]);
    let unchecked = |&mut (velocities, radii): &mut ([&[T]; AXES], &[T])| {
        let velocities = velocities.map(|axis| &axis[..radii.len()]);
        let ratios = radii.iter().enumerate().map(|(index, &radius)| {
            velocities.iter().map(|axis| axis[index] * axis[index]).sum::<T>() / (radius * radius)
        });
        0.25 / ratios.fold(from(0.0), &max).into().sqrt()
    };
    assert_eq!(limit(columns.0, columns.1), unchecked(&mut { columns }));

    let mut race =
        races.start(&format!("{COUNT} in {AXES}D columns of {}", std::any::type_name::<T>()));
    race.run("steadystep", columns, |(velocities, radii)| limit(*velocities, radii));
    race.run("unchecked fold of columns", columns, unchecked);
    let whole = |index: usize| (columns.0.map(|axis| axis[index]), radii[index]);
    race.run("unchecked fold of structs", (0..COUNT).map(whole).collect::<Vec<_>>(), |bodies| {
        let ratios = bodies.iter().map(|&(velocity, radius)| {
            velocity.map(|part| part * part).into_iter().sum::<T>() / (radius * radius)
        });
        0.25 / ratios.fold(from(0.0), &max).into().sqrt()
    });
}

pub fn run(races: &mut Races) {
    for count in [16, 1_000, 100_000, 1_000_000] {
        scan(races, &format!("{count} bodies"), &balls(count));
    }
    for count in [16, 1_000, 100_000] {
        let balls = &balls(count)[..];
        let mut race = races.start(&format!("{count} bodies behind a filter"));
        race.run("steadystep", balls, |balls| {
            QUARTER.limit(balls.iter().filter(|ball| ball.alive)).unwrap()
        });
        race.run("unchecked fold", balls, |balls| fold(balls.iter().filter(|ball| ball.alive)));
    }

    let mut balls = balls(1_000);
    let resting: Vec<_> = balls.iter().map(|&ball| Ball { velocity: [0.0; 2], ..ball }).collect();
    scan(races, "1000 bodies at rest, of all sizes", &resting);
    balls.sort_by(|a, b| fold([b].into_iter()).total_cmp(&fold([a].into_iter())));
    scan(races, "1000 bodies, each faster than the last", &balls);
    scan(races, "1000 bodies, all alike", &[balls[0]; 1_000]);
    scan(races, "1000 bodies at rest", &[Ball { velocity: [0.0; 2], ..balls[0] }; 1_000]);

    let (single, double) = ((|value| value as f32, f32::max), (|value| value, f64::max));
    columns::<f32, 2>(races, single, |velocities, radii| {
        QUARTER.limit_columns(velocities, radii).unwrap()
    });
    columns::<f32, 3>(races, single, |velocities, radii| {
        QUARTER.limit_columns(velocities, radii).unwrap()
    });
    columns::<f64, 2>(races, double, |velocities, radii| {
        QUARTER.limit_columns(velocities, radii).unwrap()
    });
    columns::<f64, 3>(races, double, |velocities, radii| {
        QUARTER.limit_columns(velocities, radii).unwrap()
    });
}
