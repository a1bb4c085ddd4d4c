//! Events for a game that runs only whole ticks.

use crate::common::displays::{Fault, measure, vsync};
use crate::common::*;
use steadystep::{EventQueue, ManualClock, Stepper};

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
            while events.next_part(tick, &stepper, |()| ticks.push(tick.number())).is_some() {}
        }
    }
    ticks
}

#[test]
fn an_event_goes_to_the_tick_in_which_it_happened_whatever_the_frames() {
    for deltas in [&[100][..], &[3; 34], &[25, 1, 74]] {
        assert_eq!(
            ticks_of_events(started(fixed(100)), deltas, &[1, 9, 10, 25, 99]),
            [0, 0, 1, 2, 9]
        );
        let mut slow = started(fixed(100));
        slow.set_time_scale(0.5).unwrap();
        assert_eq!(ticks_of_events(slow, deltas, &[1, 19, 20, 99]), [0, 0, 1, 4]);
    }
    assert_eq!(ticks_of_events(started(variable()), &[7, 7], &[6, 7]), [0, 1]);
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
fn smoothing_does_not_move_an_event_to_another_tick() {
    let frames = measure(vsync(60.0, 500), Fault::Noise(2.0), 1);
    let deltas: Vec<u64> = frames.iter().map(|frame| frame.0.as_millis() as u64).collect();
    let event_millis: Vec<u64> = (0..700).map(|event| 11 * event).collect();
    let ticks = ticks_of_events(started(fixed(100).smoothing(true)), &deltas, &event_millis);
    assert!(ticks.into_iter().eq(event_millis.iter().map(|at| at / 10)));
}

#[test]
fn a_new_scale_does_not_move_the_events_of_the_frame_under_way() {
    let (mut stepper, mut events) = (started(fixed(60)), EventQueue::<()>::new());
    events.push(ms(5), ()).unwrap();
    stepper.begin_frame_at(ms(200));
    stepper.set_time_scale(1.1).unwrap();
    let tick = stepper.next_tick().unwrap();
    assert_eq!(events.next_part(tick, &stepper, drop).unwrap().end(), ms(5));
}
