//! Describing a body by its speed and its spin.

use steadystep::{Body, Error, Motion, Movement};

const UNIT: Movement = Movement::Distance(1.0);

#[test]
fn a_speed_gives_the_same_body_as_its_square() {
    for speed in [0.0, -0.0, 0.1, 3.0, 1e150] {
        assert_eq!(Motion::from_speed(speed, 2.0), Motion::from_speed_squared(speed * speed, 2.0));
    }
}

#[test]
fn spin_of_either_sign_adds_the_speed_of_the_tip() {
    for spin in [2.5, -2.5] {
        assert_eq!(UNIT.limit([Motion::from_speed(3.0, 1.0).with_spin(spin, 2.0)]), Ok(0.125));
        assert_eq!(
            UNIT.limit([Motion::from_speed_squared(0.0, 1.0).with_spin(spin, 2.0)]),
            Ok(0.2)
        );
    }
}

#[test]
fn no_spin_or_no_reach_changes_no_bit() {
    let body = Motion::from_speed_squared(2.0, 1.0); // the square of its root is not 2
    assert_eq!([body.with_spin(0.0, 5.0), body.with_spin(5.0, 0.0)], [body; 2]);
}

#[test]
fn settings_work_in_any_order_and_the_last_of_a_kind_counts() {
    let settings: [fn(Motion) -> Motion; 3] = [
        |body| body.with_spin(f64::NAN, 1.0).with_spin(9.0, 9.0).with_spin(1.0, 2.0),
        |body| body.with_acceleration(9.0).with_acceleration(2.0),
        |body| body.with_clearance(9.0).with_clearance(13.0),
    ];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let body = order.iter().fold(Motion::from_speed(1.0, 1.0), |body, &at| settings[at](body));
        assert_eq!(UNIT.limit([body]), Ok(2.0)); // (1 + 2 + 2 × 2) × 2 = 1 + 13
    }
    let plain = Motion::from_speed(1.0, 1.0);
    for spin in [3.0, f64::NAN] {
        assert_eq!(plain.with_spin(spin, 1.0).with_spin(0.0, 1.0), plain);
    }
}

#[test]
fn a_bad_speed_spin_or_reach_is_named_with_its_body() {
    let good = Motion::from_speed(3.0, 1.0);
    let mut broken = Vec::new();
    for value in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -2.0, -5e-324] {
        broken.push((Motion::from_speed(value, 1.0), "speed", value));
        for spin in [0.0, 9.0] {
            broken.push((Motion::from_speed(value, 1.0).with_spin(spin, 1.0), "speed", value));
            broken.push((
                Motion::from_speed_squared(value, 1.0).with_spin(spin, 1.0),
                "speed_squared",
                value,
            ));
            broken.push((good.with_spin(spin, value), "reach", value));
        }
    }
    for value in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        broken.extend([0.0, 1.0].map(|reach| (good.with_spin(value, reach), "spin", value)));
    }
    for (body, name, value) in broken {
        let mut bodies = [good, good, body.with_acceleration(1.0).with_clearance(1.0), body];
        let results = [
            UNIT.limit(bodies),
            UNIT.limit(bodies.iter()),
            UNIT.limit(bodies.iter_mut()),
            UNIT.limit(bodies.map(|body| Box::new(body) as Box<dyn Body>)),
            Movement::default().limit([good, good, body]),
        ];
        for message in results.map(|result| result.unwrap_err().to_string()) {
            assert!(message.starts_with(&format!("{name} of body 2 is {value:?}")), "{message}");
        }
    }
}

#[test]
fn a_bad_input_is_refused_through_a_body_that_wraps_the_motion() {
    struct Wrapper(Motion);

    impl Body for Wrapper {
        fn speed_squared(&self) -> f64 {
            self.0.speed_squared()
        }
        fn radius(&self) -> f64 {
            self.0.radius()
        }
    }

    for body in
        [Motion::from_speed(-1.0, 1.0), Motion::from_speed_squared(1.0, 1.0).with_spin(1.0, -1.0)]
    {
        assert!(matches!(UNIT.limit([Wrapper(body)]), Err(Error::Speed { index: 0, .. })));
    }
}

#[test]
fn a_good_spin_replaces_a_bad_one() {
    let body = Motion::from_speed(1.0, 1.0);
    for spin in [0.0, 2.0] {
        assert_eq!(body.with_spin(f64::NAN, 1.0).with_spin(spin, 1.0), body.with_spin(spin, 1.0));
    }
}
