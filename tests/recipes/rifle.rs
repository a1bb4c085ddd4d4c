//! A bullet of 940 m/s with a radius of 2.8 mm, and walls 2 mm thick.

use super::Real;
use crate::common::displays::Random;
use crate::common::us;
use crate::recipes::{allowed, ticks};

include!("printed/rifle.rs");

const SPEED: f64 = 940.0;
const RADIUS: f64 = 0.002_8;

fn brick(x: f64, bottom: f64, top: f64) -> Brick {
    let (low, high) = ([x - RADIUS, bottom - RADIUS], [x + 0.002 + RADIUS, top + RADIUS]);
    Brick { low: low.map(|edge| edge as Real), high: high.map(|edge| edge as Real) }
}

fn fired(radians: f64) -> Bullet {
    Bullet {
        at: [0.0; 2],
        velocity: [radians.cos(), radians.sin()].map(|part| (SPEED * part) as Real),
    }
}

fn first_hit(bullet: &mut Bullet, bricks: &[Brick], hz: u32) -> Option<usize> {
    ticks(hz).take(hz as usize).find_map(|tick| fly(bullet, bricks, tick).unwrap())
}

#[test]
fn every_bullet_stops_on_the_face_of_a_thin_wall() {
    let mut random = Random(1);
    for hz in [10, 60, 144] {
        for _ in 0..1_000 {
            let (x, mut bullet) = (random.between(0.01, 300.0), fired(random.between(-1.2, 1.2)));
            assert_eq!(first_hit(&mut bullet, &[brick(x, -900.0, 900.0)], hz), Some(0), "at {x} m");
            assert!((f64::from(bullet.at[0]) - (x - RADIUS)).abs() < allowed::<Real>(1e-4, 1e-6));
        }
    }
}

#[test]
fn the_nearest_brick_in_the_way_stops_the_bullet_whatever_their_order() {
    let mut random = Random(2);
    for _ in 0..1_000 {
        let bricks = [(); 12].map(|()| {
            let bottom = random.between(-0.2, 0.1);
            brick(random.between(1.0, 30.0), bottom, bottom + 0.1)
        });
        let in_the_way = (0..12).filter(|&i| bricks[i].low[1] < 0.0 && bricks[i].high[1] > 0.0);
        let nearest = in_the_way.min_by(|&i, &j| bricks[i].low[0].total_cmp(&bricks[j].low[0]));
        let hit =
            ticks(60).take(3).scan(fired(0.0), |bullet, tick| fly(bullet, &bricks, tick).ok());
        assert_eq!(hit.flatten().next(), nearest);
    }
}

#[test]
fn a_bullet_that_clips_a_corner_stops_and_one_just_over_it_does_not() {
    let mut random = Random(3);
    for _ in 0..500 {
        let (x, radians) = (random.between(1.0, 50.0), random.between(0.0, 1.0));
        let just_touching = (x - RADIUS) * radians.tan() - RADIUS;
        let hit = |top| first_hit(&mut fired(radians), &[brick(x, -1.0, top)], 20);
        assert_eq!([hit(just_touching + 1e-4), hit(just_touching - 1e-4)], [Some(0), None]);
    }
}

#[test]
fn a_muzzle_inside_a_wall_hits_that_wall() {
    assert_eq!(first_hit(&mut fired(0.0), &[brick(-0.001, -1.0, 1.0)], 60), Some(0));
}

#[test]
fn a_bullet_fired_inside_a_tick_flies_for_the_rest_of_it() {
    let (tick, mut bullet) = (ticks(50).next().unwrap(), fired(0.0));
    fly(&mut bullet, &[], tick.part(us(15_000)..tick.end()).unwrap()).unwrap();
    assert!((f64::from(bullet.at[0]) - SPEED * 0.005).abs() < 1e-5);
}
