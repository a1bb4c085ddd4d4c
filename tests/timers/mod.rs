//! Alarms, timers, cooldowns and local clocks.

mod alarms;
mod changing_cooldowns;
mod easing;
mod local_clock;
mod long_periods;
mod occurrences;
mod sleepers;
mod stretched_ticks;

use std::time::Duration;

use steadystep::Tick;

use crate::common::{fixed, started};

/// The ticks of a new game's first `span`.
fn ticks(rate: u32, span: Duration) -> impl Iterator<Item = Tick> {
    let mut ahead = started(fixed(rate)).preview(span);
    std::iter::from_fn(move || ahead.next_tick())
}
