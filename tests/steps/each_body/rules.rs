//! Each documented rule, in a world that is small enough to work out by hand.

use approx::assert_abs_diff_eq;
use steadystep::{BodySteps, Motion, Movement};

use super::{begun, needing, next, one_second, outline, rest_of};
use crate::common::*;

#[test]
fn steps_come_in_order_of_their_end_and_then_by_index() {
    let steps = rest_of(&mut begun(one_second(), 3), &[0.0, 4.0, 2.0].map(needing));
    assert_eq!(steps[0].dt_f32(), 0.25);
    let expected = [
        (1, 0.25, ms(250)),
        (1, 0.25, ms(500)),
        (2, 0.5, ms(500)),
        (1, 0.25, ms(750)),
        (0, 1.0, secs(1)),
        (1, 0.25, secs(1)),
        (2, 0.5, secs(1)),
    ];
    assert_eq!(outline(steps), expected);
}

#[test]
fn steps_that_end_in_the_same_nanosecond_end_together() {
    let bodies = [needing(2.0), needing(2.0 + 1e-9)];
    let mut steps = begun(one_second(), 2);
    assert_eq!([next(&mut steps, &bodies).body(), next(&mut steps, &bodies).body()], [0, 1]);

    let bodies = [bodies[1], bodies[0]];
    steps.begin(one_second(), 2);
    assert_eq!([next(&mut steps, &bodies).body(), next(&mut steps, &bodies).body()], [0, 1]);
    assert_eq!(steps.lag(0), 0.0);
}

#[test]
fn lag_is_how_far_a_body_is_behind_the_present_step() {
    let bodies = [0.0, 4.0, 2.0].map(needing);
    let mut steps = begun(one_second(), 3);
    let mut lags = vec![[0, 1, 2].map(|index| steps.lag(index))];
    while steps.next_for(|index| bodies[index]).unwrap().is_some() {
        lags.push([0, 1, 2].map(|index| steps.lag(index)));
    }
    let expected = [
        [0.0, 0.0, 0.0],
        [0.25, 0.0, 0.25],
        [0.5, 0.0, 0.5],
        [0.5, 0.0, 0.0],
        [0.75, 0.0, 0.25],
        [0.0, 0.25, 0.5],
        [0.0, 0.0, 0.5],
        [0.0, 0.0, 0.0],
    ];
    assert_eq!(lags, expected);
}

#[test]
fn an_interrupted_body_steps_at_that_moment_and_goes_on_at_its_new_speed() {
    let mut steps = begun(one_second(), 2);
    next(&mut steps, &[0.0, 2.0].map(needing));
    assert_eq!([steps.interrupt(0), steps.lag(0), steps.interrupt(0)], [0.5, 0.0, 0.0]);
    let expected = [(0, 0.0, ms(500)), (0, 0.25, ms(750)), (0, 0.25, secs(1)), (1, 0.5, secs(1))];
    assert_eq!(outline(rest_of(&mut steps, &[4.0, 0.0].map(needing))), expected);
}

#[test]
fn an_interruption_replaces_a_step_that_would_end_at_the_same_moment() {
    let bodies = [needing(2.0); 3];
    let mut steps = begun(one_second(), 3);
    for end in [ms(500), secs(1)] {
        next(&mut steps, &bodies);
        assert_eq!(steps.interrupt(2), 0.5);
        let others = [next(&mut steps, &bodies), next(&mut steps, &bodies)];
        assert_eq!(outline(others), [(1, 0.5, end), (2, 0.0, end)]);
    }
    assert_eq!(rest_of(&mut steps, &bodies), []);
}

#[test]
fn interrupting_a_body_with_no_lag_does_nothing() {
    let bodies = [needing(2.0); 2];
    let (mut steps, mut taken) = (begun(one_second(), 2), Vec::new());
    assert_eq!(steps.interrupt(1), 0.0);
    while let Some(step) = steps.next_for(|index| bodies[index]).unwrap() {
        for index in [0, step.body(), 2, usize::MAX] {
            assert_eq!([steps.lag(index), steps.interrupt(index)], [0.0; 2]);
        }
        taken.push(step);
    }
    assert_eq!(steps.interrupt(1), 0.0);
    taken.extend(rest_of(&mut steps, &bodies));
    assert_eq!(taken, rest_of(&mut begun(one_second(), 2), &bodies));
}

#[test]
fn bodies_are_read_when_time_moves_on_and_only_if_they_moved() {
    let bodies = [2.0, 2.0, 0.0, 0.0].map(needing);
    let (mut steps, mut reads) = (begun(one_second(), 4), Vec::new());
    loop {
        let mut read = Vec::new();
        let step = steps.next_for(|index| {
            read.push(index);
            bodies[index]
        });
        reads.push(read);
        match step.unwrap() {
            Some(step) if step.end() == ms(500) => _ = steps.interrupt(3),
            Some(_) => {}
            None => break,
        }
    }
    let expected: [&[usize]; 8] = [&[0, 1, 2, 3], &[], &[], &[0, 1, 3], &[], &[], &[], &[]];
    assert_eq!(reads, expected);
}

#[test]
fn a_spawned_body_starts_with_a_step_of_no_length() {
    let mut steps = begun(one_second(), 1);
    assert_eq!([steps.spawn(ms(750)), steps.spawn(ms(250))], [1, 2]);
    // Neither new body is read, or lags, before its start.
    assert_eq!(outline([next(&mut steps, &[needing(0.0)])]), [(2, 0.0, ms(250))]);
    assert_eq!([steps.lag(0), steps.lag(1), steps.interrupt(1)], [0.25, 0.0, 0.0]);
    let expected = [
        (1, 0.0, ms(750)),
        (2, 0.5, ms(750)),
        (0, 1.0, secs(1)),
        (1, 0.25, secs(1)),
        (2, 0.25, secs(1)),
    ];
    assert_eq!(outline(rest_of(&mut steps, &[0.0, 0.0, 2.0].map(needing))), expected);
}

#[test]
fn a_spawn_outside_what_is_left_of_the_tick_is_moved_into_it() {
    let tick = fixed(1).build().unwrap().tick_at(7).unwrap();
    let bodies = [2.0, 0.0, 0.0, 0.0, 0.0].map(needing);
    let mut steps = begun(tick, 1);
    steps.spawn(secs(3));
    assert_eq!(outline([next(&mut steps, &bodies)]), [(1, 0.0, secs(7))]);
    next(&mut steps, &bodies);
    steps.spawn(ms(7_100));
    steps.spawn(std::time::Duration::MAX);
    let expected = [
        (2, 0.0, ms(7_500)),
        (0, 0.5, secs(8)),
        (1, 1.0, secs(8)),
        (2, 0.5, secs(8)),
        (3, 0.0, secs(8)),
    ];
    assert_eq!(outline(rest_of(&mut steps, &bodies)), expected);
    steps.spawn(ms(7_900));
    assert_eq!(outline(rest_of(&mut steps, &bodies)), [(4, 0.0, secs(8))]);
}

#[test]
fn a_spawn_at_the_present_moment_or_the_ticks_end_takes_no_sliver_of_time() {
    // At 60 Hz, a tick's ends and its steps' ends are not whole nanoseconds.
    for number in 0..3 {
        let tick = fixed(60).min_steps_per_tick(7).build().unwrap().tick_at(number).unwrap();
        let (mut steps, bodies) = (begun(tick, 1), [needing(0.0); 3]);
        let first = next(&mut steps, &bodies);
        steps.spawn(first.end());
        steps.spawn(tick.end());
        let rest = rest_of(&mut steps, &bodies);
        let lengths =
            |body| rest.iter().filter(move |step| step.body() == body).map(|step| step.dt());
        assert!(lengths(1).eq([0.0].into_iter().chain(lengths(0))));
        assert!(lengths(2).eq([0.0]));
    }
}

#[test]
fn a_world_may_be_empty() {
    let mut steps = BodySteps::default();
    assert_eq!([steps.lag(0), steps.interrupt(0)], [0.0; 2]);
    assert_eq!([steps.spawn(ms(1)), steps.spawn(ms(1))], [0, 1]);
    assert_eq!(rest_of(&mut steps, &[]), []);

    steps.begin(one_second(), 0);
    assert_eq!(rest_of(&mut steps, &[]), []);

    steps.begin(one_second(), 0);
    assert_eq!(steps.spawn(ms(500)), 0);
    let expected = [(0, 0.0, ms(500)), (0, 0.5, secs(1))];
    assert_eq!(outline(rest_of(&mut steps, &[needing(0.0)])), expected);
}

#[test]
fn begin_drops_what_is_left_of_the_last_tick() {
    let bodies = [3.0, 0.0, 5.0, 7.0, 1.0].map(needing);
    let fresh = rest_of(&mut begun(one_second(), 3), &bodies);
    for taken in 0..17 {
        let mut steps = begun(one_second(), 4);
        steps.spawn(ms(900));
        (0..taken).for_each(|_| _ = next(&mut steps, &bodies));
        steps.interrupt(1);
        steps.begin(one_second(), 3);
        assert_eq!(rest_of(&mut steps, &bodies), fresh);
    }
}

#[test]
fn clearance_is_not_used() {
    for clearance in [100.0, f64::INFINITY, f64::NAN] {
        let body = needing(4.0).with_clearance(clearance);
        assert_eq!(rest_of(&mut begun(one_second(), 1), &[body]).len(), 4);
    }
}

#[test]
fn a_distance_reads_no_radius() {
    let tick = tick_of(variable().max_movement(Movement::Distance(2.0)), secs(1));
    assert_eq!(rest_of(&mut begun(tick, 1), &[Motion::from_speed(8.0, f64::NAN)]).len(), 4);
}

#[test]
fn only_the_body_that_moves_too_far_is_too_coarse() {
    let tick = tick_of(variable().min_step(ms(250)), secs(1));
    let steps = rest_of(&mut begun(tick, 3), &[1e12, 4.0, 0.0].map(needing));
    assert_eq!(steps.len(), 9);
    assert!(steps.iter().all(|step| step.too_coarse() == (step.body() == 0)));
}

#[test]
fn taking_a_remainder_under_a_nanosecond_is_not_too_coarse() {
    // The body needs exactly `min_step`, which is two thirds of a nanosecond less than the tick.
    let step = ns(16_666_666);
    let builder = fixed(60).min_step(step).max_movement(Movement::Distance(step.as_secs_f64()));
    let steps = rest_of(&mut begun(tick_of(builder, secs(1)), 1), &[Motion::from_speed(1.0, 1.0)]);
    assert!(steps.len() == 1 && !steps[0].too_coarse());
}

#[test]
fn the_step_after_an_interruption_says_whether_the_lag_was_too_coarse() {
    let tick = tick_of(variable().min_step(ms(500)), secs(1));
    let bodies = [8.0, 0.0].map(needing);
    for (at, too_coarse) in [(ms(125), false), (ms(126), true)] {
        let mut steps = begun(tick, 1);
        steps.spawn(at);
        assert!(!next(&mut steps, &bodies).too_coarse());
        steps.interrupt(0);
        assert_eq!(next(&mut steps, &bodies).too_coarse(), too_coarse);
    }
}

#[test]
fn a_partial_tick_takes_the_whole_ticks_steps_as_far_as_it_goes() {
    let mut stepper = started(unlimited(fixed(1)));
    frame(&mut stepper, ms(1_625));
    let mut steps = begun(stepper.partial_tick().unwrap(), 2);
    steps.spawn(ms(1_500));
    steps.spawn(ms(1_700));
    let expected = [
        (1, 0.25, ms(1_250)),
        (1, 0.25, ms(1_500)),
        (2, 0.0, ms(1_500)),
        (0, 0.625, ms(1_625)),
        (1, 0.125, ms(1_625)),
        (2, 0.125, ms(1_625)),
        (3, 0.0, ms(1_625)),
    ];
    assert_eq!(outline(rest_of(&mut steps, &[0.0, 4.0, 0.0, 0.0].map(needing))), expected);
}

#[test]
fn steps_shorter_than_a_nanosecond_still_add_up() {
    let tick = tick_of(variable().min_steps_per_tick(300), ns(100));
    let bodies = [0.0; 3].map(needing);
    let (mut steps, mut totals, mut present) = (begun(tick, 3), [0.0; 3], tick.start());
    while let Some(step) = steps.next_for(|index| bodies[index]).unwrap() {
        assert!(step.end() >= present && (0..3).all(|index| steps.lag(index) >= 0.0));
        present = step.end();
        totals[step.body()] += step.dt();
        totals[0] += steps.interrupt(0);
    }
    assert_abs_diff_eq!(totals[..], [1e-7; 3], epsilon = 1e-18);
}
