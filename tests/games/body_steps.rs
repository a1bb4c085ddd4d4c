//! Small games, with the loop that the manual shows.

use approx::assert_abs_diff_eq;
use steadystep::{BodySteps, Cooldown, Error, Motion, Rate, Tick};

use crate::common::displays::Random;
use crate::common::*;
use scenes::bullets::world::World;
use scenes::table::{self, Ball, Place, RADIUS, Table};

fn ticks() -> impl Iterator<Item = Tick> {
    let mut ahead = fixed(60).build().unwrap().preview(secs(60));
    std::iter::from_fn(move || ahead.next_tick())
}

/// Plays one tick of pool, and returns how many times it moved a ball.
fn play<const BALLS: usize>(table: &mut Table<BALLS>, steps: &mut BodySteps, tick: Tick) -> usize {
    let Table { balls, hits, .. } = table;
    let mut moves = 0;
    steps.begin(tick, BALLS);
    while let Some(step) = steps.next_for(|index| balls[index]).unwrap() {
        let i = step.body();
        moves += 1;
        balls[i].roll(step.dt());
        for j in (0..BALLS).filter(|&j| j != i) {
            let mut other = balls[j];
            other.roll(steps.lag(j));
            let on_the_cloth = [balls[i].place, other.place] == [Place::Cloth; 2];
            if let Some(velocities) = balls[i].bounce_off(&other).filter(|_| on_the_cloth) {
                balls[j].roll(steps.interrupt(j));
                [balls[i].velocity, balls[j].velocity] = velocities;
                (*hits, moves) = (*hits + 1, moves + 1);
            }
        }
        balls[i].meet_the_edge();
    }
    moves
}

fn rolling(position: [f64; 2], speed: f64) -> Ball {
    Ball { velocity: [speed, 0.0], ..Ball::at(position) }
}

/// The moves in some breaks, with steps for each body and with shared steps. Each way plays until
/// its table is at rest, or for `most_ticks`.
fn moves_in_breaks(most_ticks: usize) -> [usize; 2] {
    let (mut own_moves, mut shared_moves, mut steps) = (0, 0, BodySteps::new());
    for aim in [-0.05, -0.03, -0.01, 0.01, 0.03, 0.05] {
        let mut own = Table::racked();
        own.shoot([table::BREAK[0], aim]);
        let mut shared = own.clone();
        for tick in ticks().take(most_ticks) {
            if !own.is_at_rest() {
                own_moves += play(&mut own, &mut steps, tick);
            }
            if !shared.is_at_rest() {
                shared_moves +=
                    shared.balls.len() * shared.play_without_contacts(tick).unwrap() as usize;
            }
        }
        assert!(own.lost_balls() == 0 && own.hits > 15);
    }
    [own_moves, shared_moves]
}

#[test]
fn a_break_takes_a_third_of_the_moves_while_it_is_fast() {
    let [own, shared] = moves_in_breaks(120);
    println!("the first 2 s of six breaks take {own} moves, against {shared} with shared steps");
    assert!(3 * own <= shared);
}

/// In the long, slow end of a shot, both ways move every ball about once a tick.
#[test]
fn a_whole_break_takes_half_of_the_moves() {
    let [own, shared] = moves_in_breaks(usize::MAX);
    println!("six whole breaks take {own} moves, against {shared} with shared steps");
    assert!(2 * own <= shared);
}

#[test]
fn equal_and_opposite_balls_miss_no_more_grazes_than_with_shared_steps() {
    let (mut random, mut steps) = (Random(2), BodySteps::new());
    let (mut own_misses, mut shared_misses) = (0, 0);
    for shot in 0..4_000 {
        let overlap = (f64::from(shot) + 1.0) / 4_000.0;
        let (speed, gap) = (random.between(8.0, 30.0), random.between(0.1, 0.2));
        let offset = 2.0 * RADIUS * (1.0 - overlap);
        let balls = [rolling([1.2, 0.6], speed), rolling([1.2 + gap, 0.6 + offset], -speed)];
        let (mut own, mut shared) = (Table::with(balls), Table::with(balls));
        let tick = ticks().next().unwrap();
        play(&mut own, &mut steps, tick);
        shared.play_without_contacts(tick).unwrap();
        assert!(own.hits > 0 || overlap < 0.04);
        own_misses += u32::from(own.hits == 0);
        shared_misses += u32::from(shared.hits == 0);
    }
    println!("of 4,000 shots, {own_misses} were missed, against {shared_misses} with shared steps");
    assert!(own_misses <= shared_misses && shared_misses > 0);
}

#[test]
fn a_chain_of_five_knocks_happens_within_one_tick() {
    // The balls are apart, or touching, and their indices run with the chain or against it.
    for (spacing, reversed) in [(0.1, false), (0.1, true), (0.057, false), (0.057, true)] {
        let mut balls =
            [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|place| Ball::at([0.3 + spacing * place, 0.6]));
        balls[0] = rolling([0.2, 0.6], 40.0);
        if reversed {
            balls.reverse();
        }
        let mut table = Table::with(balls);
        play(&mut table, &mut BodySteps::new(), ticks().next().unwrap());
        let last = table.balls[if reversed { 0 } else { 5 }];
        // Each hit passes on 97.5% of the speed.
        assert_abs_diff_eq!(last.velocity[0], 40.0 * 0.975_f64.powi(5), epsilon = 0.01);
        assert!(table.hits >= 5 && last.position[0] > 0.3 + spacing * 5.0 + 0.1);
    }
}

#[test]
fn touching_bodies_at_rest_take_one_step_each() {
    let (mut steps, mut taken) = (BodySteps::new(), [0; 9]);
    steps.begin(ticks().next().unwrap(), 9);
    while let Some(step) = steps.next_for(|_| Ball::at([0.0; 2])).unwrap() {
        taken[step.body()] += 1;
        (0..9).for_each(|other| _ = steps.interrupt(other));
    }
    assert_eq!(taken, [1; 9]);
}

#[test]
fn a_jump_is_the_same_bits_beside_bullets() {
    let heights = |bullets: usize| {
        let (mut height, mut velocity, mut steps) = (0.0, 8.0_f64, BodySteps::new());
        let mut heights = Vec::new();
        for tick in ticks().take(60) {
            steps.begin(tick, bullets + 1);
            while let Some(step) = steps
                .next_for(|index| match index == bullets / 2 {
                    true => Motion::from_speed(velocity.abs(), 0.2).with_acceleration(9.81),
                    false => Motion::from_speed(300.0 + index as f64, 0.05),
                })
                .unwrap()
            {
                if step.body() == bullets / 2 {
                    velocity -= 9.81 * step.dt();
                    height += velocity * step.dt();
                    heights.push(height);
                }
            }
        }
        heights
    };
    assert_eq!(heights(0), heights(4));
    assert!(heights(0).len() > 60);
}

#[test]
fn bullets_on_long_steps_with_contacts_miss_no_hit_that_short_steps_find() {
    let mut worlds = [(); 2].map(|()| World::new(1));
    for tick in ticks().take(12) {
        worlds[0].tick_each_body(tick).unwrap();
        worlds[1].tick_to_contacts(tick).unwrap();
    }
    let [short_steps, contacts] = worlds;
    assert!(short_steps.hits.len() > 100 && contacts.hits.is_superset(&short_steps.hits));
    assert!(contacts.moves < 12 * 10_200);
}

/// The README's gun. Distances are pixels from the muzzle.
struct Range {
    gun: Cooldown,
    steps: BodySteps,
    bullets: Vec<Bullet>,
}

struct Bullet {
    x: f64,
    speed: f64,
}

impl Range {
    fn new() -> Self {
        let gun = Cooldown::new(Rate::ratio(850, 60).unwrap());
        Self { gun, steps: BodySteps::new(), bullets: Vec::new() }
    }

    /// A bullet has a radius of 1 px, and stops at a wall that is 2 px thick.
    fn simulate(&mut self, tick: Tick, wall: f64) -> Result<(), Error> {
        self.steps.begin(tick, self.bullets.len());
        while let Some(shot) = self.gun.fire(tick) {
            self.steps.spawn(shot.at());
            self.bullets.push(Bullet { x: 0.0, speed: 900.0 });
        }
        while let Some(step) =
            self.steps.next_for(|i| Motion::from_speed(self.bullets[i].speed, 1.0))?
        {
            let bullet = &mut self.bullets[step.body()];
            bullet.x += bullet.speed * step.dt();
            if (wall - 1.0..wall + 3.0).contains(&bullet.x) {
                bullet.speed = 0.0;
            }
        }
        Ok(())
    }
}

#[test]
fn no_bullet_passes_a_thin_wall_at_the_muzzle() {
    for wall in [0.0, 3.0, 8.0] {
        let (mut range, mut stopped) = (Range::new(), 0);
        for tick in ticks() {
            range.simulate(tick, wall).unwrap();
            assert!(range.bullets.iter().all(|bullet| bullet.x < wall + 1.0));
            stopped += range.bullets.iter().filter(|bullet| bullet.speed == 0.0).count();
            range.bullets.retain(|bullet| bullet.speed > 0.0);
        }
        assert_eq!(stopped, 850);
    }
}

#[test]
fn with_no_wall_the_bullets_are_evenly_spaced() {
    let mut range = Range::new();
    ticks().take(120).for_each(|tick| range.simulate(tick, f64::INFINITY).unwrap());
    assert_eq!(range.bullets.len(), 29);
    for pair in range.bullets.windows(2) {
        assert_abs_diff_eq!(pair[0].x - pair[1].x, 900.0 * 60.0 / 850.0, epsilon = 2e-6);
    }
}
