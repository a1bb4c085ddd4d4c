//! Buffs, reloads and cooldown bars.

use std::time::Duration;

use crate::common::displays::Random;
use crate::common::*;
use num_bigint::BigInt;
use num_rational::BigRational;
use proptest::prelude::*;
use steadystep::{Cooldown, Rate, Tick};

fn tick(number: u64) -> Tick {
    started(fixed(60)).tick_at(number).unwrap()
}

fn one_in(seconds: u32) -> Rate {
    Rate::ratio(1, seconds).unwrap()
}

/// The number and time of each shot, with the trigger held through these ticks.
fn held(gun: &mut Cooldown, numbers: std::ops::Range<u64>) -> Vec<(u64, Duration)> {
    let mut shots = Vec::new();
    for tick in numbers.map(tick) {
        shots.extend(std::iter::from_fn(|| gun.fire(tick)).map(|shot| (shot.number(), shot.at())));
    }
    shots
}

#[test]
fn a_swing_whose_speed_doubles_keeps_the_fraction_left() {
    let mut swing = Cooldown::new(one_in(4));
    assert_eq!(held(&mut swing, 0..60), [(0, secs(0))]);
    swing.set_rate(one_in(2), secs(1));
    assert_eq!(held(&mut swing, 60..300), [(1, ms(2_500)), (2, ms(4_500))]);
}

#[test]
fn the_same_rate_changes_nothing() {
    let mut gun = Cooldown::new(hz(7));
    held(&mut gun, 0..30);
    let before = gun;
    for at in [ns(0), ms(500), Duration::MAX] {
        gun.set_rate(Rate::ratio(14, 2).unwrap(), at);
        assert_eq!(gun, before);
    }
}

#[test]
fn a_ready_gun_stays_ready_at_any_new_rate_and_makes_up_nothing() {
    for (rate, next) in [(one_in(100), secs(110)), (hz(2), ms(10_500))] {
        let mut gun = Cooldown::new(hz(1));
        held(&mut gun, 0..1);
        gun.set_rate(rate, secs(10));
        assert_eq!(held(&mut gun, 600..601), [(1, secs(10))]);
        assert_eq!(gun.remaining(ns(0)), next);
    }
}

#[test]
fn a_shot_that_was_due_before_the_change_keeps_its_time() {
    let mut gun = Cooldown::new(hz(50));
    held(&mut gun, 0..1);
    gun.set_rate(hz(100), ms(25));
    assert_eq!(held(&mut gun, 1..2), [(1, ms(20)), (2, ms(30))]);
}

#[test]
fn set_ready_reloads_refunds_and_keeps_the_numbering() {
    let mut gun = Cooldown::new(hz(1));
    assert_eq!(held(&mut gun, 0..61), [(0, secs(0)), (1, secs(1))]);
    gun.set_ready(ms(3_005));
    assert_eq!(held(&mut gun, 61..250), [(2, ms(3_005)), (3, ms(4_005))]);
    gun.set_ready(ms(4_210));
    assert_eq!(held(&mut gun, 250..300), [(4, ms(4_210))]);

    gun.set_ready(secs(9));
    gun.set_rate(hz(4), secs(5));
    assert_eq!(held(&mut gun, 300..370), [(5, secs(6))]);
}

#[test]
fn set_ready_frees_a_gun_that_is_carried_to_a_new_stepper() {
    let mut gun = Cooldown::new(hz(10));
    held(&mut gun, 36_000..36_001);
    gun.set_ready(Duration::ZERO);
    assert_eq!(held(&mut gun, 0..7), [(1, ms(0)), (2, ms(100))]);
}

#[test]
fn a_rate_that_changes_on_every_tick_for_hours_is_exact_across_saves() {
    // The model counts charge: a nanosecond at one round a minute adds 1, and a shot takes this.
    const SHOT: u64 = 60_000_000_000;
    let mut random = Random(20);
    let patterns: [&mut dyn FnMut(u64) -> u64; 2] =
        [&mut |_| random.between(1.0, 9_000.0) as u64, &mut |number| {
            [7, 850, 11][number as usize % 3]
        }];
    for rounds_a_minute_in in patterns {
        let mut stepper = started(fixed(60)).preview(secs(3 * 3_600));
        let (mut gun, mut shots) = (Cooldown::new(hz(1)), 0);
        let (mut rounds, mut missing_charge, mut charged_until) = (60, 0, 0);
        while let Some(tick) = stepper.next_tick() {
            let [start, end] = [tick.start(), tick.end()].map(|time| time.as_nanos() as u64);
            // A shot within a microsecond before this tick is still to be fired, and keeps its
            // time. The rate waits a tick then, so that the model stays in whole numbers.
            if let Some(missing) =
                u64::checked_sub(missing_charge, (start - charged_until) * rounds)
            {
                (rounds, missing_charge, charged_until) =
                    (rounds_a_minute_in(tick.number()), missing, start);
                gun.set_rate(Rate::ratio(rounds as u32, 60).unwrap(), tick.start());
            }
            loop {
                let at = charged_until + (2 * missing_charge + rounds) / (2 * rounds);
                let expected = (at + 1_000 <= end).then_some((shots, ns(at)));
                assert_eq!(gun.fire(tick).map(|shot| (shot.number(), shot.at())), expected);
                if expected.is_none() {
                    break;
                }
                (shots, missing_charge) = (shots + 1, missing_charge + SHOT);
            }
            #[cfg(feature = "serde")]
            if tick.number() % 1_000 == 0 {
                gun = postcard::from_bytes(&postcard::to_allocvec(&gun).unwrap()).unwrap();
            }
        }
        assert!(shots > 50_000);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_wait_is_the_nearest_nanosecond_through_any_rates(
        rates in proptest::collection::vec((5_000..u32::MAX, 5_000..u32::MAX), 2..9),
        first_wait in 0..1_u64 << 50,
    ) {
        let big = |ticks: u64, seconds: u64| BigRational::new(ticks.into(), seconds.into());
        let (mut gun, mut at) = (Cooldown::new(hz(1)), 0);
        gun.set_ready(ns(first_wait));
        let (mut wait, mut old_hz) = (big(first_wait, 1), big(1, 1));
        for (ticks, seconds) in rates {
            let passed = u64::try_from(wait.to_integer() / 3).unwrap_or(1 << 60).min(1 << 60);
            at += passed;
            gun.set_rate(Rate::ratio(ticks, seconds).unwrap(), ns(at));
            let new_hz = big(ticks.into(), seconds.into());
            (wait, old_hz) = ((wait - big(passed, 1)) * old_hz / &new_hz, new_hz);
            prop_assert_eq!(BigInt::from(gun.remaining(ns(at)).as_nanos()), wait.round().to_integer());
        }
    }
}

#[test]
fn a_bar_from_game_time_stays_from_0_to_100_percent() {
    let rate = Rate::ratio(850, 60).unwrap();
    for fps in [20, 60, 144, 1_000] {
        let (mut stepper, mut gun, mut fullest) = (started(fixed(60)), Cooldown::new(rate), 0.0);
        for _ in 0..10 * fps {
            stepper.begin_frame_with(secs(1) / fps);
            while let Some(tick) = stepper.next_tick() {
                gun.fire(tick);
            }
            let bar = gun.remaining(stepper.game_time()).div_duration_f64(rate.period());
            fullest = bar.max(fullest);
        }
        // At 60 fps the first look after a shot can be two ticks later, which is half the period.
        assert!((0.5..=1.0).contains(&fullest), "{fullest} at {fps} fps");
    }
}

#[test]
fn a_rate_set_at_the_ticks_start_after_a_shot_counts_from_that_shot() {
    for rates in [&[70][..], &[700, 1, 70]] {
        let mut gun = Cooldown::new(hz(7));
        let (_, kill) = held(&mut gun, 0..9)[1];
        rates.iter().for_each(|&rate| gun.set_rate(hz(rate), tick(8).start()));
        assert_eq!((kill, held(&mut gun, 9..10)), (ns(142_857_143), vec![(2, ns(157_142_857))]));
    }
}
