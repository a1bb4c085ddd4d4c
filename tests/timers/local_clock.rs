use std::time::Duration;

use super::ticks;
use crate::common::displays::Random;
use crate::common::*;
use approx::assert_abs_diff_eq;
use proptest::prelude::*;
use steadystep::{Cooldown, Due, LocalClock, Motion, Rate, Tick, Timer, damping};

fn advanced(clock: &mut LocalClock, tick: Tick, speed: f64) -> Tick {
    clock.advance(tick, speed).unwrap().unwrap()
}

/// The length and the end of each step.
fn steps_of(tick: Tick, speeds: [f64; 2]) -> Vec<(f64, Duration)> {
    let bodies = speeds.map(|speed| Motion::from_speed(speed, 1.0));
    let (mut steps, mut seen) = (tick.steps(), Vec::new());
    while let Some(step) = steps.next_for(bodies).unwrap() {
        seen.push((step.dt(), step.end()));
    }
    seen
}

fn assert_same(local: Tick, game: Tick, speeds: [f64; 2]) {
    assert_eq!((local, local.start(), local.end()), (game, game.start(), game.end()));
    assert_eq!(steps_of(local, speeds), steps_of(game, speeds));
}

#[test]
fn a_clock_is_small_and_starts_at_zero() {
    const CLOCK: LocalClock = LocalClock::new();
    assert_eq!((CLOCK, CLOCK.now()), (LocalClock::default(), ns(0)));
    assert!(size_of::<LocalClock>() <= 32);
}

#[test]
fn at_speed_1_places_on_half_a_nanosecond_round_as_the_games_do() {
    // At these rates, ticks or 256ths of a tick end on exactly half a nanosecond.
    for (rate, least_steps) in [(1_024, 1), (3_072, 2), (21_504, 1), (60, 256), (144, 64)] {
        let mut stepper = started(fixed(rate).min_steps_per_tick(least_steps)).preview(secs(1));
        let mut clock = LocalClock::new();
        while let Some(tick) = stepper.next_tick() {
            assert_same(advanced(&mut clock, tick, 1.0), tick, [0.0; 2]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn at_speed_1_variable_fixed_and_partial_ticks_equal_the_games(
        frames in proptest::collection::vec(
            (0..40_000_000_u64, proptest::option::weighted(0.1, (10..u32::MAX, 0.002..0.1))), 1..40),
        (scale, least_steps, speeds) in (0.1..2.0, 1..4_u32, [0.0..400.0, 0.0..9.0]),
    ) {
        let (mut stepper, mut clock) = (started(variable().min_steps_per_tick(least_steps)), LocalClock::new());
        stepper.set_time_scale(scale).unwrap();
        for (nanos, rate) in frames {
            stepper.begin_frame_with(ns(nanos));
            while let Some(tick) = stepper.next_tick() {
                assert_same(advanced(&mut clock, tick, 1.0), tick, speeds);
            }
            if let Some(tick) = stepper.partial_tick() {
                assert_same(advanced(&mut { clock }, tick, 1.0), tick, speeds);
            }
            prop_assert_eq!(clock.now(), stepper.simulated());
            if let Some((ticks, period)) = rate {
                stepper.set_rate(Rate::ratio(ticks, (f64::from(ticks) * period) as u32 + 1).unwrap());
            }
        }
    }
}

#[test]
fn two_thirds_or_a_third_for_ten_minutes_puts_no_timer_a_tick_out() {
    for (speed, ticks_apart) in [(2.0 / 3.0, 9), (1.0 / 3.0, 18)] {
        let (mut clock, timer) = (LocalClock::new(), Timer::every(hz(10)));
        for tick in ticks(60, secs(600)) {
            let due = timer.due(advanced(&mut clock, tick, speed)).count();
            assert_eq!(due, usize::from(tick.number() % ticks_apart == 0));
        }
        assert_eq!(clock.now(), secs(3_600) / ticks_apart as u32);
    }
}

#[test]
fn a_speed_that_changes_on_every_tick_for_hours_is_exact() {
    let mut random = Random(20);
    // The second pattern is in step with the rounding of 60 Hz ticks, so it would show a clock
    // that added up rounded lengths.
    let patterns: [&mut dyn FnMut(u64) -> u64; 2] =
        [&mut |_| random.between(-300.0, 3_000.0) as u64, &mut |number| {
            [2_500, 1, 700][number as usize % 3]
        }];
    for thousandths_in in patterns {
        let (mut clock, timer) = (LocalClock::new(), Timer::every(Rate::ratio(850, 60).unwrap()));
        let (mut total_thousandths, mut local_ticks, mut occurrences) = (0, 0, 0);
        for tick in ticks(60, secs(3 * 3_600)) {
            let (thousandths, start) = (thousandths_in(tick.number()), clock.now());
            let local = clock.advance(tick, thousandths as f64 / 1e3).unwrap();
            total_thousandths += thousandths;
            // A thousandth of a tick is 50,000/3 ns.
            assert_eq!(clock.now(), ns((total_thousandths * 50_000 + 1) / 3));
            assert_eq!(local.is_none(), thousandths == 0);
            let Some(local) = local else { continue };
            assert_eq!(
                (local.number(), local.start(), local.end()),
                (local_ticks, start, clock.now())
            );
            local_ticks += 1;
            for due in timer.due(local) {
                assert_eq!(due.number(), occurrences);
                occurrences += 1;
            }
        }
        assert_eq!(occurrences, (total_thousandths * 850).div_ceil(3_600_000));
    }
}

#[test]
fn the_slowest_and_fastest_speeds_add_up() {
    for (speed, expected) in [(1e-9, ns(100)), (3.7e-10, ns(37)), (1e4, secs(1_000_000))] {
        let mut clock = LocalClock::new();
        for tick in ticks(60, secs(100)) {
            assert_eq!(advanced(&mut clock, tick, speed).dt(), tick.dt() * speed);
        }
        assert_eq!(clock.now(), expected);
    }
}

#[test]
fn a_stopped_clock_gives_no_tick_and_does_not_change() {
    let (mut clock, tick) = (LocalClock::new(), tick_of(variable(), secs(1)));
    for speed in [0.0, -0.0, 5e-324, 3e-16] {
        assert_eq!((clock.advance(tick, speed), clock), (Ok(None), LocalClock::new()));
    }
    assert_eq!(advanced(&mut clock, tick, 1e-15).number(), 0);
}

#[test]
fn only_the_length_of_a_tick_matters() {
    let (stepper, mut steady, mut moved) =
        (started(fixed(7)), LocalClock::new(), LocalClock::new());
    for (tick, elsewhere) in ticks(7, secs(1)).zip([36_000, 0, 0, 5, 1 << 60, 2, 1]) {
        let expected = advanced(&mut steady, tick, 0.3);
        let local = advanced(&mut moved, stepper.tick_at(elsewhere).unwrap(), 0.3);
        assert_same(local, expected, [100.0, 1.0]);
    }
    assert_eq!((moved, moved.now()), (steady, ms(300)));
}

#[test]
fn a_gun_on_a_local_clock_is_ready_in_the_next_level() {
    let (mut clock, mut gun) = (LocalClock::new(), Cooldown::new(hz(10)));
    let last = ticks(60, secs(600) + FRAME).map(|tick| advanced(&mut clock, tick, 1.0)).last();
    assert_eq!(gun.fire(last.unwrap()).map(Due::at), Some(secs(600)));
    let shot =
        ticks(60, secs(1)).position(|tick| gun.fire(advanced(&mut clock, tick, 1.0)).is_some());
    assert_eq!(shot, Some(5));
}

#[test]
fn the_speeds_of_nested_clocks_multiply() {
    let (mut outer, mut inner) = (LocalClock::new(), LocalClock::new());
    for tick in ticks(60, secs(60)) {
        let local = advanced(&mut inner, advanced(&mut outer, tick, 0.25), 4.0);
        assert_same(local, tick, [50.0, 1.0]);
    }
    assert_eq!([outer.now(), inner.now()], [secs(15), secs(60)]);
}

#[test]
fn a_local_tick_is_cut_into_steps_in_local_time() {
    let (mut clock, tick) = (LocalClock::new(), tick_of(variable().max_step(ms(250)), secs(1)));
    advanced(&mut clock, tick, 2.0);
    let seen = steps_of(advanced(&mut clock, tick, 0.5), [2.0, 0.0]);
    assert_eq!(seen, [2_125, 2_250, 2_375, 2_500].map(|end| (0.125, ms(end))));
}

#[test]
fn a_partial_local_tick_has_the_first_steps_of_the_whole_one() {
    let mut stepper = started(fixed(1).min_steps_per_tick(4));
    stepper.begin_frame_with(ms(625));
    let [partial, whole] = [stepper.partial_tick(), stepper.tick_at(0)]
        .map(|tick| advanced(&mut LocalClock::new(), tick.unwrap(), 0.5));
    assert_eq!((partial.dt(), partial.end()), (0.3125, us(312_500)));
    let [partial, whole] = [partial, whole].map(|tick| steps_of(tick, [0.0; 2]));
    assert_eq!(partial[..3], [whole[0], whole[1], (0.0625, us(312_500))]);
}

#[test]
fn slow_motion_spares_whatever_stays_on_the_games_ticks() {
    let (mut clock, mut guns, mut shots) = (LocalClock::new(), [Cooldown::new(hz(10)); 2], [0; 2]);
    let mut gap = 1.0;
    for tick in ticks(60, secs(4)) {
        let slowed = advanced(&mut clock, tick, 0.25);
        shots[0] += guns[0].fire(tick).iter().count();
        shots[1] += guns[1].fire(slowed).iter().count();
        gap *= 1.0 - damping(1.0, slowed.dt());
    }
    assert_eq!(shots, [40, 10]);
    assert_abs_diff_eq!(gap, 0.5, epsilon = 1e-12);
}
