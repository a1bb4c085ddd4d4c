//! Steps for each body. `--nocapture` prints the figures.

mod errors;
mod one_step;
mod properties;
mod rules;

use std::time::Duration;

use crate::common::{secs, tick_of, variable};
use steadystep::{BodyStep, BodySteps, Motion, Tick};

/// A tick from 0 to 1 s, on the default settings.
fn one_second() -> Tick {
    tick_of(variable(), secs(1))
}

/// A body that needs this many steps a second, on the default settings.
fn needing(steps: f64) -> Motion {
    Motion::from_speed(steps, 4.0)
}

fn begun(tick: Tick, bodies: usize) -> BodySteps {
    let mut steps = BodySteps::new();
    steps.begin(tick, bodies);
    steps
}

fn next(steps: &mut BodySteps, bodies: &[Motion]) -> BodyStep {
    steps.next_for(|index| bodies[index]).unwrap().unwrap()
}

fn rest_of(steps: &mut BodySteps, bodies: &[Motion]) -> Vec<BodyStep> {
    std::iter::from_fn(|| steps.next_for(|index| bodies[index]).unwrap()).collect()
}

/// Each step's body, `dt` and end.
fn outline(steps: impl IntoIterator<Item = BodyStep>) -> Vec<(usize, f64, Duration)> {
    steps.into_iter().map(|step| (step.body(), step.dt(), step.end())).collect()
}
