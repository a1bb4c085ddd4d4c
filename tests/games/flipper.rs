//! What `Hits` catches on the pinball machine, and how true a flip is. `--nocapture` prints the figures.

use scenes::pinball::geometry::{Capsule, left_of};
use scenes::pinball::machine::{BUMPERS, Machine, WALLS};
use scenes::pinball::parts::*;
use scenes::pinball::play::{Play, Scene, Way};
use scenes::random::Random;
use scenes::vector::{Vector, distance, dot, plus};

/// A flip is judged after this many ticks at 60 Hz, which is 30 ms after the stroke has ended.
const FLIP_TICKS: u64 = 3;

/// A machine whose flipper has just been fired, with a slow ball up to 5 mm above it, and that ball's
/// velocity.
fn flip(random: &mut Random) -> (Machine, Vector) {
    let (along, above) = (random.between(0.2, 1.0), random.between(0.0, 0.005));
    let velocity = [random.between(0.0, 0.2), random.between(-0.2, 0.0)];
    (Machine::flipping(along, above, velocity), velocity)
}

fn played(machine: Machine, ticks: u64, way: Way) -> Play {
    Play::of(&Scene { name: "", machine, ticks }, way).unwrap()
}

/// Of 1,000 machines, how many lose the ball within so many ticks, on plain ticks and with `Hits`.
fn losses(ticks: u64, machine: impl Fn(&mut Random) -> Machine) -> [usize; 2] {
    [Way::WholeTicks, Way::HitsInOneGo].map(|way| {
        let mut random = Random(1);
        (0..1_000).filter(|_| played(machine(&mut random), ticks, way).has_lost_the_ball()).count()
    })
}

#[test]
fn a_flipper_never_goes_through_the_ball() {
    let lost = losses(FLIP_TICKS, |random| flip(random).0);
    println!("failed flips in 1,000, on plain ticks and with Hits: {lost:?}");
    assert!(lost[0] > 500 && lost[1] == 0);
}

#[test]
fn a_fast_ball_never_goes_through_a_thin_wall() {
    let lost = losses(6, |random| {
        Machine::new([0.2, 0.25], [random.between(-9.0, 9.0), random.between(-9.0, 9.0)])
    });
    println!("balls through a wall in 1,000, on plain ticks and with Hits: {lost:?}");
    assert!(lost[0] > 500 && lost[1] == 0);
}

/// Where a flipped ball ends if overlaps are tested every microsecond, with no help from steadystep.
/// Every hit has its full bounce, however gentle it is.
fn fine_reference(mut ball: Vector, mut velocity: Vector) -> Vector {
    let (mut time, end) = (0.0, FLIP_TICKS as f64 / 60.0);
    let stroke = (4.0 * FLIPPER_SWING / FLIPPER_SPIN_UP).sqrt();
    let fixtures: Vec<_> = (WALLS.map(|wall| (wall, WALL_BOUNCE)).into_iter())
        .chain(BUMPERS.map(|bumper| (bumper, BUMPER_BOUNCE)))
        .collect();
    // Nothing closes at over 20 m/s, so a part needs no test until it could have closed its gap.
    let mut next_tests = vec![0.0; fixtures.len() + 1];
    while time < end {
        for (part, next_test) in next_tests.iter_mut().enumerate().filter(|(_, at)| **at <= time) {
            let flipper = || {
                Part::flipper_at(FLIPPER_SPIN_UP * time.min(stroke).powi(2) / 2.0 - FLIPPER_SWING)
                    .shape()
            };
            let (shape, bounce): (Capsule, _) =
                fixtures.get(part).copied().unwrap_or_else(|| (flipper(), FLIPPER_BOUNCE));
            let gap = shape.distance_to(ball) - BALL_RADIUS;
            *next_test = time + (gap / 20.0).max(1e-6);
            if gap < 0.0 {
                let spin = if part == fixtures.len() && time < stroke {
                    FLIPPER_SPIN_UP * time
                } else {
                    0.0
                };
                let normal =
                    shape.offset_to(ball).map(|it| it / (gap + BALL_RADIUS + shape.radius));
                let relative = plus(velocity, left_of(plus(ball, PIVOT, -1.0)), -spin);
                velocity = plus(velocity, normal, -(1.0 + bounce) * dot(relative, normal).min(0.0));
                ball = plus(ball, normal, -gap);
            }
        }
        let next = next_tests.iter().copied().fold(end, f64::min);
        let dt = next - std::mem::replace(&mut time, next);
        ball = plus(plus(ball, velocity, dt), GRAVITY, dt * dt / 2.0);
        velocity = plus(velocity, GRAVITY, dt);
    }
    ball
}

/// A flipper that speeds up carries the ball in ever smaller bounces, of which `Hits` makes only the
/// first few exactly.
#[test]
fn a_ball_on_a_flipper_that_speeds_up_ends_where_tiny_steps_put_it() {
    // Each line is where the same flip ended in commit 51f1f8b, whose example used `end_at_contact` on
    // steps of a quarter of the flipper's radius.
    let on_steps = include_str!("flips_on_steps.txt").lines().map(|line| {
        let (x, y) = line.split_once(' ').unwrap();
        [x, y].map(|number| number.parse().unwrap())
    });
    let mut random = Random(1);
    let errors: Vec<_> = on_steps
        .map(|on_steps| {
            let (machine, velocity) = flip(&mut random);
            let fine = fine_reference(machine.ball(), velocity);
            let [ball, in_one_go] = [Way::Hits, Way::HitsInOneGo]
                .map(|way| played(machine.clone(), FLIP_TICKS, way).machine.ball());
            [
                [ball, fine],
                [ball, on_steps],
                [in_one_go, fine],
                [in_one_go, on_steps],
                [on_steps, fine],
            ]
            .map(|[a, b]| 1e3 * distance(a, b))
        })
        .collect();
    let names = [
        "the example, against tiny steps",
        "the example, against 51f1f8b",
        "Hits on whole ticks, against tiny steps",
        "Hits on whole ticks, against 51f1f8b",
        "51f1f8b, against tiny steps",
    ];
    let [example, ..] = [0, 1, 2, 3, 4].map(|column| {
        let errors = || errors.iter().map(|row| row[column]);
        let (over, worst) = (errors().filter(|&mm| mm > 2.0).count(), errors().fold(0.0, f64::max));
        println!("{}: {over} flips end over 2 mm apart, the worst by {worst:.2} mm", names[column]);
        over
    });
    assert_eq!((errors.len(), example), (200, 0));
}
