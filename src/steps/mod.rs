//! One tick, cut into steps that are short enough for its bodies.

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
mod reading;
#[cfg(any(feature = "std", feature = "libm"))]
mod scan;
#[cfg(any(feature = "std", feature = "libm"))]
mod travel;

pub use body::Body;
pub(crate) use bounds::TickBounds;
pub(crate) use cutting::{MOST_STEPS, StepRules};
pub use cutting::{Step, Steps};
pub use motion::Motion;
pub use movement::Movement;
