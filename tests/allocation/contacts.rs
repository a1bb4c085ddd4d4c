//! Steps that end at contacts allocate nothing.

use crate::common::*;
use allocation_counter::measure;

#[test]
fn contacts_allocate_nothing() {
    let (tick, mut contacts) = (tick_of(fixed(60), secs(1)), 0);
    let graze = |dt: f64| (dt - 0.000_3).abs() - 0.000_1;
    let counts = measure(|| {
        let mut steps = tick.steps();
        while let Some(mut step) = steps.next_within(1.0).unwrap() {
            steps.end_at_contact(&mut step, |dt| -dt * dt);
            contacts += u32::from(steps.end_at_contact(&mut step, graze));
        }
    });
    assert_eq!((counts.count_total, contacts), (0, 83));
}
