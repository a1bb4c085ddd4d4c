// "A flipper".

use steadystep::Hits;

use super::*;

include!("kit.rs");

pub fn run() {
    let mut random = Random(1);
    for _ in 0..100 {
        a_flip_meets_a_falling_ball_at_the_true_moment(&mut random);
    }
    let alike =
        (0..100).filter(|_| is_a_resting_ball_thrown_alike_at_any_rate(&mut random)).count();
    assert!(alike >= 75, "only {alike} of 100 are within 5%");
    the_flipper_swings_from_stop_to_stop();
    each_button_swings_its_own_flipper_in_20_ms();
    the_two_flippers_throw_a_ball_as_mirror_images();
}

/// A ball above the flipper's line, when the flipper has turned to `angle`.
fn ball_at(angle: f32, distance: f32) -> Vec2 {
    let along = Vec2::from_angle(angle);
    along * distance + along.perp() * (RADIUS + HALF_WIDTH)
}

/// The ball, and the left flipper with its pivot at the origin.
fn table(ball: Object) -> Vec<Object> {
    let pivot = Vec2::ZERO;
    let flipper = Flipper { pivot, side: 1.0, angle: -SWING, spin: 0.0, spin_up: 0.0 };
    vec![ball, Object::Flipper(flipper), Object::Stops { pivot }]
}

fn flipper(object: &mut Object) -> &mut Flipper {
    let Object::Flipper(flipper) = object else { panic!("it is no flipper") };
    flipper
}

fn press(bodies: &mut [Object], power: f32) {
    flipper(&mut bodies[1]).spin_up = power;
}

fn a_flip_meets_a_falling_ball_at_the_true_moment(random: &mut Random) {
    let (turn, distance, power) =
        (random.f32(0.15, 0.9), random.f32(0.03, LENGTH), random.f32(1e3, 1e4));
    let (secs, angle) = (f32::sqrt(2.0 * turn / power), turn - SWING);
    let (normal, fall) = (Vec2::from_angle(angle).perp(), GRAVITY * secs);
    let truly = fall + normal * 1.5 * (power * secs * distance - fall.dot(normal));
    for hz in RATES {
        let at = ball_at(angle, distance) - fall * 0.5 * secs;
        let mut bodies = table(Object::Ball { at, velocity: Vec2::ZERO });
        let (mut hits, mut first) = (Hits::new(), None);
        for tick in ticks(hz, 0.1) {
            press(&mut bodies, power);
            let watch = |hit: &mut Hit<Object>| {
                on_hit(hit);
                if let [_, &mut Object::Ball { velocity, .. }] = hit.pair() {
                    first.get_or_insert((hit.at().as_secs_f32(), velocity));
                }
            };
            hits.play(tick, &mut bodies, watch).unwrap();
        }
        let (found_secs, found) = first.expect("the flipper passed through the ball");
        assert!((found_secs - secs).abs() < 1e-7, "{found_secs} s, not {secs}, at {hz} Hz");
        assert!(found.distance(truly) < 1e-3, "{found:?}, not {truly:?}, at {hz} Hz");
    }
}

fn is_a_resting_ball_thrown_alike_at_any_rate(random: &mut Random) -> bool {
    let (distance, power) = (random.f32(0.03, 0.06), random.f32(1e3, 1e4));
    let velocities = [10, 30, 60, 240].map(|hz| {
        let mut bodies =
            table(Object::Ball { at: ball_at(-SWING, distance), velocity: Vec2::ZERO });
        let mut hits = Hits::new();
        for tick in ticks(hz, 0.2) {
            press(&mut bodies, if tick.start().as_millis() < 100 { -power } else { power });
            hits.play(tick, &mut bodies, on_hit).unwrap();
            assert_eq!(hits.jammed(), [0; 0], "at {hz} Hz");
        }
        let Object::Ball { velocity, .. } = bodies[0] else { panic!("the ball is first") };
        velocity
    });
    assert!(velocities.iter().all(|velocity| velocity.y > 1.0), "{velocities:?}");
    velocities.iter().all(|velocity| velocity.distance(velocities[0]) < 0.05 * velocity.length())
}

fn the_flipper_swings_from_stop_to_stop() {
    for hz in RATES {
        let mut bodies = table(Object::Ball { at: Vec2::X, velocity: Vec2::ZERO });
        let mut hits = Hits::new();
        for power in [3e3, -1e3, 1e4, -1e4] {
            for tick in ticks(hz, 0.2) {
                press(&mut bodies, power);
                hits.play(tick, &mut bodies, on_hit).unwrap();
            }
            let Flipper { angle, spin, .. } = *flipper(&mut bodies[1]);
            assert_eq!((angle, spin), (SWING.copysign(power), 0.0), "at {hz} Hz");
        }
    }
}

fn each_button_swings_its_own_flipper_in_20_ms() {
    for hz in RATES {
        for (driven, other) in [(0, 2), (2, 0)] {
            let (mut bodies, mut hits, mut stops) = (flippers(), Hits::new(), Vec::new());
            for tick in ticks(hz, 1.0) {
                flipper(&mut bodies[driven]).drive(tick.start().as_millis() < 500);
                flipper(&mut bodies[other]).drive(false);
                let watch = |hit: &mut Hit<Object>| {
                    on_hit(hit);
                    stops.push((hit.indices()[0], (hit.at().as_secs_f64() * 1e3).round()));
                };
                hits.play(tick, &mut bodies, watch).unwrap();
            }
            assert_eq!(stops, [(driven, 20.0), (driven, 520.0)], "at {hz} Hz");
        }
    }
}

fn the_two_flippers_throw_a_ball_as_mirror_images() {
    for hz in RATES {
        let [left, right] = [1.0, -1.0].map(|side| {
            let (mut bodies, mut hits) = (flippers(), Hits::new());
            bodies.push(Object::Ball { at: Vec2::new(-0.04 * side, 0.01), velocity: Vec2::ZERO });
            for tick in ticks(hz, 0.1) {
                [0, 2].into_iter().for_each(|index| flipper(&mut bodies[index]).drive(true));
                hits.play(tick, &mut bodies, on_hit).unwrap();
            }
            let Object::Ball { velocity, .. } = bodies[4] else { panic!("the ball is last") };
            Vec2::new(velocity.x * side, velocity.y)
        });
        assert!(left.y > 3.0 && left.distance(right) < 1e-4, "{left:?}, {right:?} at {hz} Hz");
    }
}
