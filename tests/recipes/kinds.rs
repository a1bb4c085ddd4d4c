// "Several kinds of body".

use steadystep::Hits;

use super::*;

include!("kit.rs");

pub fn run() {
    a_fast_ball_meets_its_ring_at_the_end_of_each_chord();
    a_ball_meets_a_rail_and_another_ball_in_either_order();
}

/// The times of the hits in half a second, in which balls bounce as if off a mirror.
fn times_of_hits(mut bodies: Vec<Object>, hz: u32) -> Vec<f32> {
    let (mut hits, mut times) = (Hits::new(), Vec::new());
    for tick in ticks(hz, 0.5) {
        let on_hit = |hit: &mut steadystep::Hit<Object>| {
            times.push(hit.at().as_secs_f32());
            if let [Object::Ball { at, velocity }, body] | [body, Object::Ball { at, velocity }] =
                hit.pair()
            {
                let (distance, normal) = body.way_to(*at);
                *velocity += normal * -2.0 * velocity.dot(normal).min(0.0);
                *at += normal * (RADIUS - distance);
            }
        };
        hits.play(tick, &mut bodies, on_hit).unwrap();
    }
    times
}

fn a_fast_ball_meets_its_ring_at_the_end_of_each_chord() {
    let mut random = Random(1);
    for hz in [RATES; 25].concat() {
        let (beside, speed) = (random.f32(0.0, 0.9), random.f32(20.0, 60.0));
        let along = Vec2::from_angle(random.f32(0.0, 6.3));
        let ball = Object::Ball { at: along.perp() * beside, velocity: along * speed };
        let times = times_of_hits(vec![Object::Ring { centre: Vec2::ZERO, radius: 1.0 }, ball], hz);

        let chord_secs = 2.0 * f32::sqrt((1.0 - RADIUS).powi(2) - beside * beside) / speed;
        assert_eq!(times.len(), (0.5 / chord_secs).round() as usize, "at {hz} Hz");
        for (count, time) in times.into_iter().enumerate() {
            assert!((time - (count as f32 + 0.5) * chord_secs).abs() < 1e-5, "at {hz} Hz");
        }
    }
}

fn a_ball_meets_a_rail_and_another_ball_in_either_order() {
    let ball = Object::Ball { at: Vec2::ZERO, velocity: Vec2::X * 40.0 };
    let slanting = Object::Rail { from: Vec2::new(2.0, -1.0), to: Vec2::new(4.0, 1.0) };
    let end_on = Object::Rail { from: Vec2::X * 3.0, to: Vec2::X * 5.0 };
    let resting = Object::Ball { at: Vec2::X * 3.0, velocity: Vec2::ZERO };
    for (other, radii) in [(slanting, f32::sqrt(2.0)), (end_on, 1.0), (resting, 2.0)] {
        for hz in RATES {
            for bodies in [vec![ball, other], vec![other, ball]] {
                assert!(
                    (times_of_hits(bodies, hz)[0] - (3.0 - radii * RADIUS) / 40.0).abs() < 1e-6
                );
            }
        }
    }
}
