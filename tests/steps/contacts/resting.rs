//! Bodies under gravity: a landing is found, and standing is not chased.

use approx::assert_abs_diff_eq;

use super::*;
use crate::common::displays::Random;

/// The steps of a tick in which the game undoes each step, so that the same gap comes again.
fn repeated(tick: Tick, gap: impl Fn(f64) -> f64) -> Vec<Cut> {
    cuts(tick, |_, dt| gap(dt)).take(20).collect()
}

/// Whether a contact stops being a hit when it repeats. The first must be a hit.
#[track_caller]
fn is_pressed(tick: Tick, gap: impl Fn(f64) -> f64) -> bool {
    let steps = repeated(tick, gap);
    assert!(steps[0].is_hit);
    !steps[1].is_hit
}

#[test]
fn a_body_that_lies_still_has_one_hit_and_then_steps_of_about_a_quarter_of_the_tick() {
    // It starts on the floor, or the game keeps it a little above.
    for height in [0.0, 1e-9, 1e-3] {
        let steps = repeated(one_second(), |dt| height - dt * dt);
        assert!(steps[0].is_hit && (steps[0].dt - f64::sqrt(height)).abs() < NANOSECOND);
        assert!(steps[1..].iter().all(|cut| !cut.is_hit && !cut.too_coarse));
        assert!(steps.len() == 5 && steps[1..].iter().all(|cut| (0.2..0.3).contains(&cut.dt)));
    }
}

#[test]
fn four_gentle_bounces_are_exact_and_the_fifth_is_pressed() {
    let mut flights = [0.05, 0.04, 0.03, 0.02, 0.01].into_iter();
    let mut steps = one_second().steps();
    let hits = [(); 5].map(|()| {
        let (flight, mut step) =
            (flights.next().unwrap(), steps.next_within(1.0).unwrap().unwrap());
        steps.end_at_contact(&mut step, |dt| (flight - dt) * dt)
    });
    assert_eq!(hits, [true, true, true, true, false]);
}

#[test]
fn a_contact_that_closes_steadily_or_comes_late_is_never_pressed() {
    assert!(!is_pressed(one_second(), |dt| -dt));
    assert!(!is_pressed(one_second(), |dt| -0.2 * dt - dt * dt));
    assert!(!is_pressed(one_second(), |dt| 0.1 * dt - dt * dt));
    assert!(!is_pressed(one_second(), |dt| 0.01 - dt * dt));
    assert!(!is_pressed(one_second(), |dt| (dt - 0.01).abs() - 1e-6));
    assert!(!is_pressed(one_second(), |dt| (0.01 - dt).max(0.0) - 1e-15));
}

#[test]
fn a_box_on_the_end_of_a_tile_is_pressed_however_it_moves() {
    let tick = tick_of(variable(), Duration::from_micros(13_300));
    let mut random = Random(1);
    let random_box = |index: u32| {
        let speed = 0.1_f64.powf(random.between(-1.5, 4.0)) * (f64::from(index % 3) - 1.0);
        (speed, 0.1_f64.powf(random.between(0.5, if speed < 0.0 { 4.0 } else { 7.0 })))
    };
    for (speed, overlap) in (0..3_000).map(random_box).chain([(7.3, 0.098_151), (0.0, 1e-16)]) {
        let steps = repeated(tick, |dt| (speed * dt - overlap).max(-15.0 * dt * dt));
        assert!(steps.len() <= 16, "{speed} {overlap}");
    }
}

#[test]
fn a_box_that_strikes_the_end_of_a_tile_is_not_pressed() {
    for overlap in [1e-6, 0.01, 1.0] {
        for speed in [-1.0, 0.0, 0.9 * overlap, 7.3] {
            let gap = |dt: f64| (speed * dt - overlap).max(-3.0 * dt - dt * dt);
            assert_ends_at(0.0, true, gap);
            assert!(!is_pressed(one_second(), gap), "{speed} {overlap}");
        }
    }
}

#[test]
fn a_gap_that_sinks_by_one_rounding_is_pressed() {
    assert!(is_pressed(one_second(), |dt| ((8.0 - dt * dt) - 8.0).max(-1e-16)));
    assert!(is_pressed(one_second(), |dt| f64::from((8.0 - (dt * dt) as f32) - 8.0).max(-1e-7)));
}

#[test]
fn a_slow_hit_far_from_the_origin_of_an_f32_game_is_not_pressed() {
    let mut random = Random(3);
    for _ in 0..2_000 {
        // It moves by 25 to 25,000 roundings in the step.
        let speed = 0.001_5 * 10.0_f64.powf(random.between(0.0, 3.0));
        let wall = (900.0 + speed * random.between(0.0, 0.9).powi(7)) as f32;
        let gap = |dt: f64| f64::from(wall - (900.0 + (speed * dt) as f32));
        assert!(first_cut(one_second(), gap).1, "{speed} {wall}");
        assert!(speed < 0.1 || !is_pressed(one_second(), gap), "{speed} {wall}");
    }
}

/// A ball over a floor, which pushes it out.
struct Bouncer {
    height: f64,
    velocity: f64,
    bounce: f64,
    round: fn(f64) -> f64,
}

impl Bouncer {
    const FLOOR: f64 = 2.0;

    fn dropped(height: f64, bounce: f64, round: fn(f64) -> f64) -> Self {
        Self { height: Self::FLOOR + height, velocity: 0.0, bounce, round }
    }

    fn gap(&self, dt: f64) -> f64 {
        (self.round)(self.height + (self.velocity - 0.5 * 9.81 * dt) * dt) - Self::FLOOR
    }

    fn advance(&mut self, dt: f64) {
        let gap = self.gap(dt);
        (self.height, self.velocity) = (Self::FLOOR + gap.max(0.0), self.velocity - 9.81 * dt);
        if gap < 0.0 {
            self.velocity = self.bounce * self.velocity.abs();
        }
    }
}

#[test]
fn exits_from_a_zone_are_exact_beside_a_resting_body() {
    let mut random = Random(4);
    for (round, bounce) in PRECISIONS.into_iter().flat_map(|r| [0.0, 0.5, 0.8].map(|b| (r, b))) {
        let (mut ball, mut late, mut latest) = (Bouncer::dropped(0.0, bounce, round), 0, 0.0_f64);
        for tick in ticks(60).take(5_000) {
            // Something crosses a zone of radius 0.5, and leaves it in this tick.
            let (speed, beside) =
                (10.0_f64.powf(random.between(0.0, 3.0)), random.between(0.0, 0.5));
            let (leaves, half_chord) =
                (random.between(0.0, tick.dt()), f64::sqrt(0.25 - beside * beside));
            let to_zone = |secs: f64| (half_chord + speed * (secs - leaves)).hypot(beside) - 0.5;

            let (mut steps, mut now, mut left) = (tick.steps(), 0.0, f64::INFINITY);
            while let Some(mut step) = steps.next_within(f64::INFINITY).unwrap() {
                let side = to_zone(now).signum();
                steps.end_at_contact(&mut step, |dt| ball.gap(dt));
                steps.end_at_contact(&mut step, |dt| side * to_zone(now + dt));
                ball.advance(step.dt());
                now += step.dt();
                if side < 0.0 && to_zone(now) >= 0.0 {
                    left = now;
                }
            }
            late += u32::from((left - leaves).abs() > NANOSECOND);
            latest = latest.max(left - leaves);
        }
        println!(
            "beside a bounce of {bounce}, {late} of 5,000 exits are late, by up to {latest:.1e} s"
        );
        assert!(late <= if bounce == 0.0 { 0 } else { 15 } && latest < 0.005);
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

#[test]
fn a_ball_that_comes_to_rest_takes_at_most_16_steps_a_tick() {
    let bounces = [0.0, 0.3, 0.5, 0.6, 0.8, 0.9, 0.95, 0.99];
    for (round, bounce) in PRECISIONS.into_iter().flat_map(|r| bounces.map(|b| (r, b))) {
        let mut ball = Bouncer::dropped(if bounce < 0.99 { 0.5 } else { 0.01 }, bounce, round);
        let play = |tick: Tick| {
            let (mut steps, mut taken) = (tick.steps(), 0);
            while let Some(mut step) = steps.next_within(f64::INFINITY).unwrap() {
                steps.end_at_contact(&mut step, |dt| ball.gap(dt));
                ball.advance(step.dt());
                taken += 1;
            }
            taken
        };
        let taken: Vec<u32> = ticks(60).take(3_000).map(play).collect();
        let mean = f64::from(taken[2_000..].iter().sum::<u32>()) / 1_000.0;
        let most = taken.into_iter().max().unwrap();
        println!("with a bounce of {bounce}, {mean} steps at rest, and at most {most}");
        assert!(most <= 16 && ball.gap(0.0) < 0.002);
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
fn a_box_runs_along_tiles_and_off_their_end_with_no_snag_in_at_most_16_steps_a_tick() {
    let mut random = Random(2);
    for round in PRECISIONS {
        for level in (0..30).map(f64::from) {
            let mut runner = Runner::new(random.between(0.0, 1.0), level, [0.9, 0.875], round);
            let most = ticks(60).take(360).map(|tick| runner.play(tick)).max().unwrap();
            assert!(most <= 16, "{most} steps on level {level}");
            assert!(runner.velocity[0] == 7.3 && runner.position[1] < level);
        }
    }
}

/// Rounding may leave the box just over the tile that is below the wall.
#[test]
fn a_box_stands_against_a_wall_in_at_most_16_steps_a_tick() {
    for round in PRECISIONS {
        for (wall, level) in
            (1..40).flat_map(|x| [0, 1, 5, 20].map(|y| (f64::from(x), f64::from(y))))
        {
            let mut runner = Runner::new(wall - 1.0, level, [0.9; 2].map(round), round);
            runner.tiles.push([wall, level + 1.0]);
            let most = ticks(60).take(6).map(|tick| runner.play(tick)).max().unwrap();
            assert!(most <= 16, "{most} steps at {wall}, {level}");
            assert_abs_diff_eq!(runner.position[0], wall - 0.9, epsilon = 1e-5);
        }
    }
}

/// An `f32` holds this place to 1/2,048 of a tile, and the runner goes about 1/8 of a tile in a tick.
#[test]
fn a_runner_5000_tiles_out_in_f32_keeps_its_speed_to_within_1_percent() {
    let error_at = |speed: f32| {
        let mut x = 5_000.0_f32;
        for tick in ticks(60).take(60) {
            cuts(tick, |_, dt| f64::from((20.0 - 15.0 * (dt * dt) as f32) - 20.0))
                .for_each(|cut| x += speed * cut.dt as f32);
        }
        ((x - 5_000.0) / speed - 1.0).abs()
    };
    let errors = (0..200_u8).map(|place| error_at(5.0 + 0.025 * f32::from(place)));
    let worst = errors.fold(0.0, f32::max);
    println!("the runner's speed is up to {:.2}% out", 100.0 * worst);
    assert!(worst < 0.01);
}
