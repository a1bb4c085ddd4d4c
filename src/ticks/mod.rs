//! Game time, handed out as ticks, and the step settings that each tick carries.
//!
//! The docs of the `stepper` module define the terms that are used here.

mod accumulator;
mod bounds;
mod movement;
mod quota;
mod step_rules;
mod tick;

#[cfg(feature = "serde")]
pub(crate) use accumulator::LastTick;
pub(crate) use accumulator::{Accumulator, Ledger};
pub(crate) use bounds::TickBounds;
pub use movement::Movement;
pub(crate) use quota::{Budget, TickQuota};
pub(crate) use step_rules::{MOST_STEPS, StepRules};
pub use tick::Tick;
