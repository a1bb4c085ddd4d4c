use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::common::*;
use steadystep::{Clock, CounterClock, ManualClock, MonotonicClock, Rate, Resolution, Stepper};

#[test]
fn time_before_the_first_frame_is_not_played() {
    let mut stepper = fixed(60).build().unwrap();
    for start in [1_000, 1_500] {
        let deltas = [start, start + 16].map(|at| {
            stepper.clock_mut().set(ms(at));
            stepper.begin_frame().real_delta()
        });
        assert_eq!(deltas, [ms(0), ms(16)]);
        stepper.resync();
    }
    assert_eq!((accounted(&stepper), stepper.clock().clone().now()), (ms(32), ms(1_516)));
}

#[test]
fn resync_zeroes_one_frame_however_it_begins() {
    let ways: [fn(&mut Stepper<ManualClock>) -> Duration; 4] = [
        |stepper| stepper.begin_frame().real_delta(),
        |stepper| {
            let now = stepper.clock_mut().now();
            stepper.begin_frame_at(now).real_delta()
        },
        |stepper| stepper.begin_frame_with(ms(100)).real_delta(),
        |stepper| stepper.begin_frame_with_secs(0.1).unwrap().real_delta(),
    ];
    for begin in ways {
        let mut stepper = started(fixed(60));
        stepper.resync();
        let deltas = [(); 2].map(|()| {
            stepper.clock_mut().advance(ms(100));
            begin(&mut stepper)
        });
        assert_eq!((deltas, accounted(&stepper)), ([ms(0), ms(100)], ms(100)));
        assert_eq!(stepper.begin_frame_with(ms(5)).real_delta(), ms(5));
    }
}

#[test]
fn play_goes_on_at_once_from_a_timestamp_that_went_backwards() {
    let mut stepper = Stepper::fixed(Rate::HZ_60);
    let deltas = [1_000, 995, 1_011].map(|at| stepper.begin_frame_at(ms(at)).real_delta());
    assert_eq!(deltas, [ms(0), ms(0), ms(16)]);
}

#[test]
fn a_negative_delta_is_zero_and_leaves_no_debt() {
    let mut stepper = Stepper::variable();
    let deltas =
        [-5.0, 0.016].map(|secs| stepper.begin_frame_with_secs(secs).unwrap().real_delta());
    assert_eq!(deltas, [ms(0), ms(16)]);
}

struct Counting(u32);

impl Clock for Counting {
    fn now(&mut self) -> Duration {
        self.0 += 1;
        ns(0)
    }
}

#[test]
fn only_begin_frame_and_a_budget_read_the_clock() {
    let mut stepper = fixed(100).max_ticks_per_frame(9).clock(Counting(0)).build().unwrap();
    stepper.begin_frame_at(ms(0));
    stepper.begin_frame_with(ms(50));
    drain(&mut stepper);
    stepper.pause();
    stepper.resume();
    stepper.resync();
    stepper.set_rate(Rate::HZ_30);
    drain(&mut stepper.preview(secs(1)));
    assert_eq!(stepper.clock().0, 0);
    stepper.begin_frame();
    assert_eq!(stepper.clock().0, 1);

    let mut budgeted = fixed(100).budget(ms(5)).clock(Counting(0)).build().unwrap();
    budgeted.begin_frame();
    assert_eq!(budgeted.clock().0, 1);
    budgeted.begin_frame_with(ms(30));
    assert_eq!((drain(&mut budgeted), budgeted.clock().0), (3, 4));
}

#[test]
fn a_borrowed_or_boxed_clock_is_a_clock() {
    fn read(mut clock: impl Clock) -> Duration {
        clock.now()
    }
    let mut clock = ManualClock::new();
    clock.advance(ms(3));
    assert_eq!(read(&mut clock), ms(3));
    assert_eq!(read(Box::new(clock) as Box<dyn Clock>), ms(3));
}

#[test]
fn the_monotonic_clock_follows_instant_from_a_shared_origin() {
    let outer = Instant::now();
    let first = MonotonicClock::new().now();
    let inner = Instant::now();
    while inner.elapsed() < us(50) {}
    let passed = MonotonicClock::new().now() - first;
    assert!(us(50) <= passed && passed <= outer.elapsed());
}

/// What a counter clock reads after each of `counts`.
fn counter_readings<const N: usize>(frequency: u64, bits: u32, counts: [u64; N]) -> [Duration; N] {
    let counter = Cell::new(0);
    let mut clock = CounterClock::new(frequency, bits, || counter.get()).unwrap();
    counts.map(|count| {
        counter.set(count);
        clock.now()
    })
}

#[test]
fn a_counter_survives_wrapping_at_any_width() {
    for bits in [8, 24, 32, 63, 64] {
        let top = u64::MAX >> (64 - bits);
        assert_eq!(counter_readings(1_000, bits, [top - 5, top, 10]), [ms(0), ms(5), ms(16)]);
    }
    assert_eq!(counter_readings(1, 1, [0, 1, 0, 3]), [0, 1, 2, 3].map(secs));
}

#[test]
fn a_counter_neither_overflows_nor_drifts() {
    let century = 100 * 365 * 86_400;
    let fast = 3_000_000_000;
    assert_eq!(counter_readings(fast, 64, [7, 7 + fast * century])[1], secs(century));
    assert_eq!(
        counter_readings(3, 16, [0, 1, 2, 3]),
        [0, 333_333_333, 666_666_666, 1_000_000_000].map(ns)
    );
    assert_eq!(counter_readings(1, 64, [0, 1 << 63, 0, 1 << 63])[3], Duration::MAX);
}

#[test]
fn a_counter_that_slips_back_has_not_wrapped() {
    assert_eq!(counter_readings(1_000, 32, [1_000, 995, 1_011]), [ms(0), ms(0), ms(16)]);
    assert_eq!(counter_readings(1_000, 8, [0, 240])[1], ms(240));
    assert_eq!(counter_readings(1_000, 8, [0, 241])[1], ms(0));
}

#[test]
fn a_counter_clock_can_be_debugged() {
    let clock = CounterClock::new(1_000, 32, || 0).unwrap();
    assert!(format!("{clock:?}").contains("frequency: 1000, bits: 32"));
}

struct Scripted<I>(I);

impl<I: Iterator<Item = u64>> Clock for Scripted<I> {
    fn now(&mut self) -> Duration {
        us(self.0.next().unwrap())
    }
}

#[test]
fn resolution_is_the_smallest_advance() {
    let readings =
        [0, 0, 9_000, 9_000, 8_000, 9_000, 12_000].into_iter().chain((13..).map(|n| n * 2_000));
    let resolution = Resolution::measure(Scripted(readings)).unwrap();
    assert_eq!(resolution.as_duration(), ms(1));
    assert!(resolution.is_fine_enough_for(hz(100)));
    assert!(!resolution.is_fine_enough_for(hz(101)));
}

#[test]
fn a_stopped_clock_has_no_resolution() {
    let error = Resolution::measure(ManualClock::new()).unwrap_err();
    assert!(error.to_string().starts_with("clock did not advance"));
}
