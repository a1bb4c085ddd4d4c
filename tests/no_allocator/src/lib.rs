//! Without an allocator, an `EventQueue` keeps its events in an array, and steps still end at contacts.

#![cfg(test)]

use std::time::Duration;

use steadystep::{EventQueue, Rate, Stepper};

#[test]
#[ignore = "`--workspace` turns `alloc` on. Run `cargo test -p no-allocator -- --include-ignored`"]
fn the_default_queue_keeps_64_events_in_order_and_cuts_ticks_at_them() {
    let mut events = EventQueue::<u64>::new();
    let push = |&at: &u64| events.push(Duration::from_millis(at), at).is_ok();
    assert_eq!((0..100).rev().filter(push).count(), 64);

    let mut stepper = Stepper::fixed(Rate::HZ_60);
    stepper.begin_frame_with(Duration::from_millis(120));
    let (mut applied, mut moments) = (Vec::new(), Vec::new());
    while let Some(tick) = stepper.next_tick() {
        while let Some(part) = events.next_part(tick, &stepper, |at| applied.push(at)) {
            moments.resize(applied.len(), part.start());
        }
    }
    assert!(applied.into_iter().eq(36..100));
    assert!(moments.into_iter().eq((36..100).map(Duration::from_millis)));
}

#[test]
fn a_step_ends_at_a_contact() {
    let mut steps = Stepper::fixed(Rate::HZ_60).tick_at(0).unwrap().steps();
    let mut step = steps.next_within(f64::INFINITY).unwrap().unwrap();
    assert!(steps.end_at_contact(&mut step, |dt| 4.0 - (1_000.0 * dt).powi(2)));
    assert_eq!(step.end(), Duration::from_millis(2));
}
