//! Estimating the remote clock's time from observations.
//!
//! The estimate may fall. The follower's answers then wait for it, or jump back to it.

use super::glide::Glide;
use super::offsets::Offsets;
use super::outlier_run::OutlierRun;
use super::side::Side;
use super::speeds::Moment;
use super::{LONGEST_GLIDE, LONGEST_WAIT, MILLISECOND, Nanos, Observation};

/// An offset is an outlier if it is outside the usual range by over this, and by over half the
/// range's width.
const LEAST_TOLERANCE: Nanos = 20 * MILLISECOND;
/// A glide lasts a third of the time for which the tracker has been learning the offsets. So
/// corrections are quick at first, and gentle later.
const LEARNING_PER_GLIDE: Nanos = 3;
/// How long a reading may repeat before the remote clock counts as stopped. The least such time is
/// longer than an audio block of 2,048 samples at 44.1 kHz.
const LEAST_PATIENCE: Nanos = 60 * MILLISECOND;
const MOST_PATIENCE: Nanos = 500 * MILLISECOND;
/// A playhead is read on every frame, so a longer gap means that the program wasn't running.
const LONGEST_FRAME: Nanos = 1_000 * MILLISECOND;
/// In millionths. A smaller change of speed moves the offsets too little to matter.
const NOTABLE_SPEED_CHANGE: u64 = 50_000;
/// After a notable change of speed, only this many offsets are kept until all of them are new.
const OFFSETS_WHILE_RELEARNING: usize = 48;

/// The follower's state as an observation is passed in, which may be well after it was made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Present {
    pub(super) at: Moment,
    /// The time that the follower last gave out.
    pub(super) shown: Nanos,
}

/// The remote clock has stopped at `reading`, so from `since` on the estimate is `time`.
#[derive(Clone, Copy, Debug)]
struct Stop {
    reading: Nanos,
    since: Nanos,
    time: Nanos,
}

#[derive(Clone, Debug)]
pub(super) struct Tracker {
    side: Side,
    offsets: Offsets,
    glide: Glide,
    outliers: Option<OutlierRun>,
    stop: Option<Stop>,
    /// In scaled time.
    learning_since: Nanos,
    /// The speed at the last notable change, and how many offsets must still come to relearn it.
    learnt_speed: u64,
    left_to_relearn: usize,
    /// The last observation that the estimate was moved towards.
    pub(super) believed: Observation,
    /// The last observation that wasn't a repeat of the reading before it.
    previous: Observation,
    has_repeated: bool,
    /// How far the remote clock moved between the last two usual observations.
    reading_gap: Nanos,
}

impl Tracker {
    pub(super) fn new(side: Side, first: Observation) -> Self {
        Self {
            side,
            offsets: Offsets::new(first.offset()),
            glide: Glide::resting_at(first.offset()),
            outliers: None,
            stop: None,
            learning_since: first.at.scaled,
            learnt_speed: first.at.speed,
            left_to_relearn: 0,
            believed: first,
            previous: first,
            has_repeated: false,
            reading_gap: 0,
        }
    }

    pub(super) fn estimate(&self, at: Moment) -> Nanos {
        match self.stop {
            Some(stop) if at.local >= stop.since => stop.time,
            _ => at.scaled + self.glide.offset_at(at.scaled),
        }
    }

    pub(super) fn observe(&mut self, seen: Observation, present: Present) {
        self.note_speed(seen.at);
        if self.was_suspended_before(seen) {
            // A game that allows for latency asks about a little while ago.
            let since = seen.at.local - LONGEST_FRAME;
            self.stop = Some(Stop { reading: seen.remote, since, time: seen.remote });
            self.previous = seen;
            return;
        }
        if seen.remote == self.previous.remote {
            // A single repeat may be a packet that came twice.
            let is_repeating = core::mem::replace(&mut self.has_repeated, true);
            if is_repeating && self.has_stopped(seen) {
                self.stop_at(seen, present);
            }
            return;
        }
        self.has_repeated = false;
        // Even an observation that is out of order becomes the previous one. Otherwise a wild
        // reading far in the future would make all later ones look out of order.
        let previous = core::mem::replace(&mut self.previous, seen);
        // At speed 0 scaled time stands still, so an offset says nothing about the delay.
        if !seen.is_before(previous) && seen.at.speed > 0 {
            self.learn(seen, previous, present);
        }
    }

    fn learn(&mut self, seen: Observation, previous: Observation, present: Present) {
        let (low, high) = self.usual_range();
        let tolerance = LEAST_TOLERANCE.max((high - low) / 2);
        let distance = seen.offset() - seen.offset().clamp(low, high);
        if distance.abs() <= tolerance {
            self.reading_gap = seen.remote - previous.remote;
            self.add_offset(seen.offset());
            self.believe(seen, present);
        } else if self.is_resuming(seen, previous) {
            self.start_again_from(seen, present);
        } else if let Some(run) = self.outliers {
            let run = run.followed_by(seen.at.local, distance, tolerance);
            self.outliers = Some(run);
            if run.is_convincing() {
                self.start_again_from(seen, present);
            }
        } else {
            // A run of outliers counts as one offset, at the edge of the tolerance. That lets the
            // usual range grow if outliers become common.
            self.outliers = Some(OutlierRun::new(seen.at.local, distance));
            self.add_offset(seen.offset().clamp(low - tolerance, high + tolerance));
        }
    }

    fn usual_range(&self) -> (Nanos, Nanos) {
        self.offsets.usual_range(self.side.rarity())
    }

    fn add_offset(&mut self, offset: Nanos) {
        self.offsets.add(offset);
        if self.left_to_relearn > 0 {
            self.left_to_relearn -= 1;
            self.offsets.keep_newest(OFFSETS_WHILE_RELEARNING);
        }
    }

    /// A clock never changes speed at just the moment that it is said to: a song changes at its
    /// next block, and a server reports afterwards. So the offsets shift, and are learnt again.
    fn note_speed(&mut self, at: Moment) {
        if at.speed.abs_diff(self.learnt_speed) > NOTABLE_SPEED_CHANGE {
            (self.learnt_speed, self.left_to_relearn) = (at.speed, OFFSETS_WHILE_RELEARNING);
            // A link's glides become quick again. A playhead's are always quick enough.
            if self.side != Side::Level {
                self.learning_since = at.scaled;
            }
        }
    }

    fn start_again_from(&mut self, seen: Observation, present: Present) {
        (self.offsets, self.learning_since) = (Offsets::new(seen.offset()), seen.at.scaled);
        self.believe(seen, present);
    }

    /// Moves the estimate towards the followed end of the offsets, which now include `seen`'s.
    fn believe(&mut self, seen: Observation, Present { at, shown }: Present) {
        let goal = self.side.followed_end(self.usual_range());
        let gap = goal - self.glide.offset_at(at.scaled);
        // If a server slowed by more than it said, there are no snapshots left to draw during a
        // glide. So the estimate moves at once.
        let has_run_out =
            self.side == Side::Behind && self.left_to_relearn > 0 && gap < -LEAST_TOLERANCE;
        let is_standing = self.stop.is_some() || shown > self.estimate(at);
        self.glide = if gap.abs() > LONGEST_GLIDE || has_run_out || is_standing {
            Glide::resting_at(goal)
        } else {
            let length = (seen.at.scaled - self.learning_since) / LEARNING_PER_GLIDE;
            self.glide.redirected(at.scaled, goal, length.min(at.scale(self.side.slowest_glide())))
        };
        (self.believed, self.outliers, self.stop) = (seen, None, None);
    }

    /// Whether a song stood still while the program did, as at a breakpoint or in a suspend.
    /// Running on through that gap would leave the follower waiting for just as long.
    fn was_suspended_before(&self, seen: Observation) -> bool {
        self.side == Side::Level
            && self.stop.is_none()
            && seen.at.local - self.previous.at.local > LONGEST_FRAME
            && seen.remote >= self.believed.remote
            && self.usual_range().0 - seen.offset() > LONGEST_GLIDE
    }

    /// Whether the reading that `seen` repeats has lasted too long for a running clock.
    fn has_stopped(&self, seen: Observation) -> bool {
        if seen.at.speed == 0 {
            return seen.at.local - self.previous.at.local > LEAST_PATIENCE;
        }
        let [least, most] = [LEAST_PATIENCE, MOST_PATIENCE].map(|length| seen.at.scale(length));
        let patience = (2 * self.reading_gap).clamp(least, most);
        // Inputs that a stall held up all arrive at one game time, though the server ran on. They
        // arrive later than usual, whereas a stopped server makes inputs seem to arrive early.
        let may_be_queued =
            self.side == Side::Ahead && self.usual_range().0 - seen.offset() <= patience;
        seen.at.scaled - self.previous.at.scaled > patience && !may_be_queued
    }

    /// Stops the estimate where it is, or at the reading if the two are too far apart for a glide.
    fn stop_at(&mut self, seen: Observation, present: Present) {
        let (reading, estimate) = (seen.remote, self.estimate(present.at));
        if reading - estimate > LONGEST_GLIDE || self.estimate(seen.at) - reading > LONGEST_WAIT {
            *self = Self { reading_gap: self.reading_gap, ..Self::new(self.side, seen) };
            self.stop = Some(Stop { reading, since: Nanos::MIN, time: reading });
        } else if seen.at.speed > 0 && present.at.speed > 0 {
            // An announced pause needs no stop, and without one the time resumes at once.
            let since = self.stop.map_or(Nanos::MAX, |stop| stop.since).min(present.at.local);
            let is_far = estimate - reading > LONGEST_GLIDE;
            let time = if is_far { reading.max(present.shown) } else { estimate };
            self.stop = Some(Stop { reading, since, time });
        }
    }

    /// Whether a stopped clock has moved on a little. Readings that arrive in a burst don't count,
    /// because they come from a queue of late packets.
    fn is_resuming(&self, seen: Observation, previous: Observation) -> bool {
        let moved = self.stop.map_or(0, |stop| seen.remote - stop.reading);
        (1..=LONGEST_GLIDE).contains(&moved) && seen.at.local - previous.at.local >= MILLISECOND
    }
}
