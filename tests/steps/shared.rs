use crate::common::*;
use approx::assert_relative_eq;
use steadystep::{Body, Error, Motion, Movement, Step, Tick};

fn cut(tick: Tick, limit: f64) -> Vec<Step> {
    let mut steps = tick.steps();
    std::iter::from_fn(|| steps.next_within(limit).unwrap()).collect()
}

fn lengths(tick: Tick, limit: f64) -> Vec<f64> {
    cut(tick, limit).into_iter().map(Step::dt).collect()
}

fn second() -> Tick {
    tick_of(variable(), secs(1))
}

fn moving(speed: f64, radius: f64) -> Motion {
    Motion::from_speed_squared(speed * speed, radius)
}

#[test]
fn steps_are_as_long_as_allowed_and_the_last_takes_the_rest() {
    let steps = lengths(second(), 0.3);
    assert_eq!((steps.len(), &steps[..3]), (4, &[0.3; 3][..]));
    assert_relative_eq!(steps[3], 0.1);
    assert_eq!(cut(second(), 0.3)[0].dt_f32(), 0.3);
}

#[test]
fn even_steps_share_the_tick() {
    let tick = tick_of(variable().even_steps(true), secs(1));
    assert_eq!(lengths(tick, 0.3), [0.25; 4]);
    assert_eq!(lengths(tick, 0.25), [0.25; 4]);
    assert_eq!(lengths(tick, (1.0 - 1e-9) / 4.0)[0], 0.25);
    assert_eq!(lengths(tick, 0.1).len(), 10);
    assert_eq!(lengths(tick, f64::INFINITY), [1.0]);
}

#[test]
fn a_remainder_under_a_nanosecond_joins_the_step_before() {
    assert_eq!(lengths(second(), 0.1).len(), 10);
    assert_eq!(lengths(second(), 1.0 - 0.9e-9), [1.0]);
    assert_eq!(lengths(second(), 1.0 - 1.1e-9).len(), 2);
    assert!(!cut(second(), 1.0 - 0.9e-9)[0].too_coarse());
}

#[test]
fn rounding_over_a_long_tick_adds_no_step() {
    for (seconds, limit, count) in
        [(3_600, 0.1, 36_000), (36_000, 0.3, 120_000), (7_000, 0.07, 100_000)]
    {
        let steps = lengths(tick_of(variable(), secs(seconds)), limit);
        assert_eq!(steps.len(), count);
        assert_relative_eq!(steps[count - 1], limit, epsilon = 1e-11);
    }
}

#[test]
fn the_limit_comes_from_the_greatest_speed_for_its_radius() {
    let bodies = [moving(10.0, 5.0), moving(2.0, 0.25), moving(0.0, 0.001)];
    assert_eq!(Movement::Radii(0.5).limit(bodies), Ok(0.0625));
    assert_eq!(second().steps().next_for(bodies).unwrap().unwrap().dt(), 0.031_25);
}

#[test]
fn the_limit_at_rest_is_infinite() {
    for bodies in [
        &[][..],
        &[moving(0.0, 1.0)],
        &[Motion::from_speed_squared(-0.0, 1.0).with_acceleration(-0.0)],
    ] {
        assert_eq!(Movement::default().limit(bodies), Ok(f64::INFINITY));
    }
}

#[test]
fn the_greatest_speed_and_acceleration_may_belong_to_different_bodies() {
    let bodies = [moving(6.0, 2.0).with_acceleration(1.0), moving(0.0, 0.5).with_acceleration(4.0)];
    // R = 3, A = 8 and f = 0.5, so the limit is 1 / (3 + sqrt(9 + 16)).
    assert_eq!(Movement::Radii(0.5).limit(bodies), Ok(0.125));
}

#[test]
fn a_body_falling_from_rest_keeps_the_bound() {
    let (mut steps, mut speed, mut longest) = (second().steps(), 0.0, 0.0_f64);
    while let Some(step) = steps.next_for([moving(speed, 0.03).with_acceleration(9.81)]).unwrap() {
        speed += 9.81 * step.dt();
        longest = longest.max(speed * step.dt());
    }
    assert_relative_eq!(longest, 0.0075, max_relative = 1e-12);
    assert_relative_eq!(speed, 9.81, max_relative = 1e-12);
}

struct Sizeless;

impl Body for Sizeless {
    fn speed_squared(&self) -> f64 {
        64.0
    }
    fn radius(&self) -> f64 {
        panic!("the radius was read")
    }
}

#[test]
fn a_distance_reads_no_radius() {
    let tick = tick_of(variable().max_movement(Movement::Distance(2.0)), secs(1));
    assert_eq!(tick.steps().next_for([Sizeless]).unwrap().unwrap().dt(), 0.25);
}

#[test]
fn bodies_are_not_read_when_no_time_is_left() {
    let mut steps = second().steps();
    steps.next_within(1.0).unwrap();
    assert_eq!(steps.next_for([Sizeless]), Ok(None));
    assert_eq!(steps.next_within(f64::NAN), Ok(None));
}

#[test]
fn bodies_are_read_afresh_and_each_cut_is_independent() {
    let tick = second();
    let (mut fast, mut slow) = (tick.steps(), tick.steps());
    let dts =
        [1.0, 2.0, 0.5].map(|speed| fast.next_for([moving(speed, 1.0)]).unwrap().unwrap().dt());
    assert_eq!(dts, [0.25, 0.125, 0.5]);
    assert_eq!(slow.next_for([moving(0.0, 1.0)]).unwrap().unwrap().dt(), 1.0);
}

#[test]
fn references_and_boxes_are_bodies() {
    let mut body = moving(6.0, 2.0).with_acceleration(16.0);
    let half = Movement::Radii(0.5);
    assert_eq!(half.limit([&body]), Ok(0.125));
    assert_eq!(half.limit([&mut body]), Ok(0.125));
    assert_eq!(half.limit([Box::new(body) as Box<dyn Body>]), Ok(0.125));
}

#[test]
fn max_step_applies_even_at_rest() {
    assert_eq!(lengths(tick_of(variable(), ms(2_500)), f64::INFINITY), [1.0, 1.0, 0.5]);
    assert_eq!(lengths(tick_of(variable().max_step(None), ms(2_500)), f64::INFINITY), [2.5]);
}

#[test]
fn a_step_that_min_step_lengthens_says_so() {
    let tick = tick_of(variable().min_step(ms(375)), secs(1));
    let coarse = |limit| {
        cut(tick, limit).into_iter().map(|step| (step.dt(), step.too_coarse())).collect::<Vec<_>>()
    };
    assert_eq!(coarse(0.25), [(0.375, true), (0.375, true), (0.25, false)]);
    assert_eq!(coarse(0.375), [(0.375, false), (0.375, false), (0.25, false)]);
}

#[test]
fn the_no_progress_guard_fires_under_a_sixteen_millionth_of_the_tick() {
    let mut steps = tick_of(variable().min_step(None), secs(4)).steps();
    let least = 4.0 * 0.5_f64.powi(24);
    for limit in [0.0, 1e-300, least * 0.999_999] {
        assert!(matches!(steps.next_within(limit), Err(Error::NoProgress { tick: 4.0, .. })));
    }
    assert!(matches!(
        steps.next_for([moving(2e6, 1.0)]),
        Err(Error::NoProgress { index: Some(0), .. })
    ));
    assert_eq!(steps.next_within(least).unwrap().unwrap().dt(), least);
}

#[test]
fn next_within_gives_the_step_that_was_asked_for() {
    for limit in [2e-6, 2e-9] {
        let mut steps = tick_of(fixed(60), secs(1)).steps();
        let step = steps.next_within(limit).unwrap().unwrap();
        assert_eq!((step.dt(), step.too_coarse()), (limit, false));
    }
}

#[test]
fn a_body_gets_steps_down_to_100_ns_and_a_faster_one_is_an_error_at_once() {
    let mut steps = tick_of(fixed(60), secs(1)).steps();
    let fast = [moving(2.6e6, 1.0), moving(1e9, 1.0), moving(0.0, 1.0).with_acceleration(1e15)];
    for body in fast {
        let mut bodies = vec![moving(3.0, 1.0).with_acceleration(1.0); 10_000];
        bodies[7_000] = body;
        assert!(matches!(steps.next_for(&bodies), Err(Error::TooFast { index: 7_000, .. })));
        bodies[6_000] = body.with_clearance(1e-9);
        bodies[7_000] = bodies[0];
        assert!(matches!(steps.next_for(&bodies), Err(Error::TooFast { index: 6_000, .. })));
    }
    let error = steps.next_for_columns([&[1.0, 1e9, 2.0]], &[1.0; 3]).unwrap_err().to_string();
    assert!(error.starts_with("body 1 needs steps of 2.5e-10 s; it must need at least 100 ns"));
    assert_relative_eq!(steps.next_for([moving(2.5e6, 1.0)]).unwrap().unwrap().dt(), 1e-7);
}

#[test]
fn no_rifle_bullet_passes_a_thin_wall_on_the_default_settings() {
    let (speed, radius) = (940.0, 0.002_8);
    for wall in (0..1_000).map(|shot| 0.1 + f64::from(shot) * 0.000_1) {
        let (mut steps, mut x) = (tick_of(fixed(60), secs(1)).steps(), 0.0);
        while x <= wall - radius {
            x += speed * steps.next_for([moving(speed, radius)]).unwrap().unwrap().dt();
        }
        assert!(x < wall + 0.002 + radius);
    }
}

#[test]
fn a_broken_body_is_named_wherever_it_stands() {
    let good = moving(3.0, 1.0).with_acceleration(2.0);
    let mut broken = Vec::new();
    for value in [f64::NAN, -f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -1.0, -5e-324] {
        broken.push((Motion::from_speed_squared(value, 1.0), "speed_squared", value));
        broken.push((moving(1.0, 1.0).with_acceleration(value), "acceleration", value));
    }
    for value in [f64::NAN, 0.0, -0.0, -1.0, f64::NEG_INFINITY] {
        broken.extend([0.0, 1.0].map(|speed| (moving(speed, value), "radius", value)));
    }
    for (body, name, value) in broken {
        for index in [0, 1, 7, 500, 998, 999] {
            let mut bodies = vec![good; 1_000];
            bodies[index] = body;
            let message = second().steps().next_for(&bodies).unwrap_err().to_string();
            assert!(
                message.starts_with(&format!("{name} of body {index} is {value:?};")),
                "{message}"
            );
        }
    }
}

#[test]
fn an_error_takes_no_time() {
    let mut steps = second().steps();
    steps.next_within(0.25).unwrap();
    assert!(steps.next_for([moving(f64::NAN, 1.0)]).is_err());
    assert!(matches!(steps.next_within(-1.0), Err(Error::StepLimit { value: -1.0, .. })));
    assert!(matches!(steps.next_within(f64::NAN), Err(Error::StepLimit { .. })));
    assert_eq!(steps.next_within(1.0).unwrap().unwrap().dt(), 0.75);
}

#[test]
fn of_a_fast_body_and_an_accelerating_one_the_error_names_the_needier() {
    let fast = Motion::from_speed(0.25 / 50e-9, 1.0);
    for (need, needier) in [(40e-9, 1), (60e-9, 0)] {
        let accelerating = Motion::from_speed(0.0, 1.0).with_acceleration(0.25 / (need * need));
        let step = tick_of(variable(), secs(1)).steps().next_for([fast, accelerating]);
        assert!(matches!(step, Err(Error::TooFast { index, .. }) if index == needier), "{step:?}");
    }
}

#[test]
fn equal_steps_keep_their_bits_under_a_limit_that_is_rounded_to_a_nanosecond() {
    for count in 2..40 {
        let tick = fixed(60).min_steps_per_tick(count).build().unwrap().tick_at(0).unwrap();
        let (mut steps, limit) = (tick.steps(), (secs(1) / (60 * count)).as_secs_f64());
        let lengths = std::iter::from_fn(|| steps.next_within(limit).unwrap()).map(Step::dt);
        assert!(lengths.eq((0..count).map(|_| tick.dt() / f64::from(count))), "{count}");
    }
}
