//! The stages that a frame's time passes through, and the fast path that skips them when it can.

use core::ops::{Deref, DerefMut};
use core::time::Duration;

use crate::flow::{CatchUp, TimeScale};
use crate::steps::TickBounds;
use crate::stops::Stops;
use crate::ticks::Accumulator;
use crate::time::exact::{MILLION, femtos};

#[derive(Clone, Debug)]
pub(super) struct Stages {
    pub(super) catch_up: CatchUp,
    pub(super) scale: TimeScale,
    pub(super) stops: Stops,
    pub(super) accumulator: Accumulator,
    pub(super) backlog_cut: BacklogCut,
}

/// When the ticks that are owed will be cut down to `max_lag`. Usually they won't: the limit only
/// keeps more from being added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum BacklogCut {
    None,
    AtNextFrame,
    BeforeNextTick,
}

impl Stages {
    /// Takes a frame of `real` time through each phase. Returns the game time that it added, and
    /// whether it was skipped.
    pub(super) fn add_frame(&mut self, real: Duration) -> (u128, bool) {
        let (speed, before) = (self.accumulator.speed(), self.accumulator.owed());
        self.accumulator.record_picture();
        self.stops.time_from_now();

        let frozen = self.stops.frozen_before_next_tick(&self.accumulator);
        let limited = self.catch_up.limit(real, frozen, speed, self.accumulator.backlog());
        if self.scale.is_paused() {
            return (0, limited.skipped);
        }
        self.accumulator.add(limited.admitted);
        if speed.millionths == 0 {
            // No game time comes at scale 0, but a freeze is timed in real time.
            self.stops.spend_real_time_on_freeze(femtos(real), &self.accumulator);
        }
        let dropped = self.apply_stops(before, limited.refused);
        let added = self.accumulator.owed().max(before).abs_diff(before);
        self.accumulator.give_up(dropped);
        self.cut_backlog(BacklogCut::AtNextFrame);
        (added, limited.skipped)
    }

    /// Takes back what is owed past a stop. Returns the part of the time that the limits `refused`
    /// which wasn't spent at a stop.
    pub(super) fn apply_stops(&mut self, kept: i128, refused: u128) -> u128 {
        let refused = self.stops.stop_at_freezes(kept, refused, &mut self.accumulator);
        self.stops.stop_at_hold(kept, refused, &mut self.accumulator)
    }

    /// True if a tick is due, but a pause, a hold or a freeze keeps it back.
    pub(super) fn is_due_tick_withheld(&self) -> bool {
        self.accumulator.is_tick_due()
            && (self.scale.is_paused() || self.stops.withhold_next_tick(&self.accumulator))
    }

    /// Plans a cut, unless the backlog is one that could have built up at normal speed.
    pub(super) fn plan_backlog_cut(&mut self, when: BacklogCut) {
        let speed = self.accumulator.speed_at(self.scale.millionths().max(MILLION));
        if self.accumulator.backlog() > self.catch_up.most_owed(speed) {
            self.backlog_cut = self.backlog_cut.max(when);
        }
    }

    pub(super) fn cut_backlog(&mut self, now: BacklogCut) {
        if self.backlog_cut >= now {
            self.backlog_cut = BacklogCut::None;
            self.accumulator
                .give_up_backlog_over(self.catch_up.most_owed(self.accumulator.speed()));
        }
    }
}

/// The stages, with a fast path for when none has any work: a short frame is then only added, and a
/// due tick only taken. Any mutable borrow of the stages turns the fast path off.
#[derive(Clone, Debug)]
pub(super) struct WatchedStages {
    stages: Stages,
    /// Frames shorter than this take the fast path. It is 0 while the fast path is off.
    fast_under_nanos: u32,
}

impl WatchedStages {
    pub(super) fn new(stages: Stages) -> Self {
        Self { stages, fast_under_nanos: 0 }
    }

    /// Turns the fast path on, if the stages allow it. Call it just after `add_frame`.
    pub(super) fn try_fast_path(&mut self) {
        if !self.scale.is_paused() && self.stops.is_empty() {
            self.fast_under_nanos = self.catch_up.ignores_under_nanos();
        }
    }

    #[inline]
    pub(super) fn is_fast_path_on(&self) -> bool {
        self.fast_under_nanos > 0
    }

    /// Adds a frame if it can take the fast path, and returns its game time.
    #[inline]
    pub(super) fn add_fast_frame(&mut self, delta: Duration) -> Option<u128> {
        let (nanos, accumulator) = (delta.subsec_nanos(), &mut self.stages.accumulator);
        (delta.as_secs() == 0 && nanos < self.fast_under_nanos && !accumulator.is_tick_due())
            .then(|| accumulator.add_short_frame(nanos))
    }

    /// Takes a tick that is due, and leaves the fast path as it is.
    #[inline]
    pub(super) fn take_tick(&mut self) -> TickBounds {
        self.stages.accumulator.take_tick()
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
        self.fast_under_nanos = 0;
        &mut self.stages
    }
}
