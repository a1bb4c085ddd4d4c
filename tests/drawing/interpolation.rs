use std::f64::consts::PI;

use crate::common::*;
use approx::assert_abs_diff_eq;
use steadystep::{Angle, Interpolate, Interpolated, Rate, impl_interpolate};

#[test]
fn alpha_is_the_fraction_of_a_tick_owed() {
    let mut stepper = started(fixed(100));
    stepper.begin_frame_with(us(12_500));
    assert_eq!((stepper.alpha(), stepper.alpha_f32()), (1.0, 1.0));
    drain(&mut stepper);
    assert_eq!((stepper.alpha(), stepper.alpha_f32()), (0.25, 0.25));
}

#[test]
fn alpha_is_always_one_when_variable() {
    let mut stepper = started(variable());
    assert_eq!((frame(&mut stepper, ms(3)), stepper.alpha(), stepper.alpha_f32()), (1, 1.0, 1.0));
}

#[test]
fn alpha_stays_from_zero_to_just_below_one_once_the_ticks_are_taken() {
    let mut early = started(fixed(60));
    assert_eq!((frame(&mut early, ns(16_666_666)), early.alpha()), (1, 0.0));

    let mut nearly = started(fixed(1));
    frame(&mut nearly, secs(1) - ns(1));
    assert_eq!((nearly.alpha(), nearly.alpha_f32()), (0.999_999_999, 0.999_999_94));

    let mut glacial = started(variable().rate(Rate::ratio(1, u32::MAX).unwrap()));
    frame(&mut glacial, secs(u32::MAX.into()) - ns(1));
    assert_eq!(glacial.alpha(), 0.999_999_999_999_999_9);
}

#[test]
fn the_ends_are_exact() {
    let values = [0.1, -0.0, 1e16, -3.3e-9, f64::MAX, f64::MIN, f64::INFINITY];
    for from in values {
        for to in values {
            assert_eq!(from.interpolate(&to, 0.0).to_bits(), from.to_bits());
            assert_eq!(from.interpolate(&to, 1.0).to_bits(), to.to_bits());
            assert_eq!((from as f32).interpolate(&(to as f32), 1.0), to as f32);
        }
        assert_eq!(from.interpolate(&from, 0.3).to_bits(), from.to_bits());
    }
}

#[test]
fn huge_ends_do_not_overflow() {
    let huge = 2_f64.powi(1_023);
    assert_eq!((-huge).interpolate(&huge, 0.75), huge / 2.0);
    assert_eq!(f32::MIN.interpolate(&f32::MAX, 0.5), 0.0);
}

#[test]
fn arrays_and_tuples_go_item_by_item() {
    let (from, to) = ((1.0_f32, [0.0, 8.0], (2.0,)), (5.0, [4.0, 0.0], (2.0,)));
    assert_eq!(from.interpolate(&to, 0.25), (2.0, [1.0, 6.0], (2.0,)));
}

#[test]
fn a_teleport_draws_nothing_on_the_way() {
    let mut x = Interpolated::new(0.0);
    x.push(1.0);
    assert_eq!((*x.previous(), *x.current(), x.at(0.5)), (0.0, 1.0, 0.5));
    x.teleport(1_000.0);
    assert_eq!(x.at(0.5), 1_000.0);
}

#[test]
fn a_shift_keeps_the_motion_and_extrapolation_continues_it() {
    let mut x = Interpolated::new(798.0);
    x.push(802.0);
    x.shift(|x| *x -= 800.0);
    assert_eq!([x.at(0.0), x.extrapolate(0.0), x.extrapolate(0.25)], [-2.0, 2.0, 3.0]);
}

#[test]
fn an_angle_takes_the_short_way_round() {
    let degrees = |value: f64| Angle::from_radians(value.to_radians());
    let cases = [
        (358.0, 2.0, 0.5, 0.0),
        (2.0, 358.0, 0.25, 1.0),
        (170.0, -170.0, 0.75, -175.0),
        (-170.0, 170.0, 0.75, 175.0),
        (200.0, 220.0, 0.5, 210.0),
        (10.0, 3_630.0, 0.5, 20.0),
        (350.0, 10.0, 1.5, 20.0),
        (0.0, 190.0, 0.5, -85.0),
    ];
    for (from, to, alpha, expected) in cases {
        let (from, to) = (degrees(from), degrees(to));
        assert_abs_diff_eq!(
            from.interpolate(&to, alpha).radians().to_degrees(),
            expected,
            epsilon = 1e-9
        );
        assert_eq!([0.0, 1.0].map(|alpha| from.interpolate(&to, alpha)), [from, to]);
    }
    let half_turn = Angle::from_radians(PI);
    assert_eq!(half_turn.interpolate(&Angle::from_radians(-PI), 0.5), half_turn);
}

#[test]
fn the_macro_interpolates_named_and_numbered_fields() {
    #[derive(Debug, PartialEq)]
    struct Point(f32, f32);
    impl_interpolate!(Point { 0, 1 });

    #[derive(Debug, PartialEq)]
    struct Ship {
        at: Point,
        fuel: f64,
    }
    impl_interpolate!(Ship { at, fuel });

    let (from, to) =
        (Ship { at: Point(0.0, 4.0), fuel: 8.0 }, Ship { at: Point(4.0, 0.0), fuel: 0.0 });
    assert_eq!(from.interpolate(&to, 0.25), Ship { at: Point(1.0, 3.0), fuel: 6.0 });
}

#[test]
fn the_macro_takes_other_fields_from_the_newer_state() {
    #[derive(Clone, Debug, PartialEq)]
    struct Sprite {
        x: f64,
        pose: String,
    }
    impl_interpolate!(Sprite { x, .. });

    let (from, to) =
        (Sprite { x: 0.0, pose: "stand".into() }, Sprite { x: 4.0, pose: "run".into() });
    assert_eq!(from.interpolate(&to, 0.25), Sprite { x: 1.0, pose: "run".into() });
    assert_eq!(from.interpolate(&to, 0.0), from);
}

#[test]
fn other_fields_do_not_stutter_when_frames_end_on_ticks() {
    #[derive(Clone)]
    struct Sprite {
        x: f64,
        cell: u32,
    }
    impl_interpolate!(Sprite { x, .. });

    for rate in [30, 60, 144, 7_000] {
        let (mut stepper, mut sprite) =
            (started(fixed(rate)), Interpolated::new(Sprite { x: 0.0, cell: 0 }));
        for frames_before in 0..200 {
            stepper.begin_frame_with_secs(1.0 / f64::from(rate)).unwrap();
            while stepper.next_tick().is_some() {
                sprite.push(Sprite { x: 0.0, cell: sprite.current().cell + 1 });
            }
            assert_eq!(sprite.at(stepper.alpha()).cell, frames_before);
        }
    }
}
