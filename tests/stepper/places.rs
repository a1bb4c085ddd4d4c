//! Where ticks, steps and the picture are in game time.

use std::time::Duration;

use crate::common::*;
use proptest::prelude::*;
use steadystep::{Interpolated, Rate, Step, Tick};

fn nearest(numerator: u128, denominator: u128) -> Duration {
    ns(((2 * numerator + denominator) / (2 * denominator)) as u64)
}

fn steps_within(tick: Tick, limit: f64) -> Vec<Step> {
    let mut steps = tick.steps();
    std::iter::from_fn(|| steps.next_within(limit).unwrap()).collect()
}

#[test]
fn ticks_are_on_the_nearest_nanosecond_after_a_century() {
    for (ticks, seconds) in [(60, 1), (144, 1), (60_000, 1_001), (1_024, 1), (999_983, 7)] {
        let mut stepper = started(variable().rate(Rate::ratio(ticks, seconds).unwrap()));
        stepper.seek(3_155_760_000 * u64::from(ticks) / u64::from(seconds)).unwrap();
        let mut ahead = stepper.preview(ms(100));
        let place = |number: u64| {
            nearest(u128::from(number) * u128::from(seconds) * 1_000_000_000, ticks.into())
        };
        while let Some(tick) = ahead.next_tick() {
            assert_eq!(
                (tick.start(), tick.end()),
                (place(tick.number()), place(tick.number() + 1))
            );
            assert_eq!(tick.end(), ahead.simulated());
        }
    }
}

#[test]
fn changes_of_rate_leave_no_error() {
    let (mut stepper, rates) = (started(fixed(60)), [59, 60, 61, 144, 1_024]);
    let common_rate: u128 = rates.map(u128::from).iter().product();
    let mut elapsed = 0;
    stepper.pause();
    for rate in rates.into_iter().cycle().take(30_000) {
        stepper.set_rate(hz(rate));
        stepper.tick_once();
        elapsed += 1_000_000_000 * common_rate / u128::from(rate);
        assert_eq!(stepper.next_tick().unwrap().end(), nearest(elapsed, common_rate));
    }
}

#[test]
fn variable_ticks_meet_end_to_end_at_any_scale() {
    let mut stepper = started(variable());
    stepper.set_time_scale(0.333_333).unwrap();
    for frames in 1..=1_000 {
        let start = stepper.simulated();
        stepper.begin_frame_with(FRAME);
        let tick = stepper.next_tick().unwrap();
        assert_eq!(
            (tick.start(), tick.end()),
            (start, nearest(frames * FRAME.as_nanos() * 333_333, 1_000_000))
        );
        assert_eq!(stepper.drawn_time(), tick.end());
    }
}

#[test]
fn steps_end_on_the_nearest_nanosecond_and_the_last_with_its_tick() {
    let stepper = started(fixed(60).even_steps(true));
    for number in [0, 1, 2, 189_345_600_001] {
        let ends =
            steps_within(stepper.tick_at(number).unwrap(), 0.002_5).into_iter().map(Step::end);
        let expected =
            (1..=7).map(|step| nearest((7 * u128::from(number) + step) * 1_000_000_000, 420));
        assert!(ends.eq(expected));
    }
}

#[test]
fn ticks_and_steps_at_different_times_are_not_equal() {
    let [early, again, late] = [ms(5), ms(5), ms(9)].map(|first| {
        let mut stepper = started(variable());
        frame(&mut stepper, first);
        stepper.preview(ms(16)).next_tick().unwrap()
    });
    assert_eq!((early, steps_within(early, 0.005)), (again, steps_within(again, 0.005)));
    assert_ne!(early, late);
    assert_ne!(steps_within(early, 0.005)[0], steps_within(late, 0.005)[0]);
}

#[test]
fn a_rate_gives_its_ratio_and_its_hertz() {
    let ntsc = Rate::ratio(120_000, 2_002).unwrap();
    assert_eq!((ntsc.as_ratio(), ntsc.as_hz()), ((60_000, 1_001), 60_000.0 / 1_001.0));
    assert_eq!(Rate::from_period(ns(16_666_667)).unwrap().as_ratio(), (1_000_000_000, 16_666_667));
}

#[test]
fn the_picture_starts_at_zero_and_is_a_tick_behind() {
    let mut stepper = started(fixed(100));
    let drawn = [4, 4, 4, 21].map(|delta| (frame(&mut stepper, ms(delta)), stepper.drawn_time()).1);
    assert_eq!(drawn, [ms(0), ms(0), ms(2), ms(23)]);
    stepper.begin_frame_with(ms(50));
    assert_eq!(stepper.drawn_time(), stepper.simulated());
}

proptest! {
    #![proptest_config(seeded(128))]

    /// It starts variable, so this covers the change to fixed too.
    #[test]
    fn drawn_time_is_what_alpha_draws_and_never_goes_back(
        frames in proptest::collection::vec((1..30_000_u64, proptest::option::weighted(0.2, 10..200_u32)), 1..40),
    ) {
        let (mut stepper, mut x, mut last) = (started(variable()), Interpolated::new(0.0), ns(0));
        for (micros, rate) in frames {
            stepper.begin_frame_with(us(micros));
            while let Some(tick) = stepper.next_tick() {
                x.push(x.current() + tick.dt());
            }
            let drawn = stepper.drawn_time();
            prop_assert!((x.at(stepper.alpha()) - drawn.as_secs_f64()).abs() < 1e-9 && drawn >= last);
            rate.into_iter().for_each(|rate| stepper.set_rate(hz(rate)));
            prop_assert_eq!(stepper.drawn_time(), drawn);
            last = drawn;
        }
    }

    #[test]
    fn a_partial_tick_has_the_next_ticks_own_steps(
        owed in 1..16_666_666_u64, limit in 0.000_5..0.02, even in any::<bool>(), least in 1..6_u32,
    ) {
        let mut stepper = started(fixed(60).even_steps(even).min_steps_per_tick(least));
        frame(&mut stepper, ms(50) + ns(owed));
        let (partial, whole) = (stepper.partial_tick().unwrap(), stepper.tick_at(3).unwrap());
        prop_assert_eq!((partial.number(), partial.start(), partial.end()), (3, ms(50), ms(50) + ns(owed)));

        let [cut, own] = [partial, whole].map(|tick| steps_within(tick, limit));
        let (last, earlier) = cut.split_last().unwrap();
        let bits = |step: &Step| (step.dt(), step.end());
        prop_assert!(earlier.iter().map(bits).eq(own.iter().take(earlier.len()).map(bits)));
        prop_assert!(last.dt() > 0.0 && last.dt() <= own[earlier.len()].dt() && last.end() == partial.end());
        let sum: f64 = cut.iter().map(|step| step.dt()).sum();
        prop_assert!((sum - owed as f64 / 1e9).abs() < 1e-15 && (sum - partial.dt()).abs() < 1e-15);
    }
}

#[test]
fn a_partial_tick_that_ends_with_a_step_has_no_crumb_after_it() {
    for millis in 1..10 {
        let mut stepper = started(fixed(100).min_steps_per_tick(10));
        frame(&mut stepper, ms(millis));
        assert_eq!(steps_within(stepper.partial_tick().unwrap(), 1.0).len() as u64, millis);
    }
}

#[test]
fn there_is_no_partial_tick_when_variable_at_alpha_zero_or_with_a_tick_due() {
    for (builder, owed) in
        [(variable(), ms(0)), (variable(), ms(5)), (fixed(100), ms(0)), (fixed(100), ms(15))]
    {
        let mut stepper = started(builder);
        stepper.begin_frame_with(owed);
        assert_eq!(stepper.partial_tick(), None);
    }
}

#[test]
fn a_least_number_of_steps_gives_the_same_bits_in_each() {
    for count in [2, 3, 4, 7, 10, 4_000] {
        let tick = tick_of(
            fixed(60)
                .min_steps_per_tick(count)
                .max_step(secs(1) / 60 / count + ns(1))
                .min_step(None),
            secs(1),
        );
        let steps = steps_within(tick, f64::INFINITY);
        assert_eq!(
            steps.iter().map(|step| step.dt()).collect::<Vec<_>>(),
            vec![tick.dt() / f64::from(count); count as usize]
        );
        assert_eq!(steps.last().unwrap().end(), tick.end());
    }
    let rounded_down = fixed(60).min_steps_per_tick(4).max_step(secs(1) / 240);
    assert_eq!(steps_within(tick_of(rounded_down, secs(1)), 1.0).len(), 4);
}

#[test]
fn a_body_that_needs_more_than_the_least_gets_even_steps_and_none_longer_after() {
    let mut steps = tick_of(variable().min_steps_per_tick(4), secs(1)).steps();
    let lengths = [1.0, 0.14, 1.0, 1.0, 1.0, 1.0]
        .map(|limit| steps.next_within(limit).unwrap().map_or(0.0, Step::dt));
    approx::assert_abs_diff_eq!(
        lengths[..],
        [0.25, 0.125, 0.625 / 3.0, 0.625 / 3.0, 0.625 / 3.0, 0.0],
        epsilon = 1e-15
    );
}

#[test]
fn a_least_number_of_steps_must_be_one_that_a_tick_can_have() {
    let built =
        [0, 1, 1 << 24, (1 << 24) + 1].map(|count| fixed(60).min_steps_per_tick(count).build());
    assert_eq!(built.each_ref().map(Result::is_ok), [false, true, true, false]);
    assert_eq!(
        built[0].as_ref().unwrap_err().to_string(),
        "min_steps_per_tick is 0; it must be from 1 to 16,777,216"
    );
}

#[test]
fn a_picture_drawn_with_ticks_still_due_does_not_go_back_at_a_slower_rate() {
    let mut stepper = started(fixed(100).max_ticks_per_frame(1).keep_backlog(true));
    frame(&mut stepper, ms(25));
    stepper.set_rate(hz(10));
    assert_eq!(
        (frame(&mut stepper, ms(1)), stepper.alpha(), stepper.drawn_time()),
        (0, 1.0, ms(10))
    );
}
