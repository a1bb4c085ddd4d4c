//! One tick, cut into steps that are short enough for its bodies.

mod body;
#[cfg(any(feature = "std", feature = "libm"))]
mod columns;
mod cutting;
mod movement;
#[cfg(any(feature = "std", feature = "libm"))]
mod peaks;
#[cfg(any(feature = "std", feature = "libm"))]
mod reading;
#[cfg(any(feature = "std", feature = "libm"))]
mod scan;

pub use body::{Body, Motion};
pub(crate) use cutting::StepRules;
pub use cutting::{Step, Steps};
pub use movement::Movement;
