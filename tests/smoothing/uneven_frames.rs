//! Smoothing where the frames themselves are uneven: changes of rate, gaps, bursts and scatter.

use std::time::Duration;

use crate::common::displays::{Fault, Random, measure, vsync};
use crate::common::*;
use approx::assert_abs_diff_eq;
use proptest::prelude::*;
use steadystep::Smoother;

const SETTLED: usize = 240;

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The game deltas of a smoothed stepper, in milliseconds.
fn smoothed(frames: &[(Duration, f64)]) -> Vec<f64> {
    let mut stepper = started(unlimited(variable()).smoothing(true));
    let frame = |&(delta, _): &(Duration, f64)| {
        let game_delta = stepper.begin_frame_with(delta).game_delta();
        drain(&mut stepper);
        millis(game_delta)
    };
    frames.iter().map(frame).collect()
}

fn rms(errors: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = errors.len() as f64;
    (errors.map(|error| error * error).sum::<f64>() / count).sqrt()
}

/// The RMS gap between each smoothed delta and the time that its frame was shown, from `first` on.
fn error(frames: &[(Duration, f64)], first: usize) -> f64 {
    rms(smoothed(frames).iter().zip(frames).map(|(game, frame)| game - frame.1).skip(first))
}

/// How far each delta is from the time that the next frame was shown: smoothed over unsmoothed.
fn score(frames: &[(Duration, f64)]) -> f64 {
    let error = |deltas: Vec<f64>| {
        rms(deltas.iter().zip(&frames[1..]).map(|(delta, next)| delta - next.1).skip(SETTLED))
    };
    error(smoothed(frames)) / error(frames.iter().map(|frame| millis(frame.0)).collect())
}

/// Periods that scatter by up to `part` of their mean.
fn scattered(hz: f64, part: f64, frames: usize, seed: u64) -> impl Iterator<Item = f64> {
    let mut random = Random(seed);
    vsync(hz, frames).map(move |period| period * random.between(1.0 - part, 1.0 + part))
}

#[test]
fn leaving_half_rate_gives_the_new_frames_as_they_come() {
    for before in [0, 300] {
        let mut stepper = started(fixed(60).smoothing(true));
        frames(&mut stepper, before, FRAME);
        frames(&mut stepper, 600, secs(1) / 30);
        for _ in 0..100 {
            assert!(stepper.begin_frame_with(FRAME).game_delta().abs_diff(FRAME) < us(1));
            assert_eq!(drain(&mut stepper), 1);
        }
    }
}

#[test]
fn no_rise_in_frame_rate_brings_a_dip() {
    let rises =
        [(30.0, 60.0), (20.0, 60.0), (72.0, 144.0), (60.0, 75.0), (30.0, 240.0), (4.0, 360.0)];
    let faults = [Fault::None, Fault::WholeMillis, Fault::Noise(1.0), Fault::Drops(0.05, 0.2)];
    for ((slow, fast), fault) in rises.into_iter().flat_map(|rise| faults.map(|f| (rise, f))) {
        for (before, stretch) in [(0, 2), (0, 300), (100, 1), (100, 10), (100, 100)] {
            for scatter in [0.0, 0.3] {
                let periods = vsync(fast, before).chain(scattered(slow, scatter, stretch, 1));
                let frames = measure(periods.chain(vsync(fast, 60)), fault, 2);
                let mut stepper = started(fixed(60).smoothing(true));
                for (index, &(delta, _)) in frames.iter().enumerate() {
                    let game_ms = millis(stepper.begin_frame_with(delta).game_delta());
                    drain(&mut stepper);
                    assert!(
                        index < before + stretch
                            || game_ms > 0.7499 * millis(delta).min(1e3 / fast),
                        "{stretch} frames at {slow} Hz, then {fast} Hz, {fault:?}: {game_ms} ms"
                    );
                }
            }
        }
    }
}

/// The shortest smoothed delta after any rise in rate, as a fraction of its frame. Each stretch is a
/// rate and a count of frames. The least of a `Smoother`'s and a stepper's is returned.
fn deepest_dip(stretches: &[(f64, usize)], fault: Fault) -> f64 {
    let periods = stretches.iter().flat_map(|&(hz, count)| vsync(hz, count));
    let mut frames = measure(periods, fault, 17).into_iter();
    let (mut smoother, mut stepper) = (Smoother::new(), started(fixed(60).smoothing(true)));
    let (mut deepest, mut last_hz) = (f64::INFINITY, f64::INFINITY);
    for &(hz, count) in stretches {
        for (delta, shown) in frames.by_ref().take(count) {
            let smoothed = smoother.smooth(delta).min(stepper.begin_frame_with(delta).game_delta());
            drain(&mut stepper);
            if hz > last_hz {
                deepest = deepest.min(millis(smoothed) / millis(delta).min(shown));
            }
        }
        last_hz = hz;
    }
    deepest
}

#[test]
fn a_rise_to_a_third_rate_brings_no_dip() {
    assert!(deepest_dip(&[(240.0, 600), (60.0, 300), (144.0, 300)], Fault::None) >= 0.75);
    let rates = [30.0, 60.0, 90.0, 120.0, 144.0, 240.0, 360.0];
    for (first, slow) in rates.into_iter().flat_map(|first| rates.map(|slow| (first, slow))) {
        for last in rates.into_iter().filter(|&last| last > slow) {
            for fault in [Fault::None, Fault::WholeMillis, Fault::Noise(0.1)] {
                for count in [1, 5, 100] {
                    let stretches = [(first, 300), (slow, count), (last, 30)];
                    let dip = deepest_dip(&stretches, fault);
                    assert!(dip > 0.7499, "{stretches:?}, {fault:?}: {dip}");
                }
            }
        }
    }
}

#[test]
fn a_small_change_of_rate_is_followed_through_noise() {
    for (from, to) in [(60.0, 62.0), (62.0, 60.0), (144.0, 165.0), (75.0, 60.0)] {
        let frames = measure(vsync(from, 1_000).chain(vsync(to, 1_000)), Fault::Noise(0.25), 3);
        assert!(error(&frames, 1_000 + SETTLED) < 0.01, "{from} to {to}");
    }
}

#[test]
fn a_steady_display_comes_out_more_even_the_longer_it_lasts() {
    let frames = measure(vsync(60.0, 5_000), Fault::Noise(2.0), 4);
    let errors = [(50, 100), (200, 400), (3_000, 5_000)].map(|(a, b)| error(&frames[..b], a));
    assert!(errors[0] < 0.1 && errors[1] < 0.03 && errors[2] < 0.003, "{errors:?}");
}

#[test]
fn several_missed_refreshes_in_a_row_are_paid_at_once_and_without_their_noise() {
    for missed in [1.0, 2.0, 3.0] {
        let period = |index| if index % 50 == 49 { 10.0 + 10.0 * missed } else { 10.0 };
        assert!(error(&measure((0..1_500).map(period), Fault::Noise(0.4), 5), SETTLED) < 0.01);
    }
}

#[test]
fn a_stretch_at_half_rate_is_as_even_as_the_rest() {
    let periods = vsync(60.0, 600).chain(vsync(30.0, 200)).chain(vsync(60.0, 200));
    assert!(error(&measure(periods, Fault::Noise(0.5), 6), SETTLED) < 0.01);
}

#[test]
fn missed_refreshes_are_counted_on_a_whole_millisecond_clock() {
    for hz in [60.0, 59.94, 144.0] {
        let periods = measure(vsync(hz, 4_000), Fault::Drops(0.01, 0.0), 7);
        let frames = measure(periods.iter().map(|frame| frame.1), Fault::WholeMillis, 0);
        assert!(error(&frames, SETTLED) < 0.01, "{hz} Hz");
    }
}

#[test]
fn a_noisy_game_has_a_late_frame_spread_over_the_next_ones() {
    for (noise, late) in [(0.5, 7.5), (2.0, 10.0)] {
        let periods = vsync(100.0, 600).chain([10.0 + late]).chain(vsync(100.0, 1_000));
        let deltas = smoothed(&measure(periods, Fault::Noise(noise), 8));
        let longest = deltas[SETTLED..].iter().copied().fold(0.0, f64::max);
        assert!(longest < 10.5 + 2.0 * noise, "{longest}");
        assert_abs_diff_eq!(deltas.iter().sum::<f64>(), 16_010.0 + late, epsilon = 0.5 + noise);
    }
}

#[test]
fn a_long_hitch_in_a_noisy_game_is_passed_on_but_for_a_frame() {
    let periods = vsync(100.0, 600).chain([500.0]).chain(vsync(100.0, 100));
    let deltas = smoothed(&measure(periods, Fault::Noise(2.0), 9));
    assert_abs_diff_eq!(deltas[600], 490.0, epsilon = 4.0);
    assert!(deltas[601..].iter().all(|delta| (9.9..14.0).contains(delta)));
}

#[test]
fn a_stall_is_passed_on_and_leaves_no_trace() {
    let frames = measure(vsync(60.0, 600), Fault::Noise(2.0), 10);
    for (stall, at) in [(secs(4), 0), (secs(60), 300)] {
        let mut stalled = frames.clone();
        stalled.insert(at, (stall, 0.0));
        let mut deltas = smoothed(&stalled);
        assert_eq!((deltas.remove(at), deltas), (millis(stall), smoothed(&frames)));
    }
}

#[test]
fn frames_that_scatter_at_random_give_their_mean() {
    for (hz, part) in [(90.0, 0.1), (75.0, 0.5), (30.0, 0.02)] {
        // Knowing the mean would score 0.707.
        let score = score(&measure(scattered(hz, part, 3_000, 11), Fault::None, 0));
        println!("{hz} Hz, scattered by {part}: {score:.3}");
        assert!(score < 0.8);
    }
}

#[test]
fn a_rate_that_wanders_is_followed_at_any_speed() {
    for (frames_a_radian, noise, most) in [(8.0, 1.5, 0.6), (200.0, 1.5, 0.15), (50.0, 0.0, 1.001)]
    {
        let periods = (0..3_000).map(|n| 10.0 + (f64::from(n) / frames_a_radian).sin());
        let score = score(&measure(periods, Fault::Noise(noise), 12));
        assert!(score < most, "{frames_a_radian}: {score}");
    }
}

#[test]
fn frames_submitted_in_bursts_come_out_even() {
    // Frame generation submits two frames together, and the display shows them evenly.
    for (burst, most) in [(&[0.5, 19.5][..], 0.1), (&[19.5, 0.5], 0.1), (&[7.0, 7.0, 16.0], 0.05)] {
        let periods = burst.iter().copied().cycle().take(1_500);
        let frames: Vec<_> =
            measure(periods, Fault::Noise(0.1), 13).iter().map(|frame| (frame.0, 10.0)).collect();
        assert!(error(&frames, SETTLED) < most, "{burst:?}: {}", error(&frames, SETTLED));
    }
}

#[test]
fn slow_frames_hold_little_enough_for_fast_ones_to_settle() {
    let mut stepper = started(unlimited(fixed(2)).smoothing(true));
    let mut farthest = 0.0_f64;
    for (delta, _) in measure(scattered(2.0, 0.3, 300, 14), Fault::None, 0) {
        frame(&mut stepper, delta);
        farthest = farthest.max(stepper.held_back().abs());
    }
    assert!((0.016..0.034).contains(&farthest));
    frames(&mut stepper, 16, FRAME);
    assert!(stepper.held_back().abs() <= FRAME.as_secs_f64());
}

#[test]
fn a_matching_display_gets_one_tick_a_frame_whatever_its_noise() {
    let (mut odd, mut odd_without_lock) = (0, 0);
    for seed in 0..40 {
        let (mut stepper, mut plain) = (started(fixed(60).smoothing(true)), started(fixed(60)));
        let mut smoother = Smoother::default();
        let frames = measure(vsync(60.0, SETTLED + 1_000), Fault::Noise(2.0), seed);
        for (index, (delta, _)) in frames.into_iter().enumerate() {
            let ticks = [frame(&mut stepper, delta), frame(&mut plain, smoother.smooth(delta))];
            odd += u32::from(index >= SETTLED && ticks[0] != 1);
            odd_without_lock += u32::from(index >= SETTLED && ticks[1] != 1);
        }
    }
    println!("odd frames in 40,000: {odd}, and {odd_without_lock} without the tick lock");
    assert_eq!(odd, 0);
}

#[test]
fn switching_off_and_on_between_frames_loses_no_time() {
    let mut stepper = started(fixed(60).smoothing(true));
    let mut fed = Duration::ZERO;
    for (delta, _) in measure(vsync(70.0, 300), Fault::Noise(2.0), 15) {
        frame(&mut stepper, delta);
        fed += delta;
    }
    let held = stepper.held_back();
    stepper.set_smoothing(false);
    stepper.set_smoothing(true);
    assert!(held.abs() > 1e-4 && stepper.held_back() == held);
    frames(&mut stepper, 20, ms(14));
    assert!(accounted(&stepper).abs_diff(fed + ms(280)) < us(1));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_sequence_of_rates_brings_a_dip_at_a_rise(
        // Whole multiples of 12 Hz often divide each other, and so pass for missed refreshes.
        stretches in proptest::collection::vec(
            (
                prop_oneof![1.0..500.0, (1..=30).prop_map(|n| f64::from(12 * n))],
                prop_oneof![1..4_usize, 1..600_usize],
            ),
            2..16,
        ),
    ) {
        prop_assert!(deepest_dip(&stretches, Fault::None) > 0.7499);
    }

    #[test]
    fn any_deltas_are_conserved_and_then_forgotten(
        stretches in proptest::collection::vec((0.0..9.7_f64, 1..8_usize), 1..40),
    ) {
        let mut smoother = Smoother::new();
        let (mut fed, mut given) = (Duration::ZERO, Duration::ZERO);
        let wild = stretches.iter().flat_map(|&(digits, count)| {
            std::iter::repeat_n(ns(10_f64.powf(digits) as u64), count)
        });
        for delta in wild.chain([FRAME; 100]) {
            let smoothed = smoother.smooth(delta);
            prop_assert!(smoothed >= (delta / 4).max(ns(1)));
            (fed, given) = (fed + delta, given + smoothed);
            let held = fed.as_secs_f64() - given.as_secs_f64();
            prop_assert!((held - smoother.held_back()).abs() < 1e-10 && held.abs() < 0.034);
        }
        let frames = measure(vsync(60.0, 1_200), Fault::Noise(1.0), 16);
        let errors = frames.iter().map(|&(delta, shown)| millis(smoother.smooth(delta)) - shown);
        prop_assert!(rms(errors.collect::<Vec<_>>().into_iter().skip(1_000)) < 0.05);
    }
}

/// How many frames are animated with a delta that is over 3 ms from the time that they are shown,
/// with smoothing and without, while the refresh flips between two rates about once a second.
fn frames_far_out(rates: [f64; 2], seed: u64) -> [usize; 2] {
    let mut random = Random(seed);
    let runs = rates.into_iter().cycle().take(120);
    let periods = runs.flat_map(|hz| vsync(hz, (hz * random.between(0.7, 1.3)) as usize));
    let frames = measure(periods, Fault::Noise(1.0), seed);
    [smoothed(&frames), frames.iter().map(|frame| millis(frame.0)).collect()].map(|deltas| {
        deltas
            .iter()
            .zip(&frames[1..])
            .filter(|(delta, next)| (*delta - next.1).abs() > 3.0)
            .count()
    })
}

/// This is a case that smoothing loses. Without it, only the frame before each flip is far out.
#[test]
fn a_refresh_that_keeps_flipping_is_followed_within_three_frames_a_flip() {
    for rates in [[60.0, 120.0], [30.0, 60.0], [60.0, 144.0], [60.0, 90.0]] {
        let [smoothed, unsmoothed] = frames_far_out(rates, 1);
        println!("{rates:?} Hz: {smoothed} frames are far out, and {unsmoothed} without smoothing");
        assert!(unsmoothed == 119 && smoothed <= 3 * unsmoothed);
    }
}
