//! `Pacer::set_min_gap`.

use std::time::Duration;

use crate::common::*;
use approx::assert_relative_eq;
use proptest::prelude::*;
use steadystep::{Clock, ManualClock, Pacer};

type TestPacer = Pacer<ManualClock>;
/// A way to reach the start of the next frame.
type Way = fn(&mut TestPacer);

const WAYS: [Way; 3] = [
    Pacer::wait,
    |pacer| poll_until_due(pacer, Pacer::poll),
    |pacer| {
        poll_until_due(pacer, |pacer| {
            let now = pacer.clock_mut().now();
            pacer.poll_at(now)
        });
    },
];

fn poll_until_due(pacer: &mut TestPacer, poll: fn(&mut TestPacer) -> bool) {
    while !poll(pacer) {
        pacer.clock_mut().advance(us(20));
    }
}

/// A pacer whose first frame has started, at time zero.
fn capped(rate: u32, gap: Duration) -> TestPacer {
    let mut pacer = Pacer::new(hz(rate));
    pacer.set_min_gap(gap);
    let mut pacer = pacer.with_clock(ManualClock::new());
    assert!(pacer.poll());
    pacer
}

/// Does a frame's work, and returns the time from its start to the next frame's.
fn gap_after(pacer: &mut TestPacer, work: Duration, way: Way) -> Duration {
    let start = pacer.clock_mut().now();
    pacer.clock_mut().advance(work);
    way(pacer);
    pacer.clock_mut().now() - start
}

fn idle_gaps(pacer: &mut TestPacer, count: usize) -> Vec<Duration> {
    (0..count).map(|_| gap_after(pacer, ns(0), Pacer::wait)).collect()
}

fn are_even(gaps: &[Duration], rate: u32) -> bool {
    gaps.iter().all(|gap| gap.abs_diff(hz(rate).period()) <= ns(1))
}

#[test]
fn a_cap_just_under_a_display_keeps_its_rate_with_no_gap_too_short() {
    // The display, the cap, how often a frame is slow, and its milliseconds.
    let scenes = [
        (144, 138, 50, 10),
        (60, 58, 50, 25),
        (240, 233, 100, 10),
        (144, 140, 200, 30),
        (144, 138, 500, 100),
    ];
    for (display, cap, every, slow) in scenes {
        for way in WAYS {
            let refresh = hz(display).period();
            let mut pacer = capped(cap, refresh);
            for frame in 0..1_000 {
                let work = ms(if frame % every == 0 { slow } else { 3 });
                assert!(gap_after(&mut pacer, work, way) >= refresh, "{cap} on {display} Hz");
            }
            let rate = 1_000.0 / pacer.clock_mut().now().as_secs_f64();
            assert_relative_eq!(rate, f64::from(cap), max_relative = 1e-5);
        }
    }
}

#[test]
fn a_delay_of_a_frame_and_16_gaps_is_made_up_and_a_longer_one_is_a_stall() {
    for (delay, next_gap) in [(ms(154), ms(9)), (ms(154) + ns(1), ms(10)), (secs(3_600), ms(10))] {
        let mut pacer = capped(100, ms(9));
        assert_eq!(gap_after(&mut pacer, ms(10) + delay, Pacer::wait), ms(10) + delay);
        assert_eq!(idle_gaps(&mut pacer, 154), [next_gap; 154]);
        assert!(are_even(&idle_gaps(&mut pacer, 10), 100));
    }
}

#[test]
fn a_long_slow_patch_is_not_made_up() {
    let mut pacer = capped(138, hz(144).period());
    for _ in 0..6_000 {
        gap_after(&mut pacer, ms(10), Pacer::wait);
    }
    assert!(are_even(&idle_gaps(&mut pacer, 500)[414..], 138));
}

#[test]
fn a_gap_longer_than_the_period_sets_the_rate_and_leaves_no_burst() {
    for way in WAYS {
        let mut pacer = capped(100, ms(25));
        for _ in 0..30 {
            assert_eq!(gap_after(&mut pacer, ms(1), way), ms(25));
        }
        pacer.set_min_gap(Duration::ZERO);
        assert!(are_even(&idle_gaps(&mut pacer, 20)[3..], 100));
    }
}

#[test]
fn a_gap_applies_to_the_very_next_frame_and_survives_a_change_of_rate() {
    let mut pacer = capped(100, Duration::ZERO);
    pacer.set_min_gap(ms(15));
    assert_eq!(idle_gaps(&mut pacer, 1), [ms(15)]);
    pacer.set_rate(hz(1_000));
    assert_eq!(idle_gaps(&mut pacer, 3), [ms(15); 3]);
    pacer.set_rate(hz(20));
    assert!(are_even(&idle_gaps(&mut pacer, 10)[3..], 20));
}

#[test]
fn a_clock_that_goes_backwards_neither_lengthens_nor_shortens_the_gap() {
    let mut pacer = Pacer::new(hz(1_000));
    pacer.set_min_gap(ms(50));
    assert!(pacer.poll_at(secs(9)) && !pacer.poll_at(ms(9_020)));
    assert_eq!((2_000..3_000).find(|&at| pacer.poll_at(ms(at))), Some(2_030));
}

#[test]
fn the_longest_gap_allows_one_frame_until_it_is_taken_away() {
    let mut pacer = capped(60, Duration::MAX);
    assert!(!pacer.poll_at(secs(u64::MAX)));
    pacer.set_min_gap(Duration::ZERO);
    assert!(pacer.poll_at(Duration::MAX));

    let mut pacer = capped(60, Duration::MAX);
    assert_eq!(idle_gaps(&mut pacer, 1), [Duration::MAX]);
    assert!(!pacer.poll());
}

#[test]
fn a_gap_allocates_nothing() {
    let mut pacer = capped(138, hz(144).period());
    let allocations = allocation_counter::measure(|| {
        for (way, work) in WAYS.into_iter().zip([3, 10, 500]) {
            pacer.set_min_gap(ms(7));
            gap_after(&mut pacer, ms(work), way);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn no_two_frames_come_closer_than_the_gap(
        frames in proptest::collection::vec(
            (30..1_000_u32, 0..20_000_u64, 0..30_000_u64, 0..WAYS.len()),
            1..50,
        ),
    ) {
        let mut pacer = capped(60, Duration::ZERO);
        for (rate, gap, work, way) in frames {
            pacer.set_rate(hz(rate));
            pacer.set_min_gap(us(gap));
            prop_assert!(gap_after(&mut pacer, us(work), WAYS[way]) >= us(gap));
        }
    }
}
