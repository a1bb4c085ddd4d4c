//! How many events a queue holds, and their order.

use std::time::Duration;

use crate::common::*;
use proptest::prelude::*;
use steadystep::EventQueue;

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
fn the_default_queue_sorts_65_536_events_and_refuses_the_next() {
    let mut events = EventQueue::<u64>::new();
    let shuffled = (0..65_536).map(|index| index * 40_503 % 65_536);
    shuffled.for_each(|at| events.push(us(at), at).unwrap());
    let full = events.push(us(0), 0).unwrap_err();
    assert_eq!(full.to_string(), "event queue is full; it holds at most 65536 events");
    assert!(std::iter::from_fn(|| events.pop_until(Duration::MAX)).eq(0..65_536));
}

#[test]
fn an_8_khz_mouse_crowds_out_no_button() {
    let (mut stepper, mut events) = (started(fixed(60)), EventQueue::<bool>::new());
    let mut reports = (0..8_000).map(|index| (us(125 * index), index % 100 == 0)).peekable();
    let mut buttons = 0;
    for now in (1..=144).map(|frame| secs(frame) / 144) {
        while let Some((at, is_button)) = reports.next_if(|&(at, _)| at <= now) {
            events.push(at, is_button).unwrap();
        }
        stepper.begin_frame_at(now);
        while let Some(tick) = stepper.next_tick() {
            while events
                .next_part(tick, &stepper, |is_button| buttons += u32::from(is_button))
                .is_some()
            {}
        }
    }
    assert_eq!((buttons, events.len()), (80, 0));
}
