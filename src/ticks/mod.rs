//! Game time, handed out as ticks.

mod accumulator;
mod bounds;
mod quota;
mod tick;

#[cfg(feature = "serde")]
pub(crate) use accumulator::LastTick;
pub(crate) use accumulator::{Accumulator, Ledger};
pub(crate) use bounds::TickBounds;
pub(crate) use quota::{Budget, TickQuota};
pub use tick::Tick;
