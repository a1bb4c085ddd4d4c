// "Sliding along a curve". With no friction, the true speed follows from the ball's energy.

use steadystep::{Bounds, Hit, Hits, Mover};

use super::*;

include!("kit.rs");

const RADIUS: f32 = 0.0135;
const CURVE: f32 = 0.24;
const CENTRE: Vec2 = Vec2::new(0.1, 0.3);
const INSIDE: f32 = -1.0;
const OUTSIDE: f32 = 1.0;
const FROM_SLOW_TO_FAST: [u32; 6] = [10, 30, 60, 144, 240, 1_000];

#[derive(Clone, Copy)]
enum Object {
    Ball { at: Vec2, velocity: Vec2, gravity: Vec2 },
    Curve { side: f32 },
}

fn gap(at: Vec2, side: f32) -> f32 {
    side * (at.distance(CENTRE) - CURVE) - RADIUS
}

impl Mover for Object {
    fn after(&self, dt: f64) -> Self {
        let (Object::Ball { at, velocity, gravity }, dt) = (*self, dt as f32) else { return *self };
        let at = at + (velocity + gravity * 0.5 * dt) * dt;
        Object::Ball { at, velocity: velocity + gravity * dt, gravity }
    }

    fn bounds(&self) -> Bounds {
        match *self {
            Object::Ball { at, .. } => Bounds::around(at, RADIUS),
            Object::Curve { .. } => Bounds::around(CENTRE, CURVE),
        }
    }

    fn gap(&self, other: &Self) -> f64 {
        let (Object::Ball { at, .. }, Object::Curve { side }) = (*self, *other) else {
            panic!("the ball is first")
        };
        gap(at, side).into()
    }
}

pub fn run() {
    for hz in FROM_SLOW_TO_FAST {
        a_ball_keeps_its_speed_for_half_a_lap(hz);
        a_ball_slides_off_a_post_at_the_speed_of_its_fall(hz);
        a_ball_at_the_bottom_of_a_bowl_stays_there(hz);
        a_hard_hit_still_bounces(hz);
    }
}

/// The place and velocity after each hit of a ball that starts on the curve, towards `start`.
fn slide(side: f32, start: Vec2, velocity: Vec2, gravity: f32, hz: u32) -> Vec<(Vec2, Vec2)> {
    let (at, gravity) = (CENTRE + start * (CURVE + side * RADIUS), Vec2::Y * -gravity);
    let mut bodies = vec![Object::Ball { at, velocity, gravity }, Object::Curve { side }];
    let (mut hits, mut path) = (Hits::new(), Vec::new());
    for tick in ticks(hz, 1.0) {
        let on_hit = |hit: &mut Hit<Object>| {
            let [Object::Ball { at, velocity, .. }, _] = hit.pair() else { return };
            let normal = (*at - CENTRE).normalize_or_zero() * side;
            bounce_off_curve(at, velocity, gap(*at, side), normal, CENTRE);
            path.push((*at - CENTRE, *velocity));
        };
        hits.play(tick, &mut bodies, on_hit).unwrap();
        assert_eq!(hits.jammed(), [0; 0], "at {hz} Hz");
    }
    path
}

fn a_ball_keeps_its_speed_for_half_a_lap(hz: u32) {
    for (speed, gravity) in [(1.0, 0.0), (3.0, 0.0), (8.0, 0.0), (1.2, 1.1), (3.0, 9.8)] {
        let path = slide(INSIDE, Vec2::X, Vec2::Y * speed, gravity, hz);
        let (at, velocity) = path.into_iter().find(|(at, _)| at.y < 0.0).expect("half a lap");
        let (found, truly) = (velocity.length(), f32::sqrt(speed * speed - 2.0 * gravity * at.y));
        assert!((found / truly - 1.0).abs() < 0.001, "{found}, not {truly}, at {hz} Hz");
    }
}

fn a_ball_slides_off_a_post_at_the_speed_of_its_fall(hz: u32) {
    let (at, velocity) = *slide(OUTSIDE, Vec2::Y, Vec2::X * 0.2, 1.1, hz).last().unwrap();
    let (found, truly) = (velocity.length(), f32::sqrt(0.04 + 2.2 * (CURVE + RADIUS - at.y)));
    assert!(at.x > 0.1 && (found / truly - 1.0).abs() < 0.002, "{found}, not {truly}, at {hz} Hz");
}

fn a_ball_at_the_bottom_of_a_bowl_stays_there(hz: u32) {
    let (at, velocity) = *slide(INSIDE, -Vec2::Y, Vec2::ZERO, 9.8, hz).last().unwrap();
    assert!(at.x.abs() < 1e-6 && velocity.length() < 1e-5, "{velocity:?} at {hz} Hz");
}

fn a_hard_hit_still_bounces(hz: u32) {
    let (_, velocity) = slide(INSIDE, Vec2::X, Vec2::X * 2.0, 0.0, hz)[0];
    assert!(velocity.distance(-Vec2::X) < 1e-5, "{velocity:?} at {hz} Hz");
}
