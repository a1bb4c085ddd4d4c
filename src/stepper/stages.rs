//! The stages that a frame's time passes through, in their order.

use core::time::Duration;

use crate::flow::{CatchUp, Owed, TimeScale};
use crate::stops::Stops;
use crate::ticks::Accumulator;
use crate::time::exact::femtos;

#[derive(Clone, Debug)]
pub(super) struct Stages {
    pub(super) catch_up: CatchUp,
    pub(super) scale: TimeScale,
    pub(super) stops: Stops,
    pub(super) accumulator: Accumulator,
}

impl Stages {
    /// Takes a frame of `real` time through each phase. Returns the game time that it added, and
    /// whether it was skipped.
    pub(super) fn add_frame(&mut self, real: Duration) -> (u128, bool) {
        let speed = self.accumulator.speed();
        self.accumulator.record_picture();
        self.stops.time_from_now();
        self.accumulator.give_up_backlog_over(self.catch_up.most_owed(speed));

        let before = self.accumulator.owed();
        let owed =
            Owed { total: self.accumulator.owed_or_zero(), backlog: self.accumulator.backlog() };
        let frozen = self.stops.frozen_before_next_tick(&self.accumulator);
        let limited = self.catch_up.limit(real, frozen, speed, owed);
        if self.scale.is_paused() {
            return (0, limited.skipped);
        }
        self.accumulator.add(limited.admitted);
        if speed.millionths == 0 {
            // No game time comes at scale 0, but a freeze is timed in real time.
            self.stops.spend_real_time_on_freezes(femtos(real), &self.accumulator);
        }
        let dropped = self.apply_stops(before, limited.refused);
        let added = self.accumulator.owed().max(before).abs_diff(before);
        self.accumulator.give_up(dropped);
        (added, limited.skipped)
    }

    /// Takes back what is owed past a stop. Returns the part of the time that the limits `refused`
    /// which wasn't spent at a stop.
    pub(super) fn apply_stops(&mut self, kept: i128, refused: u128) -> u128 {
        let refused = self.stops.stop_at_freezes(kept, refused, &mut self.accumulator);
        self.stops.stop_at_hold(kept, refused, &mut self.accumulator)
    }

    /// True if a tick is due, but a pause, a hold, a freeze or the rest after a tick keeps it back.
    pub(super) fn is_due_tick_withheld(&self) -> bool {
        self.accumulator.is_tick_due()
            && (self.scale.is_paused()
                || self.stops.withhold_next_tick(&self.accumulator)
                || self.catch_up.rest_before_tick(self.accumulator.speed()) > 0)
    }

    /// How many ticks fit in `max_lag`.
    pub(super) fn most_ticks(&self) -> u64 {
        let most_owed = self.catch_up.most_owed(self.accumulator.speed());
        most_owed.div_ceil(self.accumulator.units().per_tick).try_into().unwrap_or(u64::MAX)
    }
}
