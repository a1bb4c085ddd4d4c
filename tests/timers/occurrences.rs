use std::time::Duration;

use super::ticks;
use crate::common::*;
use approx::{assert_abs_diff_eq, assert_relative_eq};
use proptest::prelude::*;
use steadystep::{Alarm, Cooldown, Due, Interpolate, Rate, Tick, Timer, damping};

fn per_minute(rounds: u32) -> Rate {
    Rate::ratio(rounds, 60).unwrap()
}

fn hourly_from(at: Duration) -> Timer {
    Timer::every(Rate::ratio(1, 3_600).unwrap()).starting_at(at)
}

fn held(gun: &mut Cooldown, tick: Tick) -> Vec<Due> {
    std::iter::from_fn(|| gun.fire(tick)).collect()
}

#[test]
fn a_round_duration_ends_in_its_own_tick_however_it_is_written() {
    for tenths in (1..=50).chain([319]) {
        let spellings = [
            ms(100) * tenths,
            Duration::from_secs_f32(tenths as f32 / 10.0),
            Duration::from_secs_f64(f64::from(tenths) * 0.1),
            Rate::HZ_30.period() * 3 * tenths,
            Rate::HZ_60.period() * 6 * tenths,
        ];
        for at in spellings {
            let (timer, mut alarm) = (hourly_from(at), Alarm::at(at));
            let fired =
                ticks(60, ms(100) * (tenths + 1)).filter(|&tick| alarm.fire(tick).is_some());
            assert!(fired.map(Tick::number).eq([u64::from(tenths) * 6]), "{at:?}");
            let due =
                ticks(60, ms(100) * (tenths + 1)).filter(|&tick| timer.due(tick).count() == 1);
            assert!(due.map(Tick::number).eq([u64::from(tenths) * 6]), "{timer:?}");
        }
    }
}

#[test]
fn a_whole_microsecond_before_a_tick_is_in_the_tick_before() {
    let tick_of = |at| ticks(100, secs(1)).position(|tick| hourly_from(at).due(tick).count() == 1);
    let alarms_tick = |at| ticks(100, secs(1)).position(|tick| Alarm::at(at).fire(tick).is_some());
    assert_eq!([ms(20) - us(1), ms(20) - ns(999), ms(20)].map(alarms_tick), [1, 2, 2].map(Some));
    assert_eq!(
        [ms(20) - us(1), ms(20) - ns(999), ms(20)].map(tick_of),
        [Some(1), Some(2), Some(2)]
    );
    let fastest = Timer::every(hz(1_000_000));
    assert!(
        ticks(1_000_000, ms(1)).all(|tick| fastest.due(tick).map(Due::number).eq([tick.number()]))
    );
}

#[test]
fn an_occurrence_has_its_number_its_moment_and_its_age() {
    let timer = Timer::every(hz(300)).starting_at(ms(15));
    let seen: Vec<_> = ticks(100, ms(30))
        .flat_map(|tick| timer.due(tick))
        .map(|due| (due.number(), due.at(), due.age()))
        .collect();
    let expected = [
        (0, ms(15), 0.005),
        (1, ns(18_333_333), 0.001_666_667),
        (2, ns(21_666_667), 0.008_333_333),
        (3, ms(25), 0.005),
        (4, ns(28_333_333), 0.001_666_667),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn a_timer_says_how_long_is_left() {
    let often = Timer::every(hz(3)).starting_at(secs(1));
    let moments = [ms(400), secs(1), secs(1) + ns(999), secs(1) + us(1)];
    assert_eq!(
        moments.map(|at| often.remaining(at).unwrap()),
        [ms(600), ns(0), ns(0), ns(333_332_333)]
    );
}

#[test]
fn a_timer_is_exact_after_thirty_days() {
    for (tick_rate, (count, seconds)) in [(60, (850, 60)), (144, (60_000, 1_001)), (7, (1_000, 3))]
    {
        let timer = Timer::every(Rate::ratio(count, seconds).unwrap());
        // A little over thirty days, and a whole number of each period.
        let days = 60 * 1_001 * 44;
        let tick = started(fixed(tick_rate)).tick_at(days * u64::from(tick_rate)).unwrap();
        let due = timer.due(tick).next().unwrap();
        assert_eq!(
            (due.number(), due.at()),
            (days * u64::from(count) / u64::from(seconds), secs(days))
        );
    }
}

#[test]
#[ignore = "takes every tick of thirty days, several times: use --release"]
fn each_occurrence_in_thirty_days_is_in_one_tick() {
    for (tick_rate, fps, rate) in
        [(60, 144, per_minute(850)), (30, 20, hz(144)), (50, 61, Rate::ratio(1, 7).unwrap())]
    {
        let (mut stepper, timer, mut seen) = (started(fixed(tick_rate)), Timer::every(rate), 0);
        for index in 1..=30 * 86_400 * u64::from(fps) {
            stepper.begin_frame_at(secs(index) / fps);
            while let Some(tick) = stepper.next_tick() {
                timer.due(tick).for_each(|due| {
                    assert_eq!(due.number(), std::mem::replace(&mut seen, due.number() + 1))
                });
            }
        }
        let (count, seconds) = rate.as_ratio();
        assert_eq!(seen, (30 * 86_400 * count).div_ceil(seconds));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_occurrence_is_in_exactly_one_tick_whatever_the_ticks(
        (count, seconds) in (1..3_000_u32, 1..9_u32),
        frames in proptest::collection::vec(
            (prop_oneof![0..2_000_u64, 0..40_000_000_u64], proptest::option::weighted(0.05, 10..999_u32)), 1..60),
    ) {
        let (timer, mut stepper) = (Timer::every(Rate::ratio(count, seconds).unwrap()), started(variable()));
        let mut seen = Vec::new();
        for (nanos, rate) in frames {
            stepper.begin_frame_with(ns(nanos));
            seen.extend(std::iter::from_fn(|| stepper.next_tick()).flat_map(|tick| timer.due(tick)).map(Due::number));
            rate.into_iter().for_each(|rate| stepper.set_rate(hz(rate)));
        }
        let all_at_once = started(variable()).preview(stepper.simulated()).next_tick();
        prop_assert!(all_at_once.into_iter().flat_map(|tick| timer.due(tick)).map(Due::number).eq(seen));
    }
}

#[test]
fn a_held_gun_fires_at_exactly_its_rate_and_its_bullets_are_evenly_spaced() {
    for (tick_rate, rounds) in [(60, 600), (60, 850), (60, 3_600), (60, 10_000), (7, 850), (144, 1)]
    {
        let (mut gun, mut flown) = (Cooldown::new(per_minute(rounds)), Vec::new());
        for tick in ticks(tick_rate, secs(60)) {
            for shot in held(&mut gun, tick) {
                assert_eq!(shot.number(), flown.len() as u64);
                flown.push(shot.age() + (secs(60) - tick.end()).as_secs_f64());
            }
        }
        assert_eq!(flown.len(), rounds as usize);
        for pair in flown.windows(2) {
            assert_abs_diff_eq!(pair[0] - pair[1], 60.0 / f64::from(rounds), epsilon = 2e-9);
        }
    }
}

#[test]
fn a_rested_gun_fires_once_at_the_ticks_start_and_tapping_is_no_faster() {
    let (stepper, mut gun) = (started(fixed(100)), Cooldown::new(hz(40)));
    let shots = [0, 1, 2, 500, 502, 504, 506]
        .map(|number| held(&mut gun, stepper.tick_at(number).unwrap()));
    let moments = shots.concat().into_iter().map(|shot| (shot.number(), shot.at().as_millis()));
    assert!(moments.eq([(0, 0), (1, 25), (2, 5_000), (3, 5_025), (4, 5_060)]));
    assert_eq!([5_070, 5_085, 9_000].map(|at| gun.remaining(ms(at))), [ms(15), ms(0), ms(0)]);
}

#[test]
fn a_shot_a_hair_before_a_tick_keeps_the_guns_beat() {
    for (early, second, third) in [(999, ms(10) - ns(999), 1), (1_000, ms(10) - us(1), 2)] {
        let (stepper, mut gun) =
            (started(fixed(100)), Cooldown::new(Rate::from_period(ms(10) - ns(early)).unwrap()));
        let [first_tick, next_tick] =
            [0, 1].map(|number| held(&mut gun, stepper.tick_at(number).unwrap()));
        assert_eq!((first_tick.len(), [first_tick, next_tick].concat()[1].at()), (third, second));
    }
}

#[test]
fn a_damped_camera_takes_one_path_at_any_frame_rate() {
    for fps in [1, 30, 144, 240] {
        let follow = |camera: f64, _| camera.interpolate(&8.0, damping(0.25, 1.0 / f64::from(fps)));
        assert_abs_diff_eq!((0..fps).fold(0.0, follow), 7.5, epsilon = 1e-12);
    }
}

#[test]
fn damping_is_the_exponential_for_steps_of_any_length() {
    for halvings in (-300..60).map(|power| 1.1_f64.powi(power)).chain([1e-300, 1.0, 53.9, 54.0]) {
        let expected = -(-halvings * std::f64::consts::LN_2).exp_m1();
        assert_relative_eq!(
            damping(2.0, 2.0 * halvings),
            expected,
            epsilon = 0.0,
            max_relative = 1e-15
        );
    }
}

#[test]
fn damping_is_defined_for_bad_input() {
    for half_life in [0.0, -0.0, -1.0, f64::NAN] {
        assert_eq!([0.0, 1.0, -1.0, f64::NAN].map(|dt| damping(half_life, dt)), [1.0; 4]);
    }
    assert_eq!(
        [0.0, -1.0, f64::NAN, f64::INFINITY].map(|dt| damping(1.0, dt)),
        [0.0, 0.0, 0.0, 1.0]
    );
    assert_eq!([1.0, f64::INFINITY].map(|dt| damping(f64::INFINITY, dt)), [0.0; 2]);
}
