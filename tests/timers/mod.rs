//! Timers, cooldowns and local clocks.

mod changing_cooldowns;
mod easing;
mod local_clock;
mod occurrences;
