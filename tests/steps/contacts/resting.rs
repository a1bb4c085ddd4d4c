//! Bodies under gravity: a landing is found, and standing is not chased.

use approx::assert_abs_diff_eq;

use super::*;
use crate::common::displays::Random;

#[test]
fn a_bounce_slower_than_half_of_what_gravity_adds_in_the_step_is_resting() {
    // Gravity is 2, so a bounce is resting below a speed of about 1.
    assert_no_contact(|dt| -dt * dt);
    assert_no_contact(|dt| -0.99 * dt - dt * dt);
    assert_ends_at(0.0, true, |dt| -1.1 * dt - dt * dt);
    // A ball that is let go lands at that speed after a third of the step.
    assert_no_contact(|dt| 0.33 * 0.33 - dt * dt);
    assert_ends_at(0.36, true, |dt| 0.36 * 0.36 - dt * dt);
    // A ball that leaves the floor does so after a half.
    assert_no_contact(|dt| 0.49 * dt - dt * dt);
    assert_ends_at(0.53, true, |dt| 0.53 * dt - dt * dt);
}

#[test]
fn a_box_on_the_end_of_a_tile_is_resting_however_it_moves() {
    let tick = tick_of(variable(), Duration::from_micros(13_300));
    let mut random = Random(1);
    let random_box = |index: u32| {
        let speed = 0.1_f64.powf(random.between(-1.5, 4.0)) * (f64::from(index % 3) - 1.0);
        (speed, 0.1_f64.powf(random.between(0.5, if speed < 0.0 { 4.0 } else { 7.0 })))
    };
    for (speed, overlap) in (0..3_000).map(random_box).chain([(7.3, 0.098_151), (0.0, 1e-16)]) {
        for kind in KINDS {
            let cut = first_cut(kind, tick, |dt| (speed * dt - overlap).max(-15.0 * dt * dt));
            assert_eq!(cut, (tick.dt(), false), "{speed} {overlap}");
        }
    }
}

#[test]
fn a_box_that_strikes_the_end_of_a_tile_is_not_resting() {
    for overlap in [1e-6, 0.01, 1.0] {
        for speed in [-1.0, 0.0, 0.9 * overlap, 7.3] {
            assert_ends_at(0.0, true, |dt| (speed * dt - overlap).max(-3.0 * dt - dt * dt));
        }
    }
}

#[test]
fn a_gap_that_sinks_by_one_rounding_early_in_the_step_is_resting() {
    assert_no_contact(|dt| ((8.0 - dt * dt) - 8.0).max(-1e-16));
    assert_no_contact(|dt| f64::from((8.0 - (dt * dt) as f32) - 8.0).max(-1e-7));
}

#[test]
fn a_slow_hit_far_from_the_origin_of_an_f32_game_is_not_resting() {
    let mut random = Random(3);
    for _ in 0..2_000 {
        // It moves by 25 to 25,000 roundings in the step.
        let speed = 0.001_5 * 10.0_f64.powf(random.between(0.0, 3.0));
        let wall = (900.0 + speed * random.between(0.0, 0.9)) as f32;
        let gap = |dt: f64| f64::from(wall - (900.0 + (speed * dt) as f32));
        assert!(first_cut(Kind::Shared, one_second(), gap).1, "{speed} {wall}");
    }
}

#[test]
fn a_jump_lands_within_10_ns_of_its_time_at_any_rate() {
    let (launch, gravity) = (11.3, 30.0);
    for rate in [30, 60, 144] {
        let (mut height, mut velocity) = (0.0, launch);
        let landing = ticks(rate).find_map(|tick| {
            let mut steps = tick.steps();
            loop {
                let body = Motion::from_speed(f64::abs(velocity), 0.4).with_acceleration(gravity);
                let mut step = steps.next_for([body]).unwrap()?;
                let after = |dt: f64| height + (velocity - 0.5 * gravity * dt) * dt;
                steps.end_at_contact(&mut step, after);
                (height, velocity) = (after(step.dt()), velocity - gravity * step.dt());
                if height < 0.0 {
                    return Some(step.end().as_secs_f64());
                }
            }
        });
        assert_abs_diff_eq!(landing.unwrap(), 2.0 * launch / gravity, epsilon = 10.0 * NANOSECOND);
    }
}

/// Leaves a number as it is, or rounds it as an `f32` game would.
const PRECISIONS: [fn(f64) -> f64; 2] = [|number| number, |number| f64::from(number as f32)];

#[test]
fn a_ball_that_has_come_to_rest_takes_at_most_5_steps_a_tick() {
    for (round, bounce) in
        PRECISIONS.into_iter().flat_map(|r| [0.0, 0.3, 0.5, 0.6, 0.8].map(|b| (r, b)))
    {
        let (floor, mut height, mut velocity) = (2.0, 2.5, 0.0);
        let play = |tick: Tick| {
            let (mut steps, mut taken) = (tick.steps(), 0);
            while let Some(mut step) = steps.next_within(f64::INFINITY).unwrap() {
                let after = |dt: f64| round(height + (velocity - 0.5 * 9.81 * dt) * dt);
                steps.end_at_contact(&mut step, |dt| after(dt) - floor);
                (height, velocity) = (after(step.dt()), velocity - 9.81 * step.dt());
                if height < floor {
                    (height, velocity) = (floor, -bounce * velocity);
                }
                taken += 1;
            }
            taken
        };
        let most = ticks(60).take(600).map(play).max().unwrap();
        println!("with a bounce of {bounce}, at most {most} steps");
        assert!(most <= 5 && height < floor + 0.002);
    }
}

/// A box among tiles that are given by their centres.
struct Runner {
    position: [f64; 2],
    velocity: [f64; 2],
    tiles: Vec<[f64; 2]>,
    /// How far apart the box's centre and a tile's are when they touch, along each axis.
    reach: [f64; 2],
    round: fn(f64) -> f64,
}

impl Runner {
    const GRAVITY: f64 = 30.0;

    /// On a floor of 40 tiles.
    fn new(x: f64, level: f64, reach: [f64; 2], round: fn(f64) -> f64) -> Self {
        let tiles = (0..40).map(|column| [f64::from(column), level]).collect();
        Self {
            position: [x, level + reach[1]].map(round),
            velocity: [7.3, 0.0],
            tiles,
            reach,
            round,
        }
    }

    fn after(&self, dt: f64) -> [f64; 2] {
        let ([x, y], [across, up]) = (self.position, self.velocity);
        [x + across * dt, y + (up - 0.5 * Self::GRAVITY * dt) * dt].map(self.round)
    }

    /// The gap along the axis of least overlap, and that axis.
    fn gap(&self, position: [f64; 2], tile: [f64; 2]) -> (f64, usize) {
        let [x, y] = [0, 1].map(|axis| (position[axis] - tile[axis]).abs() - self.reach[axis]);
        if x > y { (x, 0) } else { (y, 1) }
    }

    fn play(&mut self, tick: Tick) -> u32 {
        let (mut steps, mut taken, x) = (tick.steps(), 0, self.position[0]);
        let mut near: Vec<_> =
            self.tiles.iter().copied().filter(|tile| (tile[0] - x).abs() < 2.0).collect();
        while let Some(mut step) = steps.next_within(f64::INFINITY).unwrap() {
            for &tile in &near {
                steps.end_at_contact(&mut step, |dt| self.gap(self.after(dt), tile).0);
            }
            self.position = self.after(step.dt());
            self.velocity[1] -= Self::GRAVITY * step.dt();

            // The nearest tile has the biggest overlap, and resolving that first avoids a snag.
            let [x, y] = self.position;
            near.sort_by_key(|tile| (tile[0] - x).hypot(tile[1] - y).to_bits());
            for &tile in &near {
                let (gap, axis) = self.gap(self.position, tile);
                let side = (self.position[axis] - tile[axis]).signum();
                if gap < 0.0 && side * self.velocity[axis] < 0.0 {
                    self.position[axis] = (self.round)(tile[axis] + side * self.reach[axis]);
                    self.velocity[axis] = 0.0;
                }
            }
            taken += 1;
        }
        taken
    }
}

#[test]
fn a_box_runs_along_tiles_and_off_their_end_with_no_snag_in_at_most_4_steps_a_tick() {
    let mut random = Random(2);
    for round in PRECISIONS {
        for level in (0..30).map(f64::from) {
            let mut runner = Runner::new(random.between(0.0, 1.0), level, [0.9, 0.875], round);
            let most = ticks(60).take(360).map(|tick| runner.play(tick)).max().unwrap();
            assert!(most <= 4, "{most} steps on level {level}");
            assert!(runner.velocity[0] == 7.3 && runner.position[1] < level);
        }
    }
}

/// Rounding may leave the box just over the tile that is below the wall.
#[test]
fn a_box_stands_against_a_wall_in_a_few_steps_a_tick_or_a_few_dozen_in_f32() {
    for (round, limit) in PRECISIONS.into_iter().zip([4, 70]) {
        for (wall, level) in
            (1..40).flat_map(|x| [0, 1, 5, 20].map(|y| (f64::from(x), f64::from(y))))
        {
            let mut runner = Runner::new(wall - 1.0, level, [0.9; 2].map(round), round);
            runner.tiles.push([wall, level + 1.0]);
            let most = ticks(60).take(6).map(|tick| runner.play(tick)).max().unwrap();
            assert!(most <= limit, "{most} steps at {wall}, {level}");
            assert_abs_diff_eq!(runner.position[0], wall - 0.9, epsilon = 1e-5);
        }
    }
}
