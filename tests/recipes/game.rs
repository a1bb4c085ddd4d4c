// "A whole game", and what "Writing a bounce" says about it.

use super::*;

include!("kit.rs");

pub fn run() {
    a_dropped_ball_bounces_to_the_right_height();
    a_dropped_ball_comes_to_rest_on_any_floor();
    without_the_push_a_ball_jams_a_tenth_of_its_radius_deep();
    a_held_key_never_gets_a_ball_through_a_wall();
    a_cut_goes_where_it_was_aimed();
    balls_that_start_deep_in_each_other_bounce();
    no_ball_leaves_the_room();
}

fn play(hits: &mut Hits, tick: steadystep::Tick, bodies: &mut Vec<Object>) {
    let on_hit = |hit: &mut steadystep::Hit<Object>| {
        let [a, b] = hit.pair();
        bounce(a, b);
    };
    hits.play(tick, bodies, on_hit).unwrap();
}

fn played(mut bodies: Vec<Object>, hz: u32, secs: f64) -> Vec<Object> {
    let mut hits = Hits::new();
    ticks(hz, secs).for_each(|tick| play(&mut hits, tick, &mut bodies));
    bodies
}

fn floor(half_width: f32) -> Object {
    wall(Vec2::new(0.0, -0.5), Vec2::new(half_width, 0.5))
}

fn dropped(height: f32, radius: f32) -> Object {
    Object { radius, ..ball(Vec2::new(0.3, height + radius), Vec2::ZERO) }
}

fn seen_from_above(at: Vec2, velocity: Vec2) -> Object {
    Object { gravity: Vec2::ZERO, ..ball(at, velocity) }
}

fn a_dropped_ball_bounces_to_the_right_height() {
    for height in [0.6, 1.0, 2.3, 4.0] {
        // Each flight lasts twice its first speed over gravity, and the next has half of that speed.
        let (mut speed, mut left) = (f32::sqrt(2.0 * 9.8 * height), 1.0);
        left += speed / 9.8;
        while left > 2.0 * speed / 9.8 {
            (left, speed) = (left - 2.0 * speed / 9.8, speed / 2.0);
        }
        let truly = 0.1 + speed * left - 4.9 * left * left;
        for hz in RATES {
            let found = played(vec![dropped(height, 0.1), floor(3.0)], hz, 1.0)[0].at.y;
            assert!((found - truly).abs() < 1e-4, "{found}, not {truly}, at {hz} Hz");
        }
    }
}

fn a_dropped_ball_comes_to_rest_on_any_floor() {
    let drops = [(1.0, 0.1, 3.0), (1.0, 0.1, 1e4), (7.0, 0.3, f32::INFINITY), (0.0, 0.02, 1.0)];
    for (height, radius, half_width) in drops {
        for hz in RATES {
            let mut bodies = vec![dropped(height, radius), floor(half_width)];
            let mut hits = Hits::new();
            for tick in ticks(hz, 8.0) {
                play(&mut hits, tick, &mut bodies);
                let gap = bodies[0].at.y - radius;
                assert!(gap > -0.0101 * radius && hits.jammed().is_empty(), "{gap} at {hz} Hz");
                assert!(tick.end().as_secs() < 5 || gap < 1e-6, "it trembles at {hz} Hz");
            }
        }
    }
}

fn without_the_push_a_ball_jams_a_tenth_of_its_radius_deep() {
    for hz in RATES {
        let (mut bodies, mut hits) = (vec![dropped(1.0, 0.1), floor(3.0)], Hits::new());
        for tick in ticks(hz, 10.0) {
            let on_hit = |hit: &mut steadystep::Hit<Object>| {
                let [ball, floor] = hit.pair();
                let at = ball.at;
                bounce(ball, floor);
                ball.at = at;
            };
            hits.play(tick, &mut bodies, on_hit).unwrap();
        }
        let depth = 0.1 - bodies[0].at.y;
        assert!((depth - 0.01).abs() < 0.001, "{depth} deep at {hz} Hz");
        assert_eq!(hits.jammed(), [0], "at {hz} Hz");
    }
}

fn a_held_key_never_gets_a_ball_through_a_wall() {
    for speed in [0.2, 5.0, 80.0] {
        for hz in RATES {
            let thin = wall(Vec2::new(0.31, 0.0), Vec2::new(0.01, 9.0));
            let mut bodies = vec![ball(Vec2::new(0.0, 0.1), Vec2::ZERO), thin, floor(99.0)];
            let mut hits = Hits::new();
            for tick in ticks(hz, 3.0) {
                bodies[0].velocity.x = speed;
                play(&mut hits, tick, &mut bodies);
                assert!(bodies[0].at.x < 0.2011, "{} at {hz} Hz", bodies[0].at.x);
            }
        }
    }
}

fn a_cut_goes_where_it_was_aimed() {
    let mut random = Random(1);
    for hz in [RATES; 25].concat() {
        let (radians, speed) = (random.f32(-1.4, 1.4), random.f32(3.0, 200.0));
        let cue = seen_from_above(Vec2::ZERO, Vec2::X * speed);
        let target = seen_from_above(Vec2::new(1.0, 0.2 * radians.sin()), Vec2::ZERO);
        let found = played(vec![cue, target], hz, 0.5)[1].velocity;
        let truly = Vec2::from_angle(radians) * 0.75 * speed * radians.cos();
        assert!(found.distance(truly) < 1e-4 * speed, "{found:?}, not {truly:?}");
    }
}

fn balls_that_start_deep_in_each_other_bounce() {
    for apart in [0.001, 0.05, 0.09, 0.19] {
        for hz in RATES {
            let left = seen_from_above(Vec2::ZERO, Vec2::X * 5.0);
            let right = seen_from_above(Vec2::X * apart, Vec2::X * -5.0);
            let bodies = played(vec![left, right], hz, 0.5);
            assert!((bodies[1].at.x - bodies[0].at.x - 2.7).abs() < 1e-4);
        }
    }
}

fn no_ball_leaves_the_room() {
    let mut random = Random(2);
    for hz in RATES {
        for gravity in [Vec2::ZERO, GRAVITY, Vec2::new(3.0, -25.0)] {
            let balls = [-1.5, -0.5, 0.5, 1.5].map(|x| Vec2::X * x);
            let mut bodies =
                balls.map(|at| Object { gravity, ..ball(at, random.point(300.0)) }).to_vec();
            for side in [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y] {
                bodies.push(wall(side * 2.01, side.perp().abs() * 2.0 + 0.01));
            }
            let mut hits = Hits::new();
            for tick in ticks(hz, 3.0) {
                play(&mut hits, tick, &mut bodies);
                for ball in &bodies[..4] {
                    assert!(ball.at.abs().max_element() < 1.911, "{:?} at {hz} Hz", ball.at);
                }
            }
        }
    }
}
