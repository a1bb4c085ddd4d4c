//! Cuts a tick into steps that are short enough for the bodies that move in it.

mod body;
#[cfg(any(feature = "std", feature = "libm"))]
mod columns;
mod contacts;
mod crossing;
mod cutting;
mod gap;
mod motion;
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
pub use motion::Motion;
pub use shared::{Step, Steps};
#[cfg(all(feature = "alloc", any(feature = "std", feature = "libm")))]
pub(crate) use travel::sqrt;
