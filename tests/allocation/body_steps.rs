//! `BodySteps` allocates only to hold more bodies than it has held before.

use crate::common::*;
use allocation_counter::measure;
use steadystep::{BodySteps, Motion};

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
    let counts = measure(|| _ = play(&mut BodySteps::new(), 1_000, 0, 100.0));
    assert!(counts.bytes_max <= 72 * 1_000, "{counts:?}");
}

#[test]
fn too_many_bodies_are_refused_before_any_memory_is_taken() {
    let (mut steps, tick) = (BodySteps::new(), tick_of(fixed(60), secs(1)));
    assert_eq!(measure(|| steps.begin(tick, 16_777_217)).count_total, 0);
}
