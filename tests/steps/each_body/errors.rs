//! Broken bodies, absurd speeds and counts, and the ends of every range.

use std::time::Duration;

use steadystep::{Error, Motion};

use super::{begun, needing, next, one_second, outline, rest_of};
use crate::common::extremes::{NUMBERS, TIMES, pairs};
use crate::common::*;

#[test]
fn a_broken_body_is_named_by_its_index() {
    let body = needing(1.0);
    let broken = [
        (Motion::from_speed_squared(f64::NAN, 1.0), "speed_squared of body 2 is NaN"),
        (Motion::from_speed(-3.0, 1.0), "speed of body 2 is -3.0"),
        (Motion::from_speed_squared(0.0, 0.0), "radius of body 2 is 0.0"),
        (body.with_acceleration(f64::INFINITY), "acceleration of body 2 is inf"),
        (Motion::from_speed_squared(-1.0, 1e9), "speed_squared of body 2 is -1.0"),
        (Motion::from_speed_squared(0.0, -1.0), "radius of body 2 is -1.0"),
        (body.with_acceleration(-9.0), "acceleration of body 2 is -9.0"),
        (body.with_spin(f64::NAN, 1.0), "spin of body 2 is NaN"),
        (body.with_spin(1.0, -1.0), "reach of body 2 is -1.0"),
    ];
    for (broken, message) in broken {
        let bodies = [body, body, broken, body];
        let error = begun(one_second(), 4).next_for(|index| bodies[index]).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
}

#[test]
fn an_error_half_way_through_a_tick_takes_no_time() {
    let mut bodies = [2.0, 2.0, 0.0].map(needing);
    let mut steps = begun(one_second(), 3);
    (0..2).for_each(|_| _ = next(&mut steps, &bodies));

    bodies[1] = needing(f64::NAN);
    for _ in 0..3 {
        let result = steps.next_for(|index| bodies[index]);
        assert!(matches!(result, Err(Error::Speed { index: 1, .. })));
        assert_eq!([0, 1, 2].map(|index| steps.lag(index)), [0.0, 0.0, 0.5]);
    }

    let expected = [(1, 0.25, ms(750)), (0, 0.5, secs(1)), (1, 0.25, secs(1)), (2, 1.0, secs(1))];
    assert_eq!(outline(rest_of(&mut steps, &[2.0, 4.0, 0.0].map(needing))), expected);
}

#[test]
fn mending_each_body_as_its_error_comes_reads_no_sound_body_twice() {
    let mut speeds: Vec<_> =
        (0..100_000).map(|index| if index % 100 == 99 { f64::NAN } else { 0.0 }).collect();
    let (mut steps, mut reads) = (begun(one_second(), speeds.len()), 0);
    while let Err(Error::Speed { index, .. }) = steps.next_for(|index| {
        reads += 1;
        needing(speeds[index])
    }) {
        speeds[index] = 0.0;
    }
    assert_eq!(reads, 101_000);
}

#[test]
fn with_a_min_step_an_absurd_speed_takes_the_shortest_steps_and_slows_nobody_else() {
    let tick = tick_of(variable().min_step(us(10)), ms(10));
    let steps = rest_of(&mut begun(tick, 2), &[1e150, 1.0].map(needing));
    let count = |body| steps.iter().filter(|step| step.body() == body).count();
    assert_eq!([count(0), count(1)], [1_000, 1]);
}

#[test]
fn an_absurd_speed_is_an_error_that_names_the_body() {
    let (mut steps, bodies) = (begun(one_second(), 2), [1.0, 1e9].map(needing));
    let error = steps.next_for(|index| bodies[index]).unwrap_err();
    assert!(matches!(error, Error::TooFast { index: 1, limit: 1e-9, .. }));
    assert_eq!(rest_of(&mut steps, &[1.0, 2.0].map(needing)).len(), 3);
}

#[test]
fn a_body_is_too_fast_even_for_a_tick_that_it_could_cross_in_one_step() {
    let result = begun(tick_of(variable(), ns(10)), 1).next_for(|_| needing(2e7));
    assert!(matches!(result, Err(Error::TooFast { index: 0, .. })));
}

#[test]
fn a_body_takes_a_second_step_as_soon_as_it_needs_one() {
    // In a tick of half a second, each of these moves exactly as far as it may.
    let at_the_limit = [(2.0, 0.0), (0.0, 4.0), (1.0, 2.0)];
    for (speed, acceleration) in at_the_limit {
        let counts = [0.98, 0.999_999, 1.000_001, 1.02, 1.9].map(|scale| {
            let body = needing(speed * scale).with_acceleration(acceleration * scale);
            rest_of(&mut begun(tick_of(variable(), ms(500)), 1), &[body]).len()
        });
        assert_eq!(counts, [1, 1, 2, 2, 2]);
    }
}

#[test]
fn too_many_bodies_are_refused_until_the_next_tick() {
    for count in [16_777_217, usize::MAX] {
        let mut steps = begun(one_second(), count);
        let error = steps.next_for(|_| needing(0.0)).unwrap_err();
        let message = format!("there are {count} bodies; there must be at most 16,777,216");
        assert!(error.to_string().starts_with(&message), "{error}");

        assert_eq!(steps.spawn(ms(1)), count);
        assert_eq!([steps.lag(0), steps.interrupt(count)], [0.0; 2]);
        assert!(matches!(steps.next_for(|_| needing(0.0)), Err(Error::BodyCount { .. })));

        steps.begin(one_second(), 1);
        assert_eq!(rest_of(&mut steps, &[needing(0.0)]).len(), 1);
    }
}

#[test]
fn extreme_bodies_and_ticks_keep_their_steps_in_order() {
    let builder =
        |length: Duration| unlimited(variable()).max_step(None).min_step((length / 9).max(ns(1)));
    let ticks = TIMES[1..].iter().map(|&length| tick_of(builder(length), length));
    let last_tick = fixed(60).min_step(ms(2)).build().unwrap().tick_at(u64::MAX - 1).unwrap();
    for tick in ticks.chain([last_tick]) {
        for (speed, other) in pairs(&NUMBERS) {
            let bodies = [
                Motion::from_speed_squared(speed, other),
                Motion::from_speed_squared(speed, 1.0).with_acceleration(other),
            ];
            let (mut steps, mut present) = (begun(tick, 2), tick.start());
            TIMES.into_iter().for_each(|at| _ = steps.spawn(at));
            while let Ok(Some(step)) = steps.next_for(|index| bodies[index % 2]) {
                assert!((present..=tick.end()).contains(&step.end()));
                assert!(step.dt() >= 0.0 && steps.interrupt(1) >= 0.0);
                present = step.end();
            }
        }
    }
}
