//! The stages that a frame's time passes through, in their order.

use core::time::Duration;

use super::timeline::{Line, Timeline};
use crate::flow::{CatchUp, Owed, TimeScale};
use crate::stops::Stops;
use crate::ticks::Accumulator;
use crate::time::exact::{MILLION, femtos};

#[derive(Clone, Debug)]
pub(super) struct Stages {
    pub(super) catch_up: CatchUp,
    pub(super) scale: TimeScale,
    pub(super) stops: Stops,
    pub(super) accumulator: Accumulator,
    pub(super) timeline: Timeline,
    /// The time scale of the present frame, or zero if the frame began in a pause.
    pub(super) running_millionths: u64,
    /// How often game time has stood still while real time passed.
    pub(super) standstills: u64,
}

/// A frame's real time, after smoothing. `length` is zero if the time between the two moments
/// wasn't measured, as after a resync.
#[derive(Clone, Copy)]
pub(super) struct RealFrame {
    pub(super) from: Duration,
    pub(super) to: Duration,
    pub(super) length: Duration,
}

impl Stages {
    pub(super) fn new(catch_up: CatchUp, accumulator: Accumulator) -> Self {
        Self {
            catch_up,
            scale: TimeScale::REAL_TIME,
            stops: Stops::default(),
            accumulator,
            timeline: Timeline::new(),
            running_millionths: MILLION,
            standstills: 0,
        }
    }

    /// Takes a frame through each stage. Returns the game time that the frame added, and whether
    /// the frame was skipped.
    pub(super) fn add_frame(&mut self, frame: RealFrame) -> (u128, bool) {
        let (speed, real) = (self.accumulator.speed(), frame.length);
        self.accumulator.record_picture();
        self.stops.time_from_now();
        let most_owed = self.catch_up.most_owed(speed);
        self.move_game_time(frame.from, |it| it.accumulator.give_up_backlog_over(most_owed));
        let start = self.start_on_timeline(frame);

        let before = self.accumulator.owed();
        let owed = Owed { total: before, backlog: self.accumulator.backlog() };
        let frozen = self.stops.frozen_before_next_tick(&self.accumulator);
        let limited = self.catch_up.limit(real, frozen, speed, owed);
        if !self.scale.is_paused() {
            self.accumulator.add(limited.admitted);
            if speed.millionths == 0 {
                // No game time comes at scale 0, but a freeze is timed in real time.
                self.stops.stand_for(femtos(real), &self.accumulator);
            }
            let dropped = self.apply_stops(frame.to, before, limited.refused);
            if dropped > 0 {
                // The start of the frame counts as the dropped part. The end is played, because it
                // is nearest to the moment that will be drawn.
                self.timeline.end(start, self.accumulator.last_start_femtos());
            }
            self.accumulator.give_up(dropped);
        }
        let added = self.accumulator.owed().max(before).abs_diff(before);
        self.standstills += u64::from(added == 0 && frame.to != frame.from);
        (added, limited.skipped)
    }

    /// Ends the present stretch, unless `frame` continues it at the same speed. Returns that
    /// stretch's line at the start of the frame.
    fn start_on_timeline(&mut self, frame: RealFrame) -> Line {
        let start = self.line_at(frame.from);
        self.running_millionths = if self.scale.is_paused() { 0 } else { self.scale.millionths() };
        match frame.to.checked_sub(frame.from) {
            None => self.timeline.clear(),
            Some(passed)
                if (passed, start.millionths) == (frame.length, self.running_millionths) => {}
            Some(_) => self.timeline.end(start, self.accumulator.last_start_femtos()),
        }
        start
    }

    /// Takes back the owed time that lies past a stop, in the frame that began at `now`. `refused`
    /// is the time that the catch-up limits didn't let in. Returns the part of it that wasn't spent
    /// at a stop.
    pub(super) fn apply_stops(&mut self, now: Duration, kept: i128, refused: u128) -> u128 {
        let Self { stops, accumulator, timeline, standstills, .. } = self;
        let millionths = self.running_millionths;
        let mut record = |accumulator: &Accumulator, stop: i128, reach: i128| {
            let unstopped = Line { real: now, game: accumulator.femtos_at(reach), millionths };
            let needed_from = accumulator.last_start_femtos();
            timeline.end_at(accumulator.femtos_at(stop), unstopped, needed_from);
            *standstills += 1;
        };
        let refused = stops.stop_at_freezes(kept, refused, accumulator, &mut record);
        stops.stop_at_hold(kept, refused, accumulator, &mut record)
    }

    /// Makes a change that may add or drop game time while no real time passes.
    pub(super) fn move_game_time(&mut self, now: Duration, change: impl FnOnce(&mut Self)) {
        let before = self.line_at(now);
        change(self);
        self.record_move_from(before);
    }

    /// If a change has moved game time away from `before`, keeps the old mapping from real time to
    /// game time, for input that is still queued.
    pub(super) fn record_move_from(&mut self, before: Line) {
        let (after, accumulator) = (self.line_at(before.real), &self.accumulator);
        if after.game > before.game {
            self.timeline.end(before, accumulator.last_start_femtos());
        } else if after.game < before.game {
            // What is dropped is the oldest of the time that was owed.
            self.timeline.end_at(accumulator.femtos_at(0), before, accumulator.last_start_femtos());
        }
    }

    /// The line of the present stretch, given that the present game time corresponds to the real
    /// moment `now`. The line holds the exact game time, so an event falls on the same nanosecond
    /// at any frame rate.
    pub(super) fn line_at(&self, now: Duration) -> Line {
        let single_ticks = self.accumulator.units().of_ticks(self.scale.single_ticks().into());
        let owed = self.accumulator.owed().saturating_add_unsigned(single_ticks);
        let game = self.accumulator.femtos_at(owed);
        Line { real: now, game, millionths: self.running_millionths }
    }

    /// True if a tick is due, but is delayed by a pause, a hold, a freeze, or the least time
    /// between two ticks (see `Rest`).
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
