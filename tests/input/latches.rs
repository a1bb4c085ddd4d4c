use std::time::Duration;

use crate::common::displays::{Fault, measure, vsync};
use crate::common::*;
use proptest::prelude::*;
use steadystep::{ButtonLatch, Clock, EventQueue, ManualClock, MouseSum, Stepper};

#[test]
fn a_tap_in_a_frame_with_no_tick_reaches_exactly_one_tick() {
    let (mut stepper, mut jump) = (started(fixed(50)), ButtonLatch::new());
    jump.set(true);
    jump.set(false);
    let seen = [ms(5), ms(40)].map(|delta| {
        stepper.begin_frame_with(delta);
        std::iter::from_fn(|| stepper.next_tick())
            .map(|_| jump.take().pressed())
            .collect::<Vec<_>>()
    });
    assert_eq!(seen, [vec![], vec![true, false]]);
}

#[test]
fn a_latch_reports_edges_once_and_holding_every_tick() {
    let mut latch = ButtonLatch::default();
    let mut tick = |reports: &[bool]| {
        reports.iter().for_each(|&down| latch.set(down));
        let state = latch.take();
        (state.presses(), state.released(), state.held())
    };
    assert_eq!(tick(&[false]), (0, false, false));
    assert_eq!(tick(&[true, true]), (1, false, true));
    assert_eq!(tick(&[]), (0, false, true));
    assert_eq!(tick(&[true]), (0, false, true));
    assert_eq!(tick(&[false, true]), (1, true, true));
    assert_eq!(tick(&[false, true, false, true, false]), (2, true, false));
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

/// Runs frames with an event at each of `event_millis`, and gives the tick that each went to.
fn ticks_of_events(
    mut stepper: Stepper<ManualClock>,
    deltas: &[u64],
    event_millis: &[u64],
) -> Vec<u64> {
    let mut events = EventQueue::<()>::default();
    event_millis.iter().for_each(|&at| events.push(ms(at), ()).unwrap());
    let mut ticks = Vec::new();
    for &delta in deltas {
        stepper.clock_mut().advance(ms(delta));
        stepper.begin_frame();
        while let Some(tick) = stepper.next_tick() {
            ticks.extend(
                std::iter::from_fn(|| events.pop_until(stepper.ticked_until()))
                    .map(|()| tick.number()),
            );
        }
    }
    ticks
}

#[test]
fn an_event_goes_to_the_tick_in_which_it_happened_whatever_the_frames() {
    for deltas in [&[100][..], &[3; 34], &[25, 1, 74]] {
        assert_eq!(
            ticks_of_events(started(fixed(100)), deltas, &[1, 10, 11, 25, 99]),
            [0, 0, 1, 2, 9]
        );
        let mut slow = started(fixed(100));
        slow.set_time_scale(0.5).unwrap();
        assert_eq!(ticks_of_events(slow, deltas, &[1, 20, 21, 99]), [0, 0, 1, 4]);
    }
    assert_eq!(ticks_of_events(started(variable()), &[7, 7], &[7, 8]), [0, 1]);
}

#[test]
fn an_event_in_dropped_time_goes_to_the_next_tick() {
    assert_eq!(ticks_of_events(started(fixed(100)), &[10, 5_000, 20], &[2_000, 5_025]), [1, 2]);
    assert_eq!(
        ticks_of_events(started(fixed(100).max_ticks_per_frame(2)), &[50, 10], &[15, 45]),
        [1, 2]
    );
}

#[test]
fn the_timeline_of_deltas_is_their_sum_and_a_single_tick_takes_all_input_so_far() {
    let mut stepper = started(fixed(100));
    stepper.resync();
    stepper.begin_frame_with(secs(1));
    stepper.begin_frame_with(ms(25));
    assert_eq!((drain(&mut stepper), stepper.ticked_until()), (2, ms(1_020)));
    stepper.pause();
    assert_eq!(stepper.ticked_until(), ms(1_025));
    stepper.begin_frame_with(secs(3));
    assert_eq!(stepper.ticked_until(), ms(4_025));
}

#[test]
fn smoothing_does_not_move_the_ticks_on_the_timeline() {
    let mut stepper = started(fixed(100).smoothing(true));
    for (delta, _) in measure(vsync(60.0, 500), Fault::Noise(2.0), 1) {
        frame(&mut stepper, delta);
        let began = stepper.clock_mut().now();
        assert_eq!(stepper.ticked_until(), stepper.simulated().min(began));
    }
}

#[test]
fn a_full_queue_says_so_and_gives_the_event_back() {
    let mut events = EventQueue::<String, 1>::new();
    events.push(ms(1), "first".into()).unwrap();
    let full = events.push(ms(0), "second".into()).unwrap_err();
    assert_eq!(full.to_string(), "event queue is full; it holds at most 1 events");
    assert_eq!(format!("{full:?}"), "QueueFull { capacity: 1, .. }");
    assert_eq!(
        (full.into_event(), events.pop_until(ms(1))),
        ("second".into(), Some("first".into()))
    );

    let mut none = EventQueue::<u8, 0>::new();
    assert!(none.push(ms(0), 1).is_err() && none.pop_until(Duration::MAX).is_none());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_queue_is_a_stably_sorted_list(calls in proptest::collection::vec((any::<bool>(), 0..6_u64), 0..80)) {
        let (mut queue, mut list) = (EventQueue::<usize, 5>::new(), Vec::new());
        for (event, (push, at)) in calls.into_iter().enumerate() {
            if !push {
                let due = list.first().is_some_and(|&(first, _)| first <= at);
                prop_assert_eq!(queue.pop_until(ms(at)), due.then(|| list.remove(0).1));
            } else if queue.push(ms(at), event).is_ok() {
                list.push((at, event));
                list.sort();
            } else {
                prop_assert_eq!(list.len(), 5);
            }
            prop_assert_eq!((queue.len(), queue.is_empty()), (list.len(), list.is_empty()));
        }
    }
}

#[test]
fn a_new_scale_does_not_move_the_ticks_of_the_frame_under_way() {
    let mut stepper = started(fixed(60));
    stepper.begin_frame_at(ms(200));
    stepper.set_time_scale(1.1).unwrap();
    stepper.next_tick();
    assert_eq!(stepper.ticked_until(), FRAME);
}

#[test]
fn ticked_until_goes_back_only_with_the_timeline() {
    let changes: [fn(&mut Stepper<ManualClock>); 4] = [
        |stepper| stepper.set_time_scale(0.01).unwrap(),
        |stepper| stepper.set_rate(hz(2)),
        |stepper| stepper.set_owed(ms(9)),
        |stepper| _ = (stepper.pause(), stepper.resume()),
    ];
    for change in changes {
        let mut stepper = started(fixed(100));
        frame(&mut stepper, ms(205));
        change(&mut stepper);
        frame(&mut stepper, ms(0));
        assert!(stepper.ticked_until() >= ms(200));
        stepper.begin_frame_at(stepper.ticked_until());
        assert!(stepper.ticked_until() >= ms(200));
        stepper.begin_frame_at(ms(50));
        assert!(stepper.ticked_until() < ms(50));
    }
}
