//! The fast ways of finding a limit, against the plain formula.

use crate::common::displays::Random;
use crate::common::*;
use approx::assert_relative_eq;
use proptest::prelude::*;
use steadystep::{Error, Motion, Movement};

const QUARTER: Movement = Movement::Radii(0.25);
const COUNTS: [usize; 8] = [0, 1, 5, 127, 128, 129, 256, 1_000];

/// Three columns of velocity, and one of radii.
fn columns(count: usize) -> [Vec<f64>; 4] {
    let mut random = Random(count as u64);
    [-9.0, -9.0, -9.0, 0.1].map(|low| (0..count).map(|_| random.between(low, 9.0)).collect())
}

fn motions([x, y, z, radii]: &[Vec<f64>; 4]) -> impl Iterator<Item = Motion> {
    (0..radii.len()).map(|at| {
        Motion::from_speed_squared(x[at] * x[at] + y[at] * y[at] + z[at] * z[at], radii[at])
    })
}

/// The limit from `f64` columns, and from the same as `f32`.
fn limits(movement: Movement, columns: &[Vec<f64>; 4]) -> [Result<f64, Error>; 2] {
    let [x, y, z, radii] = columns;
    let double = movement.limit_columns([x, y, z], radii);
    let [x, y, z, radii] = &columns
        .each_ref()
        .map(|column| column.iter().map(|&value| value as f32).collect::<Vec<_>>());
    [double, movement.limit_columns([x, y, z], radii)]
}

#[test]
fn columns_give_the_same_bits_as_bodies() {
    for movement in [QUARTER, Movement::Distance(3.0)] {
        for columns in COUNTS.map(columns) {
            let expected = movement.limit(motions(&columns)).unwrap();
            let [double, single] = limits(movement, &columns).map(Result::unwrap);
            assert_eq!(double, expected);
            assert_relative_eq!(single, expected, max_relative = 1e-6);
        }
    }
}

#[test]
fn f32_columns_give_the_same_bits_as_the_plain_fold() {
    for count in COUNTS {
        let [x, y, _, radii] = columns(count)
            .map(|column| column.into_iter().map(|value| value as f32).collect::<Vec<_>>());
        let peak = (0..count)
            .map(|at| (x[at] * x[at] + y[at] * y[at]) / (radii[at] * radii[at]))
            .fold(0.0, f32::max);
        assert_eq!(QUARTER.limit_columns([&x, &y], &radii), Ok(0.25 / f64::from(peak).sqrt()));
    }
}

#[test]
fn the_fastest_body_is_found_wherever_it_stands_and_however_slight_its_lead() {
    for radius in [0.3, 7.0] {
        for place in 0..300 {
            let mut columns = [2.0, 0.0, 0.0, radius].map(|value| vec![value; 300]);
            columns[0][0] = 3.0;
            columns[0][place] = 3.000_000_000_000_001;
            let expected = QUARTER.limit(motions(&columns).skip(place).take(1));
            assert_eq!(QUARTER.limit(motions(&columns)), expected);
            assert_eq!(limits(QUARTER, &columns)[0], expected);
        }
    }
}

#[test]
fn a_body_that_ties_with_the_one_before_but_for_one_bit_is_not_passed_over() {
    let above = |value: f64| f64::from_bits(value.to_bits() + 1);
    let below = |value: f64| f64::from_bits(value.to_bits() - 1);
    let body = |speed_squared, radius, push| {
        Motion::from_speed_squared(speed_squared, radius).with_acceleration(push)
    };
    let mut random = Random(3);
    for _ in 0..2_000 {
        let [speed, radius, push] = [(); 3].map(|()| random.between(0.1, 9.0));
        for (first, second) in [
            (body(speed, radius, 0.0), body(above(speed), radius, 0.0)),
            (body(speed, radius, 0.0), body(speed, below(radius), 0.0)),
            (body(0.0, radius, push), body(0.0, radius, above(push))),
            (body(0.0, radius, push), body(0.0, below(radius), push)),
        ] {
            assert_eq!(QUARTER.limit([first, first, second]), QUARTER.limit([second]));
        }
    }
}

#[test]
fn the_first_broken_body_is_named_however_the_bodies_come() {
    let faults = [
        (1, f64::NAN),
        (2, f64::NEG_INFINITY),
        (3, f64::NAN),
        (3, 0.0),
        (3, -0.0),
        (3, -1.0),
        (3, f64::NEG_INFINITY),
    ];
    for (column, value) in faults {
        for (index, at_rest) in [(0, false), (130, false), (130, true), (998, true)] {
            let mut columns = columns(1_001);
            columns[..3].iter_mut().filter(|_| at_rest).for_each(|axis| axis[index] = 0.0);
            columns[column][index] = value;
            let alone = columns.clone();
            columns[column][1_000] = value;
            for columns in [alone, columns] {
                let by_bodies = [
                    QUARTER.limit(motions(&columns)),
                    QUARTER.limit(motions(&columns).filter(|_| true)),
                ];
                for result in by_bodies.into_iter().chain(limits(QUARTER, &columns)) {
                    assert!(
                        result.unwrap_err().to_string().contains(&format!("of body {index} is"))
                    );
                }
            }
        }
    }
}

#[test]
fn columns_must_match_in_length_but_a_distance_needs_no_radii() {
    let message =
        QUARTER.limit_columns([&[3.0, 0.0], &[4.0, 0.0]], &[1.0]).unwrap_err().to_string();
    assert_eq!(message, "column 2 has 1 values; it must have 2, like the first");
    assert_eq!(Movement::Distance(1.0).limit_columns([&[3.0], &[4.0]], &[]), Ok(0.2));
    assert!(Movement::Distance(1.0).limit_columns([&[3.0], &[]], &[]).is_err());
    assert!(Movement::Distance(1.0).limit_columns([&[f32::NAN]], &[]).is_err());
    assert!(Movement::Radii(0.0).limit_columns([&[1.0]], &[1.0]).is_err());
}

#[test]
fn f32_columns_cope_with_squares_beyond_their_range() {
    for (speed, radius) in
        [(1e30_f32, 1e29_f32), (1e19, 1e20), (1e-30, 1e-31), (1e-21, 1e-21), (1e30, 1.0)]
    {
        let expected = 0.25 * f64::from(radius) / f64::from(speed);
        assert_relative_eq!(
            QUARTER.limit_columns([&[speed]], &[radius]).unwrap(),
            expected,
            epsilon = 0.0,
            max_relative = 1e-12
        );
    }
}

#[test]
fn steps_can_be_cut_by_columns() {
    let mut steps = tick_of(variable(), ms(1_000)).steps();
    let step = steps.next_for_columns([&[3.0_f32], &[4.0]], &[2.5]).unwrap().unwrap();
    assert_eq!(step.dt(), 0.125);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_limit_is_the_formula_in_any_order(
        mut bodies in proptest::collection::vec((0..6_u8, 1..6_u8, 0..4_u8), 1..40),
        scale in 0.01..9.0,
    ) {
        let values = |&(speed, radius, push): &(u8, u8, u8)| [speed, radius, push].map(|value| f64::from(value) * scale);
        let speed = bodies.iter().map(values).map(|[s, r, _]| s / (r * r)).fold(0.0, f64::max);
        let push = bodies.iter().map(values).map(|[_, r, a]| a / r).fold(0.0, f64::max);
        let expected = 2.0 * 0.25 / (speed.sqrt() + (speed + 4.0 * push * 0.25).sqrt());
        for _ in 0..2 {
            let motions = bodies.iter().map(values).map(|[s, r, a]| Motion::from_speed_squared(s, r).with_acceleration(a));
            prop_assert_eq!(QUARTER.limit(motions.clone()), Ok(expected));
            prop_assert_eq!(QUARTER.limit(motions.filter(|_| true)), Ok(expected));
            bodies.reverse();
        }
    }
}
