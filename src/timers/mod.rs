//! Alarms, timers, cooldowns, damping and local clocks: things that a game drives with its ticks.

mod alarm;
mod cooldown;
mod damping;
mod due;
mod fine_time;
mod local_clock;
mod period;
#[cfg(feature = "bevy020")]
mod reflect;
mod timer;

pub use alarm::Alarm;
#[cfg(feature = "serde")]
pub(crate) use alarm::AlarmState;
pub use cooldown::Cooldown;
pub use damping::damping;
pub use due::Due;
#[cfg(all(feature = "alloc", any(feature = "std", feature = "libm")))]
pub(crate) use due::is_before;
pub(crate) use fine_time::FineTime;
pub use local_clock::LocalClock;
pub use timer::Timer;
