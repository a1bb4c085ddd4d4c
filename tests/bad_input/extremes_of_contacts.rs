//! Gaps with extreme values, in ticks of extreme lengths. CI runs this in debug and in release.

use crate::common::extremes::{NUMBERS, TIMES, pairs};
use crate::common::*;
use steadystep::{BodySteps, Motion, Tick};

fn ticks() -> impl Iterator<Item = Tick> {
    let lengths = TIMES.into_iter().skip(1);
    let last = fixed(60).build().unwrap().tick_at(u64::MAX - 1).unwrap();
    lengths.map(|length| tick_of(unlimited(variable()).max_step(None), length)).chain([last])
}

/// A line, a parabola, a dip and a jump.
const GAPS: [fn(f64, f64, f64) -> f64; 4] = [
    |a, b, dt| a - b * dt,
    |a, b, dt| a - b * dt * dt,
    |a, b, dt| (dt - a).abs() - b,
    |a, b, dt| if dt > 0.0 { b } else { a },
];

#[test]
fn any_gap_leaves_a_step_that_has_a_length_and_is_within_its_tick() {
    for (tick, gap) in ticks().flat_map(|tick| GAPS.map(|gap| (tick, gap))) {
        for (a, b) in pairs(&NUMBERS) {
            let gap = |dt: f64| {
                assert!((0.0..=tick.dt()).contains(&dt));
                gap(a, b, dt)
            };
            let check = |dt: f64, is_hit: bool, end| {
                assert!(dt as f32 > 0.0 && dt <= tick.dt(), "{a} {b} {dt}");
                assert!((tick.start()..=tick.end()).contains(&end));
                assert!(!is_hit || gap(dt) < 0.0, "{a} {b} {dt}");
            };

            let mut shared = tick.steps();
            let mut step = shared.next_within(f64::INFINITY).unwrap().unwrap();
            let is_hit = shared.end_at_contact(&mut step, gap);
            check(step.dt(), is_hit, step.end());

            let (mut own, mut is_hit) = (BodySteps::new(), false);
            own.begin(tick, 1);
            let at_rest = |_| Motion::from_speed(0.0, 1.0);
            let step = own.next_to_contact(at_rest, |ahead| is_hit = ahead.end_at_contact(gap));
            let step = step.unwrap().unwrap();
            check(step.dt(), is_hit, step.end());
        }
    }
}
