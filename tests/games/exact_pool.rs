//! Pool on `Hits`, against geometry. `--nocapture` prints the figures.

use approx::assert_abs_diff_eq;

use crate::common::displays::Random;
use crate::common::*;
use scenes::table::{self, Ball, POCKETS, Place, RADIUS, SIZE, Table, Vector};

fn towards(angle: f64, length: f64, from: Vector) -> Vector {
    [from[0] + length * angle.cos(), from[1] + length * angle.sin()]
}

/// A cue ball aimed at the place from which it sends the other ball along `line`. Angles are radians.
fn aimed(target: Vector, line: f64, cut: f64, run: f64, speed: f64) -> Table<2> {
    let cue = towards(line + cut, -run, towards(line, -2.0 * RADIUS, target));
    let velocity = towards(line + cut, speed, [0.0; 2]);
    Table::with([Ball { velocity, ..Ball::at(cue) }, Ball::at(target)])
}

fn play_until<const BALLS: usize>(
    table: &mut Table<BALLS>,
    rate: u32,
    is_done: fn(&Table<BALLS>) -> bool,
) {
    let mut ahead = fixed(rate).build().unwrap().preview(secs(120));
    while !is_done(table) {
        table.play(ahead.next_tick().unwrap()).unwrap();
    }
}

/// Plays until the second ball is struck, and returns the angle at which it sets off.
fn strike(table: &mut Table<2>) -> f64 {
    play_until(table, 60, |table| table.hits > 0);
    let [x, y] = table.balls[1].velocity;
    y.atan2(x)
}

#[test]
fn two_thousand_aimed_pots_all_go_in() {
    let (mut random, mut worst) = (Random(1), 0.0_f64);
    for _ in 0..2_000 {
        let target = [random.between(0.5, 0.8), random.between(0.45, 0.8)];
        let [x, y] = POCKETS[if random.between(0.0, 1.0) < 0.5 { 0 } else { 3 }];
        let line = (y - target[1]).atan2(x - target[0]);
        let cut = random.between(-70.0, 70.0).to_radians();
        let mut table =
            aimed(target, line, cut, random.between(0.1, 0.35), random.between(1.5, 6.0));
        worst = worst.max((strike(&mut table) - line).abs().to_degrees());
        // The cue ball must not come back off a cushion and spoil the pot.
        table.balls[0].velocity = [0.0; 2];
        play_until(&mut table, 5, Table::is_at_rest);
        assert_eq!(table.balls[1].place, Place::Pocket);
    }
    println!("the worst cut is {worst:.7}° out");
    assert!(worst < 0.000_1);
}

#[test]
fn a_half_ball_hit_goes_off_at_30_degrees_at_any_speed() {
    for speed in [2.04, 2.06, 2.12, 30.0] {
        let cue = Ball { velocity: [speed, 0.0], ..Ball::at([0.3, 0.6]) };
        let mut table = Table::with([cue, Ball::at([0.8, 0.6 + RADIUS])]);
        assert_abs_diff_eq!(strike(&mut table).to_degrees(), 30.0, epsilon = 0.000_1);
    }
}

#[test]
fn a_shot_among_ten_balls_comes_to_rest_in_the_same_place_at_any_rate() {
    let mut random = Random(2);
    let mut apart = [(); 5].map(|()| {
        let mut shot = Table::<10>::with(std::array::from_fn(|index| {
            let x = SIZE[0] * (index as f64 + 1.0) / 11.0;
            Ball::at([x, random.between(0.5, 0.7)])
        }));
        let [x, y] = [0, 1].map(|axis| shot.balls[1].position[axis] - shot.balls[0].position[axis]);
        shot.shoot(towards(y.atan2(x) + random.between(-0.1, 0.1), 1.5, [0.0; 2]));
        let [slow, usual, fast] = [50, 60, 500].map(|rate| {
            let mut table = shot.clone();
            play_until(&mut table, rate, Table::is_at_rest);
            assert!(table.hits > 0);
            table
        });
        slow.distance_from(&usual).max(fast.distance_from(&usual))
    });
    apart.sort_by(f64::total_cmp);
    println!("the rates end {apart:?} m apart");
    assert!(apart[2] < 1e-5);
}

#[test]
fn a_break_ends_alike_at_any_rate_whether_the_rack_is_loose_or_touching() {
    let mut worst = 0.0_f64;
    for gap in [0.000_2, 0.0] {
        let apart = [0.04, -0.03, 0.02, -0.05, 0.06, 0.01, -0.01, 0.08].map(|aim| {
            let [slow, usual, fast] = [30, 60, 144].map(|rate| {
                let mut table = Table::racked_with_gaps(gap);
                table.shoot([table::BREAK[0], aim]);
                play_until(&mut table, rate, Table::is_at_rest);
                assert!(table.hits > 15);
                table
            });
            slow.distance_from(&usual)
                .max(usual.distance_from(&fast))
                .max(fast.distance_from(&slow))
        });
        println!("with gaps of {gap} m, the rates end {:.5?} mm apart", apart.map(|it| it * 1e3));
        worst = apart.into_iter().fold(worst, f64::max);
    }
    assert!(worst < 1e-5);
}

#[test]
fn no_tick_of_a_hard_break_ends_with_a_ball_in_a_ball_or_a_cushion() {
    let mut table = Table::racked_with_gaps(0.0);
    table.shoot([30.0, 0.2]);
    let mut ahead = fixed(30).build().unwrap().preview(secs(10));
    while let Some(tick) = ahead.next_tick() {
        table.play(tick).unwrap();
        let balls: Vec<_> = table.balls.iter().filter(|ball| ball.place != Place::Pocket).collect();
        for (index, ball) in balls.iter().enumerate() {
            let [x, y] = ball.position;
            let to_cushion = x.min(y).min(SIZE[0] - x).min(SIZE[1] - y);
            let to_balls = balls[..index]
                .iter()
                .map(|other| table::distance(ball.position, other.position) / 2.0);
            assert!(to_balls.fold(to_cushion, f64::min) > 0.99 * RADIUS);
        }
    }
    assert!(table.hits > 30);
}
