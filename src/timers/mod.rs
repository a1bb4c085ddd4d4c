//! Things that happen at places in game time.

mod cooldown;
mod damping;
mod due;
mod period;
mod timer;

pub use cooldown::Cooldown;
pub use damping::damping;
pub use due::Due;
pub use timer::Timer;
