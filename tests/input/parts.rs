//! A part of a tick is a tick.

use std::time::Duration;

use crate::common::*;
use proptest::prelude::*;
use proptest::sample::select;
use steadystep::{Cooldown, LocalClock, Rate, Tick, Timer};

/// A fixed, variable, partial or local tick.
fn any_tick() -> impl Strategy<Value = Tick> {
    let rates = select(&[(60, 1), (64, 1), (7, 1), (1_024, 1), (60_000, 1_001)][..]);
    (rates, 0..1_000_000_u64, 0..4_u8).prop_map(|((ticks, seconds), number, kind)| {
        let rate = Rate::ratio(ticks, seconds).unwrap();
        let mut stepper = started(variable().rate(rate).min_steps_per_tick(2));
        stepper.seek(number).unwrap();
        stepper.begin_frame_with(rate.period() / 3);
        let (tick, mut clock) = (stepper.tick_at(number).unwrap(), LocalClock::new());
        match kind {
            0 => tick,
            1 => tick_of(variable(), us(number + 1)),
            2 => stepper.partial_tick().unwrap(),
            _ => [0.37, 1.9].map(|speed| clock.advance(tick, speed).unwrap().unwrap())[1],
        }
    })
}

/// A tick, and the parts that come from cutting it at up to six moments. Many are near an end.
fn tick_and_parts() -> impl Strategy<Value = (Tick, Vec<Tick>)> {
    let cut = (any::<bool>(), prop_oneof![0..3_u64, 0..2_000_u64, 0..8_000_000_u64]);
    (any_tick(), proptest::collection::vec(cut, 0..7)).prop_map(|(tick, cuts)| {
        let moment = |(is_late, nanos)| match is_late {
            true => tick.end().saturating_sub(ns(nanos)),
            false => tick.start() + ns(nanos),
        };
        let mut edges: Vec<_> =
            cuts.into_iter().map(moment).chain([ns(0), Duration::MAX]).collect();
        edges.sort();
        (tick, edges.windows(2).flat_map(|edge| tick.part(edge[0]..edge[1])).collect())
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn parts_that_meet_add_up_to_the_tick((tick, parts) in tick_and_parts()) {
        let mut reached = tick.start();
        for part in &parts {
            prop_assert_eq!((part.number(), part.start()), (tick.number(), reached));
            prop_assert!(part.dt() > 0.0);
            prop_assert!((part.dt() - (part.end() - reached).as_secs_f64()).abs() <= 1e-9);
            reached = part.end();
        }
        prop_assert_eq!(reached, tick.end());
        let total: f64 = parts.iter().map(|part| part.dt()).sum();
        approx::assert_relative_eq!(total, tick.dt(), max_relative = 1e-14);
    }

    #[test]
    fn a_part_of_a_part_is_that_part_of_the_tick((tick, parts) in tick_and_parts()) {
        for part in parts {
            let halves = [tick.part(part.start()..Duration::MAX), tick.part(ns(0)..part.end())];
            for half in halves {
                prop_assert_eq!(half.unwrap().part(part.start()..part.end()), Some(part));
            }
        }
    }

    #[test]
    fn each_occurrence_is_in_exactly_one_part((tick, parts) in tick_and_parts()) {
        let timer = Timer::every(hz(3_000)).starting_at(tick.start() + ns(1));
        let occurrences = |ticks: &[Tick]| {
            let mut gun = Cooldown::new(hz(3_000));
            let shots = ticks.iter().flat_map(|&tick| Vec::from_iter(std::iter::from_fn(|| gun.fire(tick))));
            let dues = ticks.iter().flat_map(|&tick| timer.due(tick));
            Vec::from_iter(shots.chain(dues).map(|due| (due.number(), due.at())))
        };
        prop_assert_eq!(occurrences(&parts), occurrences(&[tick]));
    }

    #[test]
    fn a_local_clock_gains_the_same_time_from_the_parts((tick, parts) in tick_and_parts()) {
        let [mut whole, mut cut] = [LocalClock::new(); 2];
        whole.advance(tick, 9_999.7).unwrap();
        parts.into_iter().for_each(|part| _ = cut.advance(part, 9_999.7).unwrap());
        prop_assert_eq!(cut.now(), whole.now());
    }

    #[test]
    fn steps_cover_a_part((_, parts) in tick_and_parts()) {
        for part in parts {
            let mut steps = part.steps();
            let steps = Vec::from_iter(std::iter::from_fn(|| steps.next_within(3e-3).unwrap()));
            prop_assert_eq!(steps.last().unwrap().end(), part.end());
            let total: f64 = steps.iter().map(|step| step.dt()).sum();
            approx::assert_relative_eq!(total, part.dt(), max_relative = 1e-12);
        }
    }
}

#[test]
fn a_part_keeps_the_fraction_of_a_nanosecond_at_the_ticks_own_ends() {
    let stepper = started(fixed(60));
    for (number, cut) in [(1, 20), (2, 40), (3, 60)] {
        let (tick, start) = (stepper.tick_at(number).unwrap(), number as f64 / 60.0);
        let first = tick.part(ns(0)..ms(cut)).unwrap();
        approx::assert_relative_eq!(
            first.dt(),
            ms(cut).as_secs_f64() - start,
            max_relative = 1e-13
        );

        // A step's end is its exact time, rounded once.
        let ends = [first, tick.part(ms(cut)..secs(1)).unwrap()]
            .map(|part| part.steps().next_within(0.001_000_000_3).unwrap().unwrap().end());
        assert_eq!(ends, [Duration::from_secs_f64(start + 0.001_000_000_3), ms(cut + 1)]);
    }
}

#[test]
fn a_part_has_the_ticks_step_settings() {
    let part = tick_of(variable().min_steps_per_tick(4), secs(2)).part(secs(1)..secs(9)).unwrap();
    assert_eq!(part.steps().next_within(9.0).unwrap().unwrap().dt(), 0.25);
}

#[cfg(feature = "std")]
#[test]
fn hits_move_each_body_through_a_part() {
    use steadystep::{Bounds, Hits, Mover};

    struct Ball {
        x: f64,
        speed: f64,
    }
    impl Mover for Ball {
        fn after(&self, dt: f64) -> Self {
            Self { x: self.x + self.speed * dt, ..*self }
        }
        fn bounds(&self) -> Bounds {
            Bounds::around([self.x], 0.5)
        }
        fn gap(&self, other: &Self) -> f64 {
            (self.x - other.x).abs() - 1.0
        }
    }

    let part = started(fixed(60)).tick_at(1).unwrap().part(ms(20)..ms(30)).unwrap();
    let mut balls = vec![Ball { x: 0.0, speed: 900.0 }, Ball { x: 4.6, speed: 0.0 }];
    let mut moments = Vec::new();
    let played = Hits::new().play(part, &mut balls, |hit| {
        moments.push(hit.at());
        let [a, b] = hit.pair();
        std::mem::swap(&mut a.speed, &mut b.speed);
    });
    assert_eq!((played, moments), (Ok(()), vec![ms(24)]));
    approx::assert_abs_diff_eq!([balls[0].x, balls[1].x][..], [3.6, 10.0], epsilon = 1e-6);
}

#[test]
fn a_range_that_covers_nothing_gives_no_part() {
    let tick = started(fixed(100)).tick_at(1).unwrap();
    for (start, end) in [(0, 10), (20, 30), (15, 15), (18, 12), (30, 0), (10, 10), (20, 20)] {
        assert_eq!(tick.part(ms(start)..ms(end)), None);
    }
}

#[test]
fn a_tick_shorter_than_a_nanosecond_is_in_one_of_two_ranges_that_meet() {
    let (second, mut clock) = (tick_of(variable(), secs(1)), LocalClock::new());
    let tick = [1.0, 1e-12].map(|speed| clock.advance(second, speed).unwrap().unwrap())[1];
    let parts = [(0, 1), (1, 2), (1, 1)].map(|(start, end)| tick.part(secs(start)..secs(end)));
    assert_eq!(parts, [None, Some(tick), Some(tick)]);
}
