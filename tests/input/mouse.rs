//! Mouse movement, shared between ticks.

use std::time::Duration;

use crate::common::*;
use proptest::prelude::*;
use steadystep::{ManualClock, MouseSum, Stepper, Tick};

/// A tick that ends at this game time.
fn until(end: Duration) -> Tick {
    tick_of(variable(), end)
}

/// A stepper that has been taken to this game time by hand, with no real time passing.
fn at(game_time: Duration) -> Stepper<ManualClock> {
    started(variable()).preview(game_time)
}

/// A sum that has spread one movement along x up to each of these milliseconds.
fn spread(frames: impl IntoIterator<Item = (u64, f64)>) -> MouseSum {
    let mut mouse = MouseSum::new();
    for (end, x) in frames {
        mouse.add(x, 0.0).unwrap();
        mouse.spread(&at(ms(end)));
    }
    mouse
}

fn shares<const N: usize>(mouse: &mut MouseSum, ends: [u64; N]) -> [f64; N] {
    ends.map(|end| mouse.take_for(until(ms(end)))[0])
}

#[test]
fn mouse_movement_is_taken_once_and_a_bad_one_spoils_nothing() {
    let mut sum = MouseSum::new();
    sum.add(3.0, -1.0).unwrap();
    let message = sum.add(1.0, f64::NAN).unwrap_err().to_string();
    assert_eq!(message, "mouse movement is (1.0, NaN); it and its sum must be finite");
    sum.add(2.0, 0.5).unwrap();
    assert_eq!([sum.take(), sum.take()], [[5.0, -0.5], [0.0, 0.0]]);
    assert!(sum.add(f64::MAX, 0.0).is_ok() && sum.add(f64::MAX, 0.0).is_err());
}

#[test]
fn movement_that_cancels_out_for_now_cannot_overflow_later() {
    let mut mouse = spread([(1, -f64::MAX / 2.0), (2, f64::MAX / 2.0)]);
    assert!(mouse.add(f64::MAX, 0.0).is_err());
    assert_eq!(mouse.take(), [0.0, 0.0]);
}

#[test]
fn each_frames_movement_stays_in_that_frames_time() {
    let mut mouse = spread([(4, 8.0), (8, 0.0), (16, -2.0)]);
    assert_eq!(shares(&mut mouse, [1, 1, 2, 6, 3, 12, 99]), [2.0, 0.0, 2.0, 4.0, 0.0, -1.0, -1.0]);
}

#[test]
fn take_takes_everything_and_the_next_frame_starts_where_the_last_ended() {
    let mut mouse = spread([(8, 8.0)]);
    mouse.add(1.0, 3.0).unwrap();
    assert_eq!(shares(&mut mouse, [2]), [2.0]);
    assert_eq!(mouse.take(), [7.0, 3.0]);
    mouse.add(4.0, 8.0).unwrap();
    assert_eq!(shares(&mut mouse, [8]), [0.0]);
    mouse.spread(&at(ms(12)));
    assert_eq!(mouse.take_for(until(ms(9))), [1.0, 2.0]);
}

#[test]
fn movement_in_frames_that_took_no_time_is_spread_with_the_next_frames() {
    let instant = std::iter::repeat_n((8, 1.0), 100);
    let mut mouse = spread([(8, 8.0)].into_iter().chain(instant).chain([(16, 16.0)]));
    assert_eq!(shares(&mut mouse, [8, 12, 16]), [8.0, 58.0, 58.0]);
}

#[test]
fn movement_does_not_wait_for_game_time_that_has_gone_back() {
    let mut mouse = spread([(100, 100.0), (104, 4.0)]);
    assert_eq!(shares(&mut mouse, [100]), [100.0]);
    mouse.add(1.0, 0.0).unwrap();
    mouse.spread(&at(ms(20)));
    mouse.add(8.0, 0.0).unwrap();
    mouse.spread(&at(ms(28)));
    assert_eq!(shares(&mut mouse, [19, 20, 22]), [0.0, 5.0, 2.0]);

    // A cap that drops a tick takes back only a little.
    assert_eq!(shares(&mut spread([(10, 6.0), (8, 2.0)]), [4, 8]), [4.0, 4.0]);
}

#[test]
fn a_long_backlog_keeps_a_change_of_direction_near_its_moment() {
    let mut mouse = spread((1..=320).map(|end| (end, if end <= 160 { 1.0 } else { -1.0 })));
    approx::assert_abs_diff_eq!(
        shares(&mut mouse, [140, 180, 320])[..],
        [140.0, 0.0, -140.0],
        epsilon = 10.0
    );
}

#[test]
fn a_tick_that_covers_several_frames_adds_up_both_axes() {
    let mut mouse = MouseSum::new();
    for (end, [x, y]) in [(4, [1.0, 20.0]), (8, [2.0, 40.0]), (16, [8.0, 160.0])] {
        mouse.add(x, y).unwrap();
        mouse.spread(&at(ms(end)));
    }
    assert_eq!(mouse.take_for(until(ms(12))), [7.0, 140.0]);
}

#[test]
fn a_long_backlog_loses_nothing_on_either_axis() {
    let mut mouse = MouseSum::new();
    for end in 1..=300 {
        mouse.add(1.0, -2.0).unwrap();
        mouse.spread(&at(ms(end)));
    }
    assert_eq!(mouse.take_for(until(ms(300))), [300.0, -600.0]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_movement_is_lost_in_any_order_of_calls(
        calls in proptest::collection::vec((0..50_u8, 1..9_u64, -9.0..9.0), 0..300),
    ) {
        let (mut mouse, mut now, mut waiting) = (MouseSum::new(), ms(50), 0.0);
        for (call, millis, x) in calls {
            match call {
                0 => waiting -= mouse.take()[0],
                1 => now = ms(millis),
                2..5 => waiting -= mouse.take_for(until(now * millis as u32 / 8))[0],
                _ => now += ms(millis - 1),
            }
            mouse.add(x, 0.0).unwrap();
            mouse.spread(&at(now));
            waiting += x;
        }
        now += ms(1);
        mouse.spread(&at(now));
        prop_assert!((mouse.take_for(until(now))[0] - waiting).abs() < 1e-9);
    }
}
