use std::time::{Duration, Instant};

use crate::common::displays::{Fault, Random, measure, vsync};
use crate::common::*;
use steadystep::{Clock, ManualClock, MonotonicClock, Pacer, Rate, Sleep};

/// A machine on which a reading takes a microsecond, and a sleep as long as `stretch` says.
struct Machine<F> {
    now: Duration,
    readings: u32,
    stretch: F,
}

impl<F> Clock for Machine<F> {
    fn now(&mut self) -> Duration {
        self.readings += 1;
        self.now += us(1);
        self.now
    }
}

impl<F: FnMut(Duration) -> Duration> Sleep for Machine<F> {
    fn sleep(&mut self, duration: Duration) {
        self.now += (self.stretch)(duration);
    }
}

fn pacer<F: FnMut(Duration) -> Duration>(rate: u32, stretch: F) -> Pacer<Machine<F>> {
    Pacer::new(hz(rate)).with_clock(Machine { now: secs(5), readings: 0, stretch })
}

/// The time from each frame to the next, with `work` done in each.
fn gaps<F: FnMut(Duration) -> Duration>(
    pacer: &mut Pacer<Machine<F>>,
    count: usize,
    work: Duration,
) -> Vec<Duration> {
    let gap = |_| {
        let start = pacer.clock().now;
        pacer.clock_mut().now += work;
        pacer.wait();
        pacer.clock().now - start
    };
    (0..count).map(gap).collect()
}

fn frames_in_ten_seconds<F: FnMut(Duration) -> Duration>(
    mut pacer: Pacer<Machine<F>>,
    work: Duration,
) -> u32 {
    let end = pacer.clock().now + secs(10);
    let mut frames = 0;
    while pacer.clock().now < end {
        gaps(&mut pacer, 1, work);
        frames += 1;
    }
    frames - 1
}

fn coarse(duration: Duration) -> Duration {
    us(15_625) * duration.as_nanos().div_ceil(15_625_000) as u32
}

#[test]
fn coarse_sleep_does_not_lower_the_rate() {
    for rate in [20, 60, 144] {
        for pacer in [pacer(rate, coarse), pacer(rate, coarse).without_spinning()] {
            assert!(frames_in_ten_seconds(pacer, ns(0)).abs_diff(10 * rate) <= 1, "{rate} fps");
        }
    }
}

/// A machine whose sleeps end on the next beat of a timer. Its readings are slow, to spin quickly.
struct Ticking {
    now: Duration,
    beat: Duration,
    slept: Duration,
}

impl Clock for Ticking {
    fn now(&mut self) -> Duration {
        self.now += us(100);
        self.now
    }
}

impl Sleep for Ticking {
    fn sleep(&mut self, duration: Duration) {
        let beats = (self.now + duration).as_nanos().div_ceil(self.beat.as_nanos());
        self.slept += self.beat * beats as u32 - self.now;
        self.now = self.beat * beats as u32;
    }
}

/// How many of `count` frames are over 2 ms too long.
fn long_frames(pacer: &mut Pacer<Ticking>, rate: u32, count: usize, work: Duration) -> usize {
    let is_long = |_: &usize| {
        let start = pacer.clock().now;
        pacer.clock_mut().now += work;
        pacer.wait();
        pacer.clock().now - start > hz(rate).period() + ms(2)
    };
    (0..count).filter(is_long).count()
}

fn ticking(rate: u32, beat: Duration) -> Pacer<Ticking> {
    Pacer::new(hz(rate)).with_clock(Ticking { now: secs(5), beat, slept: ns(0) })
}

#[test]
fn a_coarse_timer_rarely_makes_a_frame_long() {
    let windows = [(144, 2), (30, 2), (60, 2), (60, 8), (90, 3), (240, 1), (1_000, 0)];
    let others = [(ms(10), (60, 2)), (ms(10), (120, 2)), (ms(4), (360, 1))];
    for (beat, (rate, work)) in windows.map(|case| (us(15_625), case)).into_iter().chain(others) {
        let long = long_frames(&mut ticking(rate, beat), rate, 6_000, ms(work));
        println!("{rate} fps, {work} ms of work, a timer of {beat:?}: {long} long frames");
        assert!(long <= 30);
    }
}

#[test]
fn long_oversleeps_are_allowed_for_when_they_are_common_though_most_are_short() {
    let mut oversleeps = [1, 12, 1, 12, 1].into_iter().cycle();
    let mut pacer = pacer(20, |asked| asked + ms(oversleeps.next().unwrap()));
    let starts = [(); 120].map(|()| (pacer.wait(), pacer.clock().now).1);
    assert!(starts[80..].windows(2).all(|pair| (pair[1] - pair[0]).abs_diff(ms(50)) < us(10)));
}

#[test]
fn it_still_sleeps_on_a_coarse_timer_where_there_is_room() {
    let mut pacer = ticking(20, us(15_625));
    long_frames(&mut pacer, 20, 200, ns(0));
    assert!(pacer.clock().slept > secs(8), "{:?} of 10 s", pacer.clock().slept);
}

#[test]
fn it_soon_notices_that_a_coarse_timer_has_become_fine() {
    for (coarse_frames, frames_to_notice) in [(10, 60), (80, 100), (5_000, 600)] {
        let mut pacer = ticking(144, us(15_625));
        long_frames(&mut pacer, 144, coarse_frames, ns(0));
        pacer.clock_mut().beat = us(50);
        assert_eq!(long_frames(&mut pacer, 144, frames_to_notice, ns(0)), 0);
        pacer.clock_mut().slept = ns(0);
        long_frames(&mut pacer, 144, 144, ns(0));
        assert!(pacer.clock().slept > ms(850), "after {coarse_frames}: {:?}", pacer.clock().slept);
    }
}

#[test]
fn a_suspend_on_a_coarse_timer_does_not_stop_it_sleeping() {
    let mut sleeps = 0;
    let mut pacer = pacer(20, |asked| {
        sleeps += 1;
        asked + if sleeps == 20 { secs(60) } else { ms(8) }
    });
    gaps(&mut pacer, 25, ns(0));
    pacer.clock_mut().readings = 0;
    gaps(&mut pacer, 10, ns(0));
    assert!(pacer.clock().readings < 100_000, "{} µs spun in 0.5 s", pacer.clock().readings);
}

#[test]
fn an_oversleep_that_grows_with_the_sleep_is_learnt_at_each_rate() {
    for (share, most) in [(8, ms(1)), (4, ms(5))] {
        let stretch = |asked: Duration| asked + (asked / share).min(most) + us(50);
        let mut spinning = pacer(60, stretch);
        for rate in [60, 240, 30].map(hz) {
            spinning.set_rate(rate);
            gaps(&mut spinning, 300, ms(1));
            spinning.clock_mut().readings = 0;
            let gaps = gaps(&mut spinning, 100, ms(1));
            assert!(gaps.iter().all(|gap| gap.abs_diff(rate.period()) <= us(20)), "{rate:?}");
            let spun = us(spinning.clock().readings.into());
            assert!(spun < rate.period() * 5, "{spun:?} spun in 100 frames at {rate:?}");
        }
        let sleeping = pacer(60, stretch).without_spinning();
        assert!(frames_in_ten_seconds(sleeping, ms(1)).abs_diff(600) <= 1);
    }
}

#[test]
fn work_between_waits_causes_no_drift() {
    let pacer = pacer(250, |asked| asked + us(80));
    assert!(frames_in_ten_seconds(pacer, us(500)).abs_diff(2_500) <= 1);
}

#[test]
fn the_schedule_is_exact_on_a_manual_clock() {
    let mut clock = ManualClock::new();
    let mut pacer =
        Pacer::new(Rate::ratio(60_000, 1_001).unwrap()).with_clock(Box::new(&mut clock));
    (0..=6_000).for_each(|_| pacer.wait());
    assert_eq!(clock.now(), ms(100_100));
}

#[test]
fn a_stall_gives_one_frame_at_once_and_then_even_spacing() {
    for (rate, stall) in [(60, secs(3_600)), (60, ms(35)), (1_000, ms(3))] {
        let mut pacer = pacer(rate, |asked| asked + us(60));
        gaps(&mut pacer, 10, ns(0));
        assert_eq!(gaps(&mut pacer, 1, stall), [stall + us(1)]);
        assert!(
            gaps(&mut pacer, 10, ns(0)).iter().all(|gap| gap.abs_diff(hz(rate).period()) <= us(1))
        );
    }
}

#[test]
fn a_suspend_during_a_sleep_brings_no_burst_and_no_long_spin() {
    for suspended_sleep in [1, 2, 10] {
        let mut sleeps = 0;
        let mut pacer = pacer(100, |asked| {
            sleeps += 1;
            asked + if sleeps == suspended_sleep { secs(3_600) } else { us(60) }
        });
        gaps(&mut pacer, suspended_sleep + 1, ns(0));
        pacer.clock_mut().readings = 0;
        assert!(gaps(&mut pacer, 50, ns(0)).iter().all(|gap| gap.abs_diff(ms(10)) <= us(1)));
        assert!(pacer.clock().readings < 25_000, "{} readings", pacer.clock().readings);
    }
}

#[test]
fn one_late_frame_is_made_up_by_the_next() {
    let mut pacer = pacer(100, |asked| asked);
    gaps(&mut pacer, 5, ns(0));
    let total = gaps(&mut pacer, 1, ms(19))[0] + gaps(&mut pacer, 1, ns(0))[0];
    assert!(total.abs_diff(ms(20)) <= us(1));
}

#[test]
fn it_learns_how_early_to_wake_and_ignores_outliers() {
    for (usual, outliers) in [(50.0, 0.0), (1_000.0, 0.0), (50.0, 0.1)] {
        let mut random = Random(1);
        let mut pacer = pacer(100, |asked| {
            let outlier = random.between(0.0, 1.0) < outliers;
            asked + us(if outlier { 5_000 } else { random.between(usual, 2.0 * usual) as u64 })
        });
        gaps(&mut pacer, 200, ns(0));
        let start = pacer.clock().now;
        pacer.clock_mut().readings = 0;
        let mut on_time = 0.0;
        for _ in 0..1_000 {
            pacer.wait();
            on_time += f64::from((pacer.clock().now - secs(5)).as_micros() % 10_000 <= 3);
        }
        let spun = f64::from(pacer.clock().readings) / 1_000.0;
        assert!(on_time > 930.0 - 1_000.0 * outliers, "{on_time} on time");
        assert!(spun < usual * if outliers > 0.0 { 3.5 } else { 0.6 }, "{spun} µs spun a frame");
        assert!((pacer.clock().now - start).abs_diff(secs(10)) < ms(6));
    }
}

#[test]
fn it_goes_back_to_sleeping_when_sleep_gets_better() {
    let oversleep = std::cell::Cell::new(ms(3));
    let mut pacer = pacer(1_000, |asked| asked + oversleep.get());
    gaps(&mut pacer, 3_000, ns(0));
    oversleep.set(us(50));
    gaps(&mut pacer, 3_000, ns(0));
    pacer.clock_mut().readings = 0;
    gaps(&mut pacer, 100, ns(0));
    assert!(pacer.clock().readings < 1_000, "{} readings", pacer.clock().readings);
}

#[test]
fn without_spinning_it_only_sleeps() {
    let mut pacer = pacer(100, |asked| asked + us(300)).without_spinning();
    gaps(&mut pacer, 101, ns(0));
    assert_eq!((pacer.clock().readings, pacer.clock().now), (201, secs(6) + us(302)));
}

#[test]
fn a_clock_that_goes_backwards_takes_the_schedule_with_it() {
    let mut pacer = pacer(100, |asked| asked);
    gaps(&mut pacer, 5, ns(0));
    pacer.clock_mut().now -= secs(4);
    assert!(gaps(&mut pacer, 5, ns(0)).iter().all(|gap| gap.abs_diff(ms(10)) <= us(2)));
}

#[test]
fn a_new_clock_starts_a_new_schedule() {
    let mut pacer = Pacer::new(Rate::HZ_30);
    assert!(pacer.poll_at(secs(9)));
    let mut pacer = pacer.with_clock(ManualClock::new());
    assert_eq!([pacer.poll(), pacer.poll()], [true, false]);
}

#[test]
fn a_cap_on_a_faster_display_keeps_its_own_rate() {
    for cap in [30, 60] {
        let mut pacer = Pacer::new(hz(cap));
        let passed = (0..1_440).filter(|&index| pacer.poll_at(secs(index) / 144)).count();
        assert!(passed.abs_diff(10 * cap as usize) <= 1);
    }
}

#[test]
fn a_cap_that_divides_a_noisy_display_passes_callbacks_evenly() {
    for (display, cap, every) in
        [(60.0, 60, 1), (59.94, 60, 1), (30.0, 60, 1), (60.0, 30, 2), (120.0, 30, 4)]
    {
        let mut pacer = Pacer::new(hz(cap)).with_clock(ManualClock::new());
        for (index, (delta, _)) in
            measure(vsync(display, 3_000), Fault::Noise(1.0), 1).into_iter().enumerate()
        {
            pacer.clock_mut().advance(delta);
            assert_eq!(pacer.poll(), index % every == 0, "{cap} on {display} Hz, callback {index}");
        }
    }
}

#[test]
fn a_busy_polling_loop_is_even_however_long_its_frames_take() {
    for work in [0, 12, 16].map(ms) {
        let mut pacer = Pacer::new(Rate::HZ_60);
        let (mut now, mut starts) = (ns(0), Vec::new());
        while starts.len() < 60 {
            let due = pacer.poll_at(now);
            starts.extend(due.then_some(now));
            now += us(50) + if due { work } else { ns(0) };
        }
        assert!(
            starts[20..].windows(2).all(|pair| (pair[1] - pair[0]).abs_diff(FRAME) <= us(100)),
            "{work:?}"
        );
    }
}

/// How many callbacks there are from each frame to the next.
fn callbacks_per_frame(cap: u32, timestamps: impl Iterator<Item = Duration>) -> Vec<usize> {
    let mut pacer = Pacer::new(hz(cap));
    let passed: Vec<_> = timestamps.enumerate().filter(|&(_, at)| pacer.poll_at(at)).collect();
    passed.windows(2).map(|pair| pair[1].0 - pair[0].0).collect()
}

#[test]
fn rough_timestamps_bring_no_more_uneven_gaps_than_exact_ones() {
    let displays = [(59.94, 30), (60.05, 30), (60.05, 60), (119.88, 60), (143.9, 72), (239.76, 60)];
    for (display, cap) in displays {
        let every = (display / f64::from(cap)).round() as usize;
        let uneven = |rough: &mut dyn FnMut(f64) -> f64| {
            let millis = (0..36_000).map(|index| rough(f64::from(index) * 1e3 / display + 77.7));
            let gaps = callbacks_per_frame(cap, millis.map(|at| ns((at * 1e6) as u64)));
            gaps.iter().filter(|&&gap| gap != every).count()
        };
        let least = 36_000.0 * (1.0 - f64::from(cap) * every as f64 / display).abs();
        let mut random = Random(1);
        let counts = [
            uneven(&mut |at| at),
            uneven(&mut f64::floor),
            uneven(&mut |at| at + random.between(-0.5, 0.5)),
        ];
        assert!(
            counts.iter().all(|&count| (count as f64 - least).abs() < 2.0),
            "{cap} on {display} Hz: {counts:?}, not {least}"
        );
    }
}

#[test]
fn a_cap_that_does_not_divide_the_display_keeps_close_to_its_schedule() {
    for (display, cap) in [(144, 60), (165, 60), (75, 60), (60, 24), (60, 59), (144, 71)] {
        let gaps = callbacks_per_frame(cap, (0..2_000).map(|index| secs(index) / display));
        let (ideal, mut callback) = (f64::from(display) / f64::from(cap), 0.0);
        for (frame, gap) in (1..).zip(gaps) {
            callback += gap as f64;
            assert!((gap as f64 - ideal).abs() < 1.0, "{cap} on {display} Hz: a gap of {gap}");
            assert!((callback - f64::from(frame) * ideal).abs() < 0.751, "{cap} on {display} Hz");
        }
    }
}

#[test]
fn setting_the_same_rate_on_every_frame_changes_nothing() {
    let mut pacer = Pacer::new(Rate::HZ_30).with_clock(ManualClock::new());
    for _ in 0..=600 {
        pacer.set_rate(Rate::HZ_60);
        pacer.wait();
    }
    assert_eq!(pacer.clock_mut().now(), secs(10));
}

#[test]
fn the_cap_holds_while_a_slider_moves_it_on_every_frame() {
    let mut pacer = pacer(60, |asked| asked + us(150));
    gaps(&mut pacer, 5, ms(2));
    for rate in (30..240).chain((30..240).rev()).chain([30, 240].repeat(20)).map(hz) {
        pacer.set_rate(rate);
        assert!(gaps(&mut pacer, 1, ms(2))[0].abs_diff(rate.period()) <= us(2), "{rate:?}");
    }
}

#[test]
fn a_moving_cap_still_makes_up_for_coarse_sleep() {
    let mut pacer = pacer(200, coarse).without_spinning();
    pacer.wait();
    let mut total = ns(0);
    for rate in [200, 201].repeat(1_000) {
        pacer.set_rate(hz(rate));
        total += gaps(&mut pacer, 1, ns(0))[0];
    }
    assert!(total.abs_diff(ms(9_975)) < ms(40), "{total:?}");
}

#[test]
fn a_polled_cap_holds_however_often_it_is_set() {
    for rates in [[30, 30, 30], [1_000, 1, 30], [1, 1_000, 30]] {
        let mut pacer = Pacer::new(Rate::HZ_60);
        let passed = (0..1_440).filter(|&index| {
            rates.into_iter().for_each(|rate| pacer.set_rate(hz(rate)));
            pacer.poll_at(secs(index) / 144)
        });
        assert!(passed.count().abs_diff(300) <= 1, "{rates:?}");
    }
}

#[test]
fn a_faster_rate_acts_at_once_and_brings_no_burst() {
    let hourly = Rate::from_period(secs(3_600)).unwrap();
    for waited in [0, 10, 5_000].map(ms) {
        let mut pacer = Pacer::new(hourly).with_clock(ManualClock::new());
        pacer.wait();
        pacer.clock_mut().advance(waited);
        assert!(!pacer.poll());
        pacer.set_rate(hz(1_000));
        for frame in 0..20 {
            pacer.wait();
            assert_eq!(pacer.clock_mut().now(), waited.max(ms(1)) + ms(frame));
        }
    }
}

#[test]
fn a_slow_frame_that_went_early_does_not_hold_up_a_faster_rate() {
    let mut pacer = Pacer::new(hz(1));
    assert!(pacer.poll_at(ms(0)) && pacer.poll_at(ms(700)));
    pacer.set_rate(hz(100));
    assert_eq!((701..=750).filter(|&at| pacer.poll_at(ms(at))).count(), 4);
}

#[test]
fn a_new_rate_keeps_what_was_learnt_about_sleep() {
    let mut pacer = pacer(100, |asked| asked + ms(1));
    gaps(&mut pacer, 20, ns(0));
    pacer.set_rate(hz(50));
    assert!(gaps(&mut pacer, 5, ns(0)).iter().all(|gap| gap.abs_diff(ms(20)) <= us(2)));
}

#[test]
fn a_new_rate_counts_from_the_last_frame_after_the_clock_goes_backwards() {
    let mut pacer = Pacer::new(hz(10));
    assert!(pacer.poll_at(secs(9)) && !pacer.poll_at(secs(2)));
    pacer.set_rate(hz(20));
    assert_eq!((2_001..3_000).find(|&at| pacer.poll_at(ms(at))), Some(2_050));
}

#[test]
fn the_system_clock_really_sleeps() {
    let start = Instant::now();
    MonotonicClock::new().sleep(ms(1));
    assert!(start.elapsed() >= ms(1));
}

#[test]
fn capping_only_the_drawing_keeps_a_smoothed_game_on_the_real_cadence() {
    for (display, cap) in [(144, 60), (165, 60), (60, 24), (120, 60)] {
        let mut stepper = fixed(60).smoothing(true).build().unwrap();
        let mut cap = Pacer::new(hz(cap));
        let mut draws = Vec::new();
        for timestamp in (0..3_000).map(|index| secs(index) / display) {
            stepper.begin_frame_at(timestamp);
            drain(&mut stepper);
            if cap.poll_at(timestamp) {
                draws.push((timestamp, stepper.simulated() + stepper.owed()));
            }
        }
        for pair in draws[300..].windows(2) {
            let (real, game) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            assert!(real.abs_diff(game) < us(100), "{game:?} drawn in {real:?} at {display} Hz");
        }
    }
}

#[test]
fn sleeping_until_the_next_tick_wakes_once_for_each_and_on_time() {
    for rate in [20, 60, 128] {
        let (mut stepper, mut random) = (started(fixed(rate)), Random(1));
        for tick in 1..=2_000 {
            let oversleep = us(random.between(0.0, 1_000.0) as u64);
            let sleep = stepper.until_next_tick().unwrap() + oversleep;
            assert_eq!(frame(&mut stepper, sleep), 1);
            assert!(stepper.clock_mut().now().abs_diff(secs(tick) / rate) <= ms(1));
        }
    }
}

#[test]
fn until_next_tick_is_the_least_real_time_that_brings_one() {
    for (rate, scale) in [(60, 1.0), (100, 1.0), (144, 0.37), (7, 250.0)] {
        let mut stepper = started(fixed(rate));
        stepper.set_time_scale(scale).unwrap();
        for _ in 0..50 {
            let wait = stepper.until_next_tick().unwrap();
            assert_eq!([wait - ns(1), ns(1)].map(|delta| frame(&mut stepper, delta)), [0, 1]);
        }
    }
}

#[test]
fn until_next_tick_is_zero_when_one_is_due_and_none_when_none_will_come() {
    assert_eq!(started(variable()).until_next_tick(), Some(ns(0)));
    let mut stepper = started(fixed(100));
    stepper.begin_frame_with(ms(15));
    assert_eq!(stepper.until_next_tick(), Some(ns(0)));
    stepper.pause();
    assert_eq!(stepper.until_next_tick(), None);
    stepper.tick_once();
    assert_eq!(stepper.until_next_tick(), Some(ns(0)));
    stepper.resume();
    stepper.set_time_scale(0.0).unwrap();
    assert_eq!(stepper.until_next_tick(), Some(ns(0)));
    drain(&mut stepper);
    assert_eq!(stepper.until_next_tick(), None);
}

#[test]
fn a_minimum_gap_and_the_rate_are_both_kept_though_sleep_is_rough() {
    let (mut random, refresh) = (Random(1), hz(144).period());
    let mut pacer = pacer(138, |asked| {
        let outlier = random.between(0.0, 1.0) < 0.01;
        asked + us(if outlier { 4_000 } else { random.between(50.0, 500.0) as u64 })
    });
    pacer.set_min_gap(refresh);
    pacer.wait();
    let work = |frame| ms(if frame % 50 == 0 { 10 } else { 3 });
    let gaps: Vec<_> = (0..1_380).flat_map(|frame| gaps(&mut pacer, 1, work(frame))).collect();
    assert!(gaps.iter().all(|&gap| gap >= refresh));
    assert!(gaps.iter().sum::<Duration>().abs_diff(secs(10)) < ms(10));
}
