//! What "Drawing between ticks" says of a wrap, a bullet and a single tick.

use approx::assert_abs_diff_eq;
use steadystep::{History, Interpolated, Motion};

use crate::common::{FRAME, fixed, frame, ms, started};

#[test]
fn a_body_that_wraps_moves_evenly_in_every_frame() {
    let width = 800.0;
    for (rate, fps, speed) in [(20, 144.0, 600.0), (20, 144.0, -600.0), (60, 45.0, 2_500.0)] {
        let mut stepper = fixed(rate).build().unwrap();
        let (mut x, mut past) = (400.0_f64, History::<f64, 4>::new());
        past.insert(stepper.simulated(), x);

        let mut drawn = Vec::new();
        while stepper.simulated() < ms(5_000) {
            stepper.begin_frame_with_secs(1.0 / fps).unwrap();
            while let Some(tick) = stepper.next_tick() {
                x += speed * tick.dt();
                past.insert(tick.end(), x);
                let jump = x.rem_euclid(width) - x;
                past.shift(|x| *x += jump);
                x += jump;
            }
            if stepper.ticks() > 0 {
                drawn.push(past.at(stepper.drawn_time()).unwrap().rem_euclid(width));
            }
        }
        assert!(drawn.windows(2).any(|pair| (pair[1] - pair[0]).abs() > width / 2.0));
        for pair in drawn.windows(2) {
            let moved = (pair[1] - pair[0]).rem_euclid(width);
            assert_abs_diff_eq!(moved, (speed / fps).rem_euclid(width), epsilon = 1e-4);
        }
    }
}

#[test]
fn a_single_tick_is_drawn_at_its_end_and_a_partial_tick_keeps_its_lead() {
    for played in [ms(0), ms(5), ms(16)] {
        let mut stepper = started(fixed(60));
        frame(&mut stepper, played);
        stepper.pause();
        let (mut x, mut past) = (Interpolated::new(0.0), History::<f64, 4>::new());
        past.insert(stepper.simulated(), 0.0);

        for expected in [10.0, 20.0, 30.0] {
            stepper.tick_once();
            for _ in 0..3 {
                stepper.begin_frame_with(FRAME);
                while let Some(tick) = stepper.next_tick() {
                    x.push(x.current() + 10.0);
                    past.insert(tick.end(), *x.current());
                }
                assert_eq!(x.at(stepper.alpha()), expected);
                assert_eq!(past.at(stepper.drawn_time()), Some(expected));
                let ahead = stepper.partial_tick().map_or(0.0, |tick| 600.0 * tick.dt());
                assert_abs_diff_eq!(ahead, 600.0 * played.as_secs_f64(), epsilon = 1e-9);
            }
        }
    }
}

#[test]
fn a_bullet_that_is_drawn_until_the_time_of_its_hit_reaches_the_wall() {
    let (mut x, speed, wall) = (0.0, 3_000.0, 242.0_f64);
    let mut stepper = fixed(60).build().unwrap();
    let (mut past, mut hit) = (History::<f64, 64>::new(), None);
    past.insert(stepper.simulated(), x);

    let mut drawn_after_hit = Vec::new();
    while hit.is_none_or(|hit| stepper.drawn_time() < hit) {
        stepper.begin_frame_with_secs(1.0 / 144.0).unwrap();
        while let Some(tick) = stepper.next_tick() {
            let (mut steps, bullet) = (tick.steps(), Motion::from_speed(speed, 4.0));
            while let (None, Some(step)) = (hit, steps.next_for([bullet]).unwrap()) {
                x = wall.min(x + speed * step.dt());
                past.insert(step.end(), x);
                hit = (x == wall).then_some(step.end());
            }
        }
        drawn_after_hit.extend(hit.and(past.at(stepper.drawn_time())));
    }
    assert!(drawn_after_hit[0] < wall - 30.0, "{drawn_after_hit:?}");
    assert_eq!(drawn_after_hit.last(), Some(&wall));
}
