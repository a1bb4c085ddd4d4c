//! Timers, cooldowns and local clocks.

mod changing_cooldowns;
mod local_clock;
mod occurrences;
