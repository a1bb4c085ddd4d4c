//! Cuts a tick into steps that are short enough for the bodies that move in it.

mod body;
mod bounds;
#[cfg(any(feature = "std", feature = "libm"))]
mod columns;
mod cutting;
mod motion;
mod movement;
#[cfg(any(feature = "std", feature = "libm"))]
mod peaks;
#[cfg(any(feature = "std", feature = "libm"))]
mod sample;
#[cfg(any(feature = "std", feature = "libm"))]
mod scan;
mod shared;
#[cfg(any(feature = "std", feature = "libm"))]
mod travel;

pub use body::Body;
pub(crate) use bounds::TickBounds;
pub(crate) use cutting::{Cutter, MOST_STEPS, Remainder, StepRules};
pub use motion::Motion;
pub use movement::Movement;
pub use shared::{Step, Steps};
