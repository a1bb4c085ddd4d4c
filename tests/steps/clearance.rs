//! A body may move `max_movement` plus its own clearance.

use crate::common::*;
use approx::assert_relative_eq;
use proptest::prelude::*;
use steadystep::{Body, Error, Motion, Movement};

const QUARTER: Movement = Movement::Radii(0.25);

#[test]
fn clearance_is_a_distance_whatever_the_movement_is_counted_in() {
    let ball = Motion::from_speed(8.0, 2.0).with_clearance(3.0);
    assert_eq!(QUARTER.limit([ball]), Ok(3.5 / 8.0));
    assert_eq!(Movement::Distance(0.25).limit([ball]), Ok(3.25 / 8.0));
}

#[test]
fn a_slow_body_at_a_contact_can_bind_before_a_fast_one_in_the_open() {
    let fast = Motion::from_speed(64.0, 1.0).with_clearance(31.75);
    let slow = |speed, gap| Motion::from_speed(speed, 1.0).with_clearance(gap);
    for (slow, limit) in [(slow(1.0, 0.0), 0.25), (slow(0.25, 0.0), 0.5), (slow(2.0, 0.5), 0.375)] {
        assert_eq!(QUARTER.limit([fast, slow]), Ok(limit));
        assert_eq!(QUARTER.limit([slow, fast]), Ok(limit));
    }
}

#[test]
fn an_accelerating_body_is_given_time_to_cross_its_clearance_and_no_more() {
    let falling = Motion::from_speed(3.0, 4.0).with_acceleration(2.0).with_clearance(13.0);
    assert_eq!(QUARTER.limit([falling]), Ok(2.0)); // (3 + 2 × 2) × 2 = 1 + 13
}

#[test]
fn infinite_clearance_and_rest_each_set_no_limit() {
    let free = Motion::from_speed(9.0, 1.0).with_clearance(f64::INFINITY);
    let resting = [0.0, -0.0].map(|zero| Motion::from_speed_squared(zero, 1.0).with_clearance(1.0));
    for body in [free, free.with_acceleration(9.0), resting[0], resting[1]] {
        assert_eq!(QUARTER.limit([body]), Ok(f64::INFINITY));
        assert_eq!(QUARTER.limit([body, Motion::from_speed(1.0, 1.0)]), Ok(0.25));
    }
}

#[test]
fn clearance_holds_however_tiny_the_movement_or_vast_the_gap() {
    let ball = Motion::from_speed(4.0, 1.0);
    for movement in [Movement::Radii(5e-324), Movement::Distance(1e-300)] {
        assert_eq!(movement.limit([ball.with_clearance(2.0)]), Ok(0.5));
    }
    let far = QUARTER.limit([ball.with_acceleration(1e300).with_clearance(1e300)]);
    assert_relative_eq!(far.unwrap(), 1.0);
}

#[test]
fn a_nan_clearance_is_named_wherever_it_stands() {
    for speed in [0.0, 3.0] {
        for index in [0, 1, 99] {
            let mut bodies = [Motion::from_speed(speed, 1.0); 100];
            bodies[index] = bodies[index].with_clearance(f64::NAN);
            let message = QUARTER.limit(bodies).unwrap_err().to_string();
            assert!(message.starts_with(&format!("clearance of body {index} is NaN;")));
        }
    }
}

#[test]
fn no_clearance_excuses_a_broken_body() {
    for gap in [-1.0, 1.0, f64::INFINITY] {
        let limit = |body: Motion| QUARTER.limit([body.with_clearance(gap)]);
        assert!(matches!(
            limit(Motion::from_speed_squared(f64::NAN, 1.0)),
            Err(Error::Speed { .. })
        ));
        assert!(matches!(limit(Motion::from_speed_squared(1.0, -1.0)), Err(Error::Radius { .. })));
        let pushed = Motion::from_speed_squared(1.0, 1.0).with_acceleration(-1.0);
        assert!(matches!(limit(pushed), Err(Error::Acceleration { .. })));
    }
}

#[test]
fn references_and_boxes_keep_their_clearance() {
    let mut body = Motion::from_speed(2.0, 1.0).with_clearance(0.75);
    assert_eq!(QUARTER.limit([&body]), Ok(0.5));
    assert_eq!(QUARTER.limit([&mut body]), Ok(0.5));
    assert_eq!(QUARTER.limit([Box::new(body) as Box<dyn Body>]), Ok(0.5));
}

/// A rod that speeds up along x as it turns.
#[derive(Clone, Copy, Debug)]
struct Rod {
    speed: f64,
    push: f64,
    spin: f64,
    reach: f64,
    radius: f64,
    gap: f64,
}

impl Rod {
    fn motion(&self) -> Motion {
        Motion::from_speed(self.speed, self.radius)
            .with_spin(self.spin, self.reach)
            .with_acceleration(self.push)
            .with_clearance(self.gap)
    }

    /// The longest path of any point, under the integrator that goes farthest.
    fn travel(&self, dt: f64) -> f64 {
        (self.speed + self.push * dt) * dt + (self.spin * dt).abs() * self.reach
    }

    fn room(&self, movement: Movement) -> f64 {
        self.gap.max(0.0)
            + match movement {
                Movement::Radii(radii) => radii * self.radius,
                Movement::Distance(distance) => distance,
                _ => unreachable!(),
            }
    }
}

fn rods() -> impl Strategy<Value = Vec<Rod>> {
    let or_zero = |range| prop_oneof![Just(0.0), range];
    let motion = (or_zero(0.0..40.0), or_zero(0.0..900.0), or_zero(-90.0..90.0));
    let rod = (motion, 0.0..0.5, 0.01..0.5, or_zero(-0.2..1.0)).prop_map(
        |((speed, push, spin), reach, radius, gap)| Rod { speed, push, spin, reach, radius, gap },
    );
    proptest::collection::vec(rod, 1..8)
}

fn movements() -> impl Strategy<Value = Movement> {
    prop_oneof![(0.001..1.0).prop_map(Movement::Radii), (0.001..0.2).prop_map(Movement::Distance)]
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn no_point_moves_more_than_max_movement_plus_its_clearance(
        mut rods in rods(),
        movement in movements(),
        even in any::<bool>(),
    ) {
        let mut steps = tick_of(variable().max_movement(movement).even_steps(even), FRAME).steps();
        while let Some(step) = steps.next_for(rods.iter().map(Rod::motion))? {
            for rod in &mut rods {
                // The last step may take up a remainder of a nanosecond.
                let travel = rod.travel(step.dt() - 1e-9);
                prop_assert!(step.too_coarse() || travel <= rod.room(movement));
                rod.speed += rod.push * step.dt();
                rod.gap -= travel;
            }
        }
    }

    #[test]
    fn a_lone_body_is_allowed_all_of_its_room(rods in rods(), movement in movements()) {
        for rod in rods.iter().filter(|rod| rod.travel(1.0) > 0.0) {
            let limit = movement.limit([rod.motion()])?;
            assert_relative_eq!(rod.travel(limit), rod.room(movement), max_relative = 1e-12);
        }
    }

    #[test]
    fn the_order_of_the_bodies_changes_no_bit(rods in rods(), movement in movements()) {
        let motions = rods.iter().map(Rod::motion);
        prop_assert_eq!(movement.limit(motions.clone())?, movement.limit(motions.rev())?);
    }

    #[test]
    fn a_clearance_of_zero_or_less_changes_no_bit(rods in rods(), movement in movements()) {
        let plain = rods.iter().map(|rod| {
            Motion::from_speed_squared(rod.speed * rod.speed, rod.radius).with_acceleration(rod.push)
        });
        for gap in [0.0, -0.0, -5e-324, -1.0, f64::NEG_INFINITY] {
            let touching = plain.clone().map(|body| body.with_clearance(gap));
            prop_assert_eq!(movement.limit(touching)?, movement.limit(plain.clone())?);
        }
    }
}

#[test]
fn of_like_bodies_that_are_too_fast_the_error_names_the_first() {
    for clearance in [0.0, 1.0] {
        let body = Motion::from_speed(1e12, 1.0).with_clearance(clearance);
        let step = tick_of(variable(), secs(1)).steps().next_for([body; 3]);
        assert!(matches!(step, Err(steadystep::Error::TooFast { index: 0, .. })), "{step:?}");
    }
}
