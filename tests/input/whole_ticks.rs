//! Events for a game that runs only whole ticks.

use crate::common::displays::{Fault, measure, vsync};
use crate::common::*;
use steadystep::{Clock, EventQueue, ManualClock, Stepper};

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

#[test]
fn ticked_until_is_never_after_the_frame_began() {
    let (mut stepper, mut now) = (started(fixed(64).smoothing(true)), ms(0));
    for frame in 1..=1_000 {
        now += if frame % 50 == 0 { ms(100) } else { FRAME };
        stepper.begin_frame_at(now);
        while stepper.next_tick().is_some() {
            assert!(stepper.ticked_until() <= now);
        }
    }
}
