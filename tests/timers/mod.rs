//! Alarms, timers, cooldowns and local clocks.

mod alarms;
mod changing_cooldowns;
mod easing;
mod local_clock;
mod long_periods;
mod occurrences;
mod sleepers;
mod stretched_ticks;
