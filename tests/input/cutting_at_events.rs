//! Where `next_part` cuts a tick, and when it applies each event.

use std::time::Duration;

use crate::common::*;
use steadystep::{ButtonLatch, EventQueue, ManualClock, Stepper, Tick};

type Subject = Stepper<ManualClock>;

/// A queue whose events are their own timestamps, in milliseconds.
fn queue(millis: &[u64]) -> EventQueue<u64> {
    let mut events = EventQueue::new();
    millis.iter().for_each(|&at| events.push(ms(at), at).unwrap());
    events
}

/// A stepper with ticks of 10 ms, whose frame began at this millisecond.
fn at_frame(millis: u64) -> Subject {
    let mut stepper = fixed(100).build().unwrap();
    stepper.begin_frame_at(ms(0));
    stepper.begin_frame_at(ms(millis));
    stepper
}

/// Runs a frame's ticks. Gives each event with the millisecond of game time that it was applied at.
fn run(stepper: &mut Subject, events: &mut EventQueue<u64>) -> Vec<(u64, u128)> {
    run_with(stepper, events, |_| ())
}

fn run_with(
    stepper: &mut Subject,
    events: &mut EventQueue<u64>,
    after_each_part: fn(&mut Subject),
) -> Vec<(u64, u128)> {
    let (mut applied, mut moments) = (Vec::new(), Vec::new());
    while let Some(tick) = stepper.next_tick() {
        while let Some(part) = events.next_part(tick, stepper, |event| applied.push(event)) {
            moments.resize(applied.len(), part.start().as_millis());
            after_each_part(stepper);
        }
    }
    applied.into_iter().zip(moments).collect()
}

#[test]
fn a_tick_with_no_event_in_it_is_its_own_only_part() {
    for mut events in [queue(&[]), queue(&[0, 50]), queue(&[900])] {
        let mut stepper = started(fixed(60));
        stepper.begin_frame_at(ms(55));
        while let Some(tick) = stepper.next_tick() {
            let parts: Vec<_> =
                std::iter::from_fn(|| events.next_part(tick, &stepper, drop)).collect();
            assert_eq!(parts, [tick]);
        }
    }
}

#[test]
fn events_pushed_in_any_order_come_at_their_own_moments() {
    let applied = run(&mut at_frame(35), &mut queue(&[27, 3, 33, 10, 3, 4]));
    assert_eq!(applied, [(3, 3), (3, 3), (4, 4), (10, 10), (27, 27)]);
}

#[test]
fn a_late_event_comes_at_the_start_of_the_next_tick() {
    let mut stepper = at_frame(25);
    drain(&mut stepper);
    stepper.begin_frame_at(ms(30));
    assert_eq!(run(&mut stepper, &mut queue(&[5, 22])), [(5, 20), (22, 22)]);
}

#[test]
fn a_tap_with_no_length_is_a_press_in_the_part_that_starts_there() {
    let (mut stepper, mut events, mut key) =
        (at_frame(10), EventQueue::<bool>::new(), ButtonLatch::new());
    [true, false].into_iter().for_each(|down| events.push(ms(4), down).unwrap());
    let tick = stepper.next_tick().unwrap();
    let mut seen = Vec::new();
    while let Some(part) = events.next_part(tick, &stepper, |down| key.set(down)) {
        let key = key.take();
        seen.push((part.start(), key.pressed(), key.held()));
    }
    assert_eq!(seen, [(ms(0), false, false), (ms(4), true, false)]);
}

#[test]
fn events_in_dropped_time_come_first_and_the_rest_keep_their_spacing() {
    let applied = run(&mut at_frame(400), &mut queue(&[20, 100, 153, 396]));
    assert_eq!(applied, [(20, 0), (100, 0), (153, 3), (396, 246)]);
}

#[test]
fn a_change_made_in_one_part_does_not_move_the_rest_of_its_tick() {
    let changes: [fn(&mut Subject); 4] = [
        |stepper| stepper.pause(),
        |stepper| stepper.freeze(ms(2), secs(1)),
        |stepper| stepper.hold_at(1),
        |stepper| _ = (stepper.seek(5_000), stepper.pause()),
    ];
    for change in changes {
        let applied = run_with(&mut at_frame(90), &mut queue(&[2, 5, 8, 70]), change);
        assert_eq!(applied, [(2, 2), (5, 5), (8, 8)]);
    }
}

#[test]
fn a_new_scale_moves_no_event_in_the_frame_under_way() {
    let mut stepper = at_frame(30);
    stepper.set_time_scale(0.1).unwrap();
    assert_eq!(run(&mut stepper, &mut queue(&[4, 26])), [(4, 4), (26, 26)]);
}

#[test]
fn a_game_that_ends_every_frame_at_a_hold_still_gets_its_input() {
    let (mut stepper, mut events) = (started(fixed(100)), queue(&[5, 70]));
    let applied = [1, 2].map(|frame| {
        stepper.hold_at(frame);
        stepper.begin_frame_at(ms(50 * frame));
        run(&mut stepper, &mut events)
    });
    assert_eq!(applied, [[(5, 0)], [(70, 19)]]);
}

#[test]
fn a_single_tick_starts_with_all_the_input_so_far() {
    let (mut stepper, mut events) = (at_frame(4), queue(&[2, 300, 500, 501]));
    stepper.pause();
    stepper.begin_frame_at(ms(500));
    stepper.tick_once();
    assert_eq!(run(&mut stepper, &mut events), [(2, 0), (300, 0), (500, 0)]);
}

#[test]
fn leaving_a_tick_early_loses_no_event_and_none_of_the_next_tick() {
    for (next_number, expected) in [(1, [(7, 10), (14, 14)]), (0, [(7, 0), (14, 4)])] {
        let (mut stepper, mut events) = (at_frame(20), queue(&[7, 14]));
        let tick = stepper.next_tick().unwrap();
        assert_eq!(events.next_part(tick, &stepper, drop).map(Tick::end), Some(ms(7)));
        stepper.seek(next_number).unwrap();
        assert_eq!(run(&mut stepper, &mut events), expected);
    }
}

#[test]
fn ticks_that_were_collected_first_are_cut_in_the_same_places() {
    let (mut stepper, mut events) = (at_frame(20), queue(&[7, 14]));
    let ticks: Vec<_> = std::iter::from_fn(|| stepper.next_tick()).collect();
    let first_parts = ticks.iter().flat_map(|&tick| events.next_part(tick, &stepper, drop));
    assert!(first_parts.map(|part| part.start()..part.end()).eq([ms(0)..ms(7), ms(10)..ms(14)]));
}

#[test]
fn one_queue_cuts_the_parts_of_another() {
    let (mut stepper, mut keys, mut pad) = (at_frame(10), queue(&[4]), queue(&[2, 4, 9]));
    let tick = stepper.next_tick().unwrap();
    let mut ends: Vec<Duration> = Vec::new();
    while let Some(part) = keys.next_part(tick, &stepper, drop) {
        ends.extend(std::iter::from_fn(|| pad.next_part(part, &stepper, drop)).map(Tick::end));
    }
    assert_eq!(ends, [2, 4, 9, 10].map(ms));
}

#[test]
fn an_event_on_the_border_of_two_ticks_is_applied_only_in_the_second() {
    let (mut stepper, mut events) = (at_frame(20), queue(&[10]));
    let waiting = [(); 2].map(|()| {
        let tick = stepper.next_tick().unwrap();
        while events.next_part(tick, &stepper, |_| ()).is_some() {}
        events.len()
    });
    assert_eq!(waiting, [1, 0]);
}
