//! The settings that a tick carries, and by which it is cut into steps.

use super::Movement;

/// The most steps in a tick. With any more, adding a step to an `f32` total could change nothing.
pub(crate) const MOST_STEPS: u32 = 1 << 24;

/// A stepper's step settings, with times in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StepRules {
    pub(crate) movement: Movement,
    pub(crate) min_step: f64,
    pub(crate) max_step: f64,
    pub(crate) even: bool,
    pub(crate) min_steps: u32,
}
