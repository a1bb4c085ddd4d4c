//! The stages that game time passes, and the one place that knows when none of them has work.

use core::ops::{Deref, DerefMut};
use core::time::Duration;

use crate::flow::{CatchUp, TimeScale};
use crate::stops::Stops;
use crate::ticks::Accumulator;

#[derive(Clone, Debug)]
pub(super) struct Stages {
    pub(super) catch_up: CatchUp,
    pub(super) scale: TimeScale,
    pub(super) stops: Stops,
    pub(super) accumulator: Accumulator,
}

/// The stages, and whether they are *clear*: a short frame would only be added, and a due tick only
/// taken. Any other way to change them ends that, so no setter has anything to remember.
#[derive(Clone, Debug)]
pub(super) struct WatchedStages {
    stages: Stages,
    /// How short a frame must be. It is 0 while they aren't clear.
    clear_under_nanos: u32,
}

impl WatchedStages {
    pub(super) fn new(stages: Stages) -> Self {
        Self { stages, clear_under_nanos: 0 }
    }

    /// Looks at the stages afresh, once a frame has been through them all. A budget is work too.
    pub(super) fn review(&mut self, has_budget: bool) {
        let Stages { catch_up, scale, stops, accumulator } = &self.stages;
        let is_clear =
            !has_budget && !scale.is_paused() && stops.is_empty() && accumulator.is_in_its_stride();
        self.clear_under_nanos = if is_clear { catch_up.ignores_under_nanos() } else { 0 };
    }

    #[inline]
    pub(super) fn are_clear(&self) -> bool {
        self.clear_under_nanos > 0
    }

    /// Adds a frame if no stage could touch it, and returns its game time.
    #[inline]
    pub(super) fn add_clear_frame(&mut self, delta: Duration) -> Option<u128> {
        let (nanos, accumulator) = (delta.subsec_nanos(), &mut self.stages.accumulator);
        (delta.as_secs() == 0 && nanos < self.clear_under_nanos && !accumulator.is_tick_due())
            .then(|| accumulator.add_short_frame(nanos))
    }

    /// Takes a tick that is due while they are clear, and returns its seconds.
    #[inline]
    pub(super) fn take_clear_tick(&mut self) -> f64 {
        self.stages.accumulator.take_tick_in_stride()
    }
}

impl Deref for WatchedStages {
    type Target = Stages;

    #[inline]
    fn deref(&self) -> &Stages {
        &self.stages
    }
}

impl DerefMut for WatchedStages {
    fn deref_mut(&mut self) -> &mut Stages {
        self.clear_under_nanos = 0;
        &mut self.stages
    }
}
