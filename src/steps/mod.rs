//! Cuts a tick into steps that are short enough for the bodies that move in it.

mod body;
#[cfg(any(feature = "std", feature = "libm"))]
mod columns;
mod cutting;
#[cfg(all(feature = "alloc", any(feature = "std", feature = "libm")))]
mod each_body;
mod motion;
#[cfg(any(feature = "std", feature = "libm"))]
mod peaks;
mod plan;
#[cfg(any(feature = "std", feature = "libm"))]
mod sample;
#[cfg(any(feature = "std", feature = "libm"))]
mod scan;
mod search;
mod shared;
#[cfg(any(feature = "std", feature = "libm"))]
mod travel;

pub use body::Body;
use cutting::{Cutter, Remainder};
#[cfg(all(feature = "alloc", any(feature = "std", feature = "libm")))]
pub use each_body::{BodyStep, BodySteps, LookAhead};
pub use motion::Motion;
pub use shared::{Step, Steps};
#[cfg(all(feature = "alloc", any(feature = "std", feature = "libm")))]
pub(crate) use travel::sqrt;
