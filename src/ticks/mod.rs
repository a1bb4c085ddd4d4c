//! Game time, handed out as ticks.

mod accumulator;
mod quota;
mod tick;

pub(crate) use accumulator::Accumulator;
pub(crate) use quota::{Budget, TickQuota};
pub use tick::Tick;
