//! `BodySteps` allocates only to hold more bodies than it has held before.

use crate::common::*;
use allocation_counter::measure;
use steadystep::{BodySteps, LookAhead, Motion};

/// Plays one tick in which every step interrupts another body, and returns how many steps it took.
fn play(steps: &mut BodySteps, bodies: usize, spawns: u64, speed: f64) -> usize {
    steps.begin(tick_of(fixed(60), secs(1)), bodies);
    (0..spawns).for_each(|spawn| _ = steps.spawn(us(spawn)));
    let mut taken = 0;
    while steps.next_for(|i| Motion::from_speed(speed * (1 + i % 7) as f64, 1.0)).unwrap().is_some()
    {
        taken += 1;
        if taken % 3 > 0 {
            steps.interrupt(taken * 31 % bodies);
        }
    }
    taken
}

#[test]
fn nothing_allocates_once_the_largest_world_has_been_seen() {
    let mut steps = BodySteps::new();
    assert_eq!(measure(|| steps = BodySteps::new()).count_total, 0);
    // The world that sets the size is at rest, and so asks the least of it.
    assert!(measure(|| _ = play(&mut steps, 1_000, 0, 0.0)).count_total > 0);

    let mut taken = 0;
    let counts = measure(|| {
        for (bodies, spawns) in [(1_000, 0), (3, 0), (400, 600), (1_000, 0)] {
            taken += play(&mut steps, bodies, spawns, 100.0);
        }
    });
    assert_eq!(counts.count_total, 0);
    assert!(taken > 50_000);
}

#[test]
fn a_body_takes_72_bytes_at_most() {
    for (bodies, spawns) in [(1_000, 0), (1_000, 1), (1_000, 126), (10_000, 1), (1, 3_000)] {
        let mut steps = BodySteps::new();
        let counts = measure(|| _ = play(&mut steps, bodies, spawns, 10.0));
        assert!(counts.bytes_current <= 72 * (bodies as i64 + spawns as i64), "{counts:?}");
    }
}

#[test]
fn spawning_one_body_at_a_time_seldom_allocates() {
    let counts = measure(|| _ = play(&mut BodySteps::new(), 1_000, 10_000, 0.0));
    assert!(counts.count_total < 100, "{counts:?}");
}

#[test]
fn contacts_allocate_nothing_with_either_kind_of_steps() {
    let (mut own, tick, mut contacts) = (BodySteps::new(), tick_of(fixed(60), secs(1)), 0);
    own.begin(tick, 3);
    let graze = |dt: f64| (dt - 0.000_3).abs() - 0.000_1;
    let counts = measure(|| {
        let mut shared = tick.steps();
        while let Some(mut step) = shared.next_within(1.0).unwrap() {
            contacts += u32::from(shared.end_at_contact(&mut step, graze));
        }
        let mut look = |ahead: &mut LookAhead| contacts += u32::from(ahead.end_at_contact(graze));
        while own.next_to_contact(|_| Motion::from_speed(0.0, 1.0), &mut look).unwrap().is_some() {}
    });
    assert_eq!((counts.count_total, contacts), (0, 4 * 83));
}

#[test]
fn too_many_bodies_are_refused_before_any_memory_is_taken() {
    let (mut steps, tick) = (BodySteps::new(), tick_of(fixed(60), secs(1)));
    assert_eq!(measure(|| steps.begin(tick, 16_777_217)).count_total, 0);
}
