//! Handing each input to exactly one tick, although a frame may run no ticks or several.

mod button;
mod events;
#[cfg(feature = "alloc")]
mod growing;
mod mouse;
mod spans;

pub use button::{ButtonLatch, ButtonState};
pub use events::{EventQueue, QueueFull};
pub use mouse::MouseSum;
