//! Ten bullets among 10,000 walkers, against a closed form.

use approx::assert_abs_diff_eq;
use scenes::bullets::{BULLET_RADIUS, Body, FIELD, Kind, WALKER_RADIUS, World};
use scenes::vector::{dot, plus};

use crate::common::*;

const SPAN: f64 = 0.5;

/// A bullet's straight flights between fences: when each starts and ends, and the bullet at its start.
fn flights(mut bullet: Body) -> Vec<(f64, f64, Body)> {
    let (mut flights, mut start) = (Vec::new(), 0.0);
    while start < SPAN {
        let Body { position, velocity, .. } = bullet;
        let [x, y] = [0, 1].map(|axis| {
            ((FIELD / 2.0 - BULLET_RADIUS).copysign(velocity[axis]) - position[axis])
                / velocity[axis]
        });
        flights.push((start, SPAN.min(start + x.min(y)), bullet));
        start += x.min(y);
        bullet.position = plus(position, velocity, x.min(y));
        bullet.velocity[usize::from(y < x)] *= -1.0;
    }
    flights
}

/// Every time that a bullet enters a walker, with the indices of both, from the roots of a quadratic.
fn entries(bodies: &[Body]) -> Vec<(f64, usize, usize)> {
    let is_walker = |index: &usize| matches!(bodies[*index].kind, Kind::Walker { .. });
    let is_bullet = |index: &usize| matches!(bodies[*index].kind, Kind::Bullet { .. });
    let mut entries = Vec::new();
    for bullet in (0..bodies.len()).filter(is_bullet) {
        for (start, end, Body { position, velocity, .. }) in flights(bodies[bullet]) {
            for walker in (0..bodies.len()).filter(is_walker) {
                let walked = plus(bodies[walker].position, bodies[walker].velocity, start);
                let offset = plus(position, walked, -1.0);
                let closing = plus(velocity, bodies[walker].velocity, -1.0);
                let (a, b) = (dot(closing, closing), dot(offset, closing));
                let c = dot(offset, offset) - (BULLET_RADIUS + WALKER_RADIUS).powi(2);
                // A miss gives NaN, which is in no range.
                let at = start + (-b - (b * b - a * c).sqrt()) / a;
                entries.extend((start..end).contains(&at).then_some((at, bullet, walker)));
            }
        }
    }
    entries.sort_by(|a, b| a.0.total_cmp(&b.0));
    entries
}

#[test]
fn every_hit_comes_in_order_at_the_moment_that_a_closed_form_gives() {
    for (seed, rate) in [(1, 60), (2, 10)] {
        let mut world = World::new(seed, 10_000);
        let expected = entries(&world.bodies);
        let mut ahead = fixed(rate).build().unwrap().preview(secs(1).mul_f64(SPAN));
        while let Some(tick) = ahead.next_tick() {
            world.play(tick).unwrap();
        }
        println!("{} hits at {rate} Hz", world.wounds.len());
        assert!(expected.len() > 300 && world.wounds.len() == expected.len());
        for (wound, (at, bullet, walker)) in world.wounds.iter().zip(expected) {
            assert_eq!((wound.bullet, wound.walker), (bullet, walker));
            // The bounce at a fence may lose a nanosecond's flight, which a graze magnifies.
            assert_abs_diff_eq!(wound.at.as_secs_f64(), at, epsilon = 1e-7);
        }
    }
}
