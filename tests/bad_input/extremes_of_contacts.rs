//! Gaps with extreme values, in ticks of extreme lengths. CI runs this in debug and in release.

use crate::common::extremes::{NUMBERS, pairs, ticks};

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
            let mut steps = tick.steps();
            // The later steps meet the rules for contacts that repeat.
            for _ in 0..3 {
                let Some(mut step) = steps.next_within(f64::INFINITY).unwrap() else { break };
                let is_hit = steps.end_at_contact(&mut step, gap);
                let dt = step.dt();
                assert!(dt as f32 > 0.0 && dt <= tick.dt(), "{a} {b} {dt}");
                assert!((tick.start()..=tick.end()).contains(&step.end()));
                assert!(!is_hit || gap(dt) < 0.0, "{a} {b} {dt}");
            }
        }
    }
}
