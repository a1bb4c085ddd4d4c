use std::time::Duration;

use crate::common::displays::{Fault, measure, vsync};
use crate::common::*;
use approx::assert_abs_diff_eq;
use proptest::prelude::*;
use steadystep::{ManualClock, Smoother, Stepper};

const SETTLED: usize = 240;

/// How far each smoothed delta is from the time that its frame was shown, in milliseconds.
fn errors(frames: &[(Duration, f64)]) -> Vec<f64> {
    let mut smoother = Smoother::new();
    frames
        .iter()
        .map(|&(delta, shown)| smoother.smooth(delta).as_secs_f64() * 1e3 - shown)
        .collect()
}

fn rms(errors: &[f64]) -> f64 {
    (errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64).sqrt()
}

fn worst(errors: &[f64]) -> f64 {
    errors.iter().fold(0.0, |worst, error| error.abs().max(worst))
}

#[test]
fn a_noisy_vsync_comes_out_even() {
    for fault in [Fault::Noise(2.0), Fault::WholeMillis, Fault::Drops(0.01, 0.0)] {
        let mut greatest = 0.0_f64;
        for hz in [60.0, 59.94, 144.0] {
            for seed in 0..20 {
                greatest =
                    greatest.max(rms(&errors(&measure(vsync(hz, 4_000), fault, seed))[SETTLED..]));
            }
        }
        println!("{fault:?}: at most {greatest:.4} ms RMS");
        assert!(greatest < 0.05);
    }
}

#[test]
fn other_displays_and_several_faults_at_once_come_out_even() {
    for hz in [30.0, 50.0, 75.0, 90.0, 120.0, 165.0, 240.0, 360.0] {
        for fault in [Fault::Noise(200.0 / hz), Fault::WholeMillis, Fault::Drops(0.1, 50.0 / hz)] {
            let error = rms(&errors(&measure(vsync(hz, 3_000), fault, 1))[SETTLED..]);
            assert!(error < 0.05, "{hz} Hz, {fault:?}: {error}");
        }
    }
}

#[test]
fn a_change_of_monitor_is_followed() {
    for (from, to) in
        [(60.0, 144.0), (144.0, 60.0), (60.0, 30.0), (60.0, 120.0), (60.0, 75.0), (240.0, 30.0)]
    {
        let switch = |fault| errors(&measure(vsync(from, 1_500).chain(vsync(to, 1_500)), fault, 2));
        assert!(worst(&switch(Fault::None)[1_510..]) < 0.01, "{from} to {to}");
        let noisy = switch(Fault::Noise(0.5));
        assert!(
            worst(&noisy[1_510..]) < 1.0 && rms(&noisy[1_500 + SETTLED..]) < 0.02,
            "{from} to {to}"
        );
    }
}

#[test]
fn variable_refresh_is_left_alone() {
    let periods = (0..3_000).map(|n| 12.0 + 4.0 * (f64::from(n) / 30.0).sin());
    assert!(worst(&errors(&measure(periods, Fault::None, 0))[SETTLED..]) < 1e-5);
}

#[test]
fn a_hitch_is_passed_on_whole_and_leaves_no_ripple() {
    for hitch in [29.0, 41.0, 75.0, 258.0, 120_005.0] {
        let periods = vsync(60.0, 600).chain([hitch]).chain(vsync(60.0, 600));
        let errors = errors(&measure(periods, Fault::Noise(0.25), 4));
        assert!(errors[600].abs() <= 0.5 && worst(&errors[601..]) < 0.02, "{hitch} ms");
    }
}

#[test]
fn a_late_timestamp_that_the_next_one_makes_up_is_hidden() {
    for late in [us(2_000), us(9_000)] {
        let mut frames = measure(vsync(60.0, 1_000), Fault::Noise(0.1), 5);
        frames[900].0 += late;
        frames[901].0 -= late;
        assert!(worst(&errors(&frames)[SETTLED..]) < 0.05);
    }
}

#[test]
fn a_slow_start_leaves_no_trace() {
    let erratic: Vec<f64> = (0..40).map(|index| f64::from(200 + index * 37 % 100)).collect();
    for (start, frames_to_forget) in [
        (&[60.0][..], 0),
        (&[250.0], 0),
        (&[1_000.0, 30.0], 0),
        (&[500.0, 1.0, 1.0], 5),
        (&[250.0; 3], 12),
        (&erratic, 12),
    ] {
        let run =
            |fault| errors(&measure(start.iter().copied().chain(vsync(60.0, 1_000)), fault, 6));
        assert!(worst(&run(Fault::None)[start.len() + frames_to_forget..]) < 0.01, "{start:?}");
        assert!(rms(&run(Fault::Noise(1.0))[2 * SETTLED..]) < 0.02, "{start:?}");
    }
}

#[test]
fn time_never_stands_still() {
    let mut smoother = Smoother::new();
    for (delta, _) in measure(vsync(30.0, 600).chain(vsync(240.0, 20)), Fault::None, 0) {
        assert!(smoother.smooth(delta) >= delta / 4);
    }
    assert_abs_diff_eq!(smoother.held_back(), 0.0, epsilon = 1e-5);
    assert_eq!(smoother.smooth(ns(0)), ns(0));
}

#[test]
fn the_end_of_a_slow_stretch_brings_no_leap_and_no_freeze() {
    for slow_hz in [0.5, 4.0, 15.0] {
        let errors =
            errors(&measure(vsync(slow_hz, 50).chain(vsync(60.0, 600)), Fault::Noise(0.5), 11));
        assert!(worst(&errors[50..]) < 34.0 && worst(&errors[70..]) < 1.0, "{slow_hz} Hz");
    }
}

#[test]
fn a_drifting_frame_rate_is_followed_through_its_noise() {
    let frames =
        measure((0..4_000).map(|n| 10.0 + (f64::from(n) / 100.0).sin()), Fault::Noise(1.0), 7);
    assert!(rms(&errors(&frames)[SETTLED..]) < 0.2, "unsmoothed, it is 0.8 ms");
}

#[test]
fn smoothing_hides_no_time() {
    let mut stepper = started(fixed(60).smoothing(true));
    frames(&mut stepper, 60, FRAME);
    frames(&mut stepper, 300, FRAME * 2);
    assert!(accounted(&stepper).abs_diff(secs(11)) <= FRAME);
}

/// Each frame's ticks, and how far the drawn moment moved in milliseconds.
fn play(mut stepper: Stepper<ManualClock>, frames: &[(Duration, f64)]) -> Vec<(u64, f64)> {
    let tick_ms = stepper.rate().unwrap().period().as_secs_f64() * 1e3;
    let frame = |&(delta, _): &(Duration, f64)| {
        let alpha = stepper.alpha();
        let ticks = frame(&mut stepper, delta);
        (ticks, (ticks as f64 + stepper.alpha() - alpha) * tick_ms)
    };
    frames.iter().map(frame).collect()
}

#[test]
fn timestamps_that_are_early_by_turns_give_one_tick_a_frame() {
    let at = |index: u32| secs(index.into()) / 60 - us(500) * (index % 2);
    let frames: Vec<_> = (0..2_000).map(|index| (at(index + 1) - at(index), 0.0)).collect();
    let plain = play(started(fixed(60)), &frames);
    assert!(plain.chunks(2).all(|pair| (pair[0].0, pair[1].0) == (0, 2)));
    assert!(
        play(started(fixed(60).smoothing(true)), &frames)[60..].iter().all(|frame| frame.0 == 1)
    );
}

#[test]
fn perfect_timestamps_still_give_one_tick_in_every_frame() {
    let frames: Vec<_> =
        (0..5_000).map(|index| (secs(index + 1) / 60 - secs(index) / 60, 0.0)).collect();
    assert!(play(started(fixed(60).smoothing(true)), &frames).iter().all(|frame| frame.0 == 1));
}

#[test]
fn ticks_are_as_steady_as_the_display_allows_and_are_drawn_evenly() {
    // 100,000 frames at 59.94 Hz hold 100 more ticks than frames.
    for (display, rate, scale, usual, most_odd) in [
        (60.0, 60, 1.0, 1, 0),
        (59.94, 60, 1.0, 1, 101),
        (60.06, 60, 1.0, 1, 101),
        (60.0, 60, 2.0, 2, 0),
        (60.0, 120, 0.5, 1, 0),
    ] {
        let mut stepper = started(fixed(rate).smoothing(true));
        stepper.set_time_scale(scale).unwrap();
        let played =
            play(stepper, &measure(vsync(display, SETTLED + 100_000), Fault::Noise(2.0), 8));
        let odd = played[SETTLED..].iter().filter(|frame| frame.0 != usual).count();
        println!("{rate} Hz ticks at {scale}x on {display} Hz: {odd} odd frames in 100,000");
        assert!(odd <= most_odd);
        assert!(
            played[SETTLED..].iter().all(|frame| (frame.1 / scale - 1e3 / display).abs() < 0.06)
        );
    }
}

#[test]
fn frames_near_a_tick_long_are_held_to_it_until_an_eighth_of_one_is_owed() {
    for (delta, sign) in [(us(10_100), 1.0), (us(9_900), -1.0)] {
        let mut stepper = started(fixed(100).smoothing(true));
        let game_deltas = [(); 20].map(|()| stepper.begin_frame_with(delta).game_delta());
        assert_eq!((game_deltas[11], game_deltas[13]), (ms(10), delta));
        assert_abs_diff_eq!(
            stepper.held_back(),
            sign * delta.min(ms(10)).as_secs_f64() / 8.0,
            epsilon = 1e-8
        );

        let drawn = play(stepper.clone(), &measure(vsync(70.0, 1_000), Fault::None, 0));
        assert!(
            drawn[10..].iter().all(|frame| (frame.1 - 1e3 / 70.0).abs() < 0.03),
            "released gently"
        );
        frames(&mut stepper, 1_000, ms(14));
        assert_abs_diff_eq!(stepper.held_back(), 0.0, epsilon = 1e-6);
    }
}

#[test]
fn frames_not_near_a_tick_long_are_not_held_to_it() {
    let mut stepper = started(fixed(100).smoothing(true));
    assert_eq!(stepper.begin_frame_with(us(10_200)).game_delta(), us(10_200));
}

#[test]
fn a_pause_or_a_resync_passes_nothing_through_the_smoother() {
    let mut stepper = started(fixed(60).smoothing(true));
    for (delta, _) in measure(vsync(60.0, 500), Fault::Noise(2.0), 9) {
        frame(&mut stepper, delta);
    }
    let before = (stepper.held_back(), accounted(&stepper));
    stepper.resync();
    frame(&mut stepper, ms(15));
    stepper.pause();
    frames(&mut stepper, 10, ms(15));
    assert_eq!((stepper.held_back(), accounted(&stepper)), before);
    assert_ne!(before.0, 0.0);
}

#[test]
fn switching_smoothing_loses_no_time() {
    for last_delta in [ms(14), ms(19)] {
        let mut stepper = started(fixed(60));
        let mut fed = last_delta;
        for (delta, _) in measure(vsync(60.0, 500), Fault::Noise(1.0), 10) {
            stepper.set_smoothing(true);
            frame(&mut stepper, delta);
            fed += delta;
        }
        frame(&mut stepper, last_delta);
        let held = stepper.held_back();
        stepper.set_smoothing(false);
        assert!(held.abs() > 1e-3 && stepper.held_back() == held);
        assert_eq!(stepper.begin_frame_with(ms(0)).game_delta(), ms(0));
        frames(&mut stepper, 20, us(500));
        assert_eq!((stepper.held_back(), accounted(&stepper)), (0.0, fed + ms(10)));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn time_is_conserved_to_within_a_recent_frame(
        stretches in proptest::collection::vec((20.0..300.0_f64, 1..400_usize, 0.0..0.3, 0.0..0.45), 1..6),
        seed in any::<u64>(),
    ) {
        let mut stepper = started(fixed(60).smoothing(true));
        let (mut fed, mut recent) = (Duration::ZERO, Vec::new());
        for (hz, count, drops, noise) in stretches {
            for (delta, _) in measure(vsync(hz, count), Fault::Drops(drops, noise * 1e3 / hz), seed) {
                prop_assert_eq!(stepper.begin_frame_with(delta).real_delta(), delta);
                drain(&mut stepper);
                fed += delta;
                recent.push(delta.as_secs_f64());
                let held = stepper.held_back();
                prop_assert!((accounted(&stepper).as_secs_f64() + held - fed.as_secs_f64()).abs() <= 2e-9);
                prop_assert!(recent.iter().rev().take(16).any(|&frame| held.abs() <= frame));
            }
        }
    }
}
