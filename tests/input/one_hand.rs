//! The same timestamped input gives the same game on any display.

use std::time::Duration;

use super::play;
use crate::common::*;
use proptest::prelude::*;
use proptest::sample::select;
use steadystep::{Cooldown, Tick};

const SHOT_PERIOD: Duration = ms(40);

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    shots: Vec<Duration>,
    walked_secs: f64,
    parts: Vec<Tick>,
}

/// The button fires a gun and walks. `holds` are in real time.
fn outcome(rate: Option<u32>, fps: u32, scale: f64, holds: &[[Duration; 2]]) -> Outcome {
    let mut stepper = started(rate.map_or(variable(), fixed));
    stepper.set_time_scale(scale).unwrap();
    let hand: Vec<_> = holds.iter().flat_map(|&[down, up]| [(down, true), (up, false)]).collect();
    let length = hand[hand.len() - 1].0 + ms(60).div_f64(scale);
    let (mut gun, mut outcome) = (Cooldown::new(hz(25)), Outcome::default());
    play(stepper, (fps, length), &hand, |button, part| {
        if button.held() {
            outcome.shots.extend(std::iter::from_fn(|| gun.fire(part)).map(|shot| shot.at()));
            outcome.walked_secs += part.dt();
        }
        outcome.parts.push(part);
    });
    outcome
}

/// Up to five presses, as the nanoseconds of game time before each and the length of each.
fn presses() -> impl Strategy<Value = Vec<[u64; 2]>> {
    let nanos = || prop_oneof![2_000..150_000_000_u64, (1..9_u64).prop_map(|n| n * 25_000_000)];
    proptest::collection::vec([nanos(), nanos()], 1..6)
}

fn in_real_time(presses: &[[u64; 2]], scale: f64) -> Vec<[Duration; 2]> {
    let mut now = Duration::ZERO;
    let mut after = |nanos| {
        now += ns(nanos).div_f64(scale).max(ns(1));
        now
    };
    presses.iter().map(|press| press.map(&mut after)).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn shots_and_distance_are_the_hands_own_at_any_frame_rate_tick_rate_and_scale(
        presses in presses(),
        rate in proptest::option::weighted(0.8, 20..=240_u32),
        fps in 24..=360_u32,
        scale in select(&[0.1, 0.333_333, 0.5, 1.0, 1.7, 8.0, 10_000.0][..]),
    ) {
        let holds = in_real_time(&presses, scale);
        let (mut shots, mut ready, mut walked) = (Vec::new(), Duration::ZERO, Duration::ZERO);
        for [down, up] in holds.iter().map(|hold| hold.map(|at| at.mul_f64(scale))) {
            walked += up - down;
            ready = ready.max(down);
            while ready + us(1) <= up {
                shots.push(ready);
                ready += SHOT_PERIOD;
            }
        }

        let played = outcome(rate, fps, scale, &holds);
        prop_assert!((played.walked_secs - walked.as_secs_f64()).abs() < 1e-8);
        prop_assert_eq!(played.shots.len(), shots.len());
        prop_assert!(played.shots.iter().zip(shots).all(|(shot, right)| shot.abs_diff(right) < us(1)));
    }

    #[test]
    fn fixed_ticks_are_cut_into_the_same_bits_at_any_frame_rate(
        presses in presses(),
        rate in 20..=240_u32,
        fps in [24..=360_u32, 24..=360],
        scale in select(&[0.1, 0.333_333, 0.5, 1.0, 1.7, 10_000.0][..]),
    ) {
        let holds = in_real_time(&presses, scale);
        let [one, other] = fps.map(|fps| outcome(Some(rate), fps, scale, &holds));
        prop_assert_eq!(one, other);
    }
}
