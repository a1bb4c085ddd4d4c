// The checks of the recipes include this file too, so it has no `use` lines.

/// When the first step ends that leaves the gap below zero. `gap` is given the seconds since the start.
pub fn first_overlap(
    ticks: impl Iterator<Item = steadystep::Tick>,
    gap: impl Fn(f64) -> f64,
) -> Option<f64> {
    let mut now = 0.0;
    for tick in ticks {
        let mut steps = tick.steps();
        while let Some(mut step) = steps.next_within(f64::INFINITY).unwrap() {
            steps.end_at_contact(&mut step, |dt| gap(now + dt));
            now += step.dt();
            if gap(now) < 0.0 {
                return Some(now);
            }
        }
    }
    None
}
