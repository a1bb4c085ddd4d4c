//! How real time lines up with game time.

use core::time::Duration;

use crate::time::exact::{MILLION, nearest_duration};

/// Where the events of the ticks that are still to run lie in game time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeline {
    pub(super) present: Line,
    /// A pause, a stop, dropped time or a new scale breaks the line. An event from just before the
    /// break may still be waiting for its tick, and only the old line gives that event's moment.
    pub(super) before_break: Option<Line>,
    pub(super) is_paused: bool,
}

impl Timeline {
    /// The game time at which a tick should apply an event. A tick that runs while time stands
    /// still takes all the input so far, and has no place for later input.
    pub(crate) fn due_at(self, timestamp: Duration) -> Option<Duration> {
        if self.is_paused || self.present.millionths == 0 {
            return (timestamp <= self.present.began).then_some(Duration::ZERO);
        }
        let old = self.before_break.filter(|old| timestamp <= old.began);
        Some(old.unwrap_or(self.present).game_time_at(timestamp))
    }
}

/// Game time running steadily, up to the beginning of a frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    /// The frame's beginning, in real time and in game time.
    pub(super) began: Duration,
    pub(super) game_femtos: u128,
    /// The time scale, which is also the femtoseconds of game time in a real nanosecond.
    pub(super) millionths: u64,
}

impl Line {
    /// The game time at the frame's beginning.
    pub(super) fn end(self) -> Duration {
        self.game_time_at(self.began)
    }

    /// The line as it was before a frame of `real_delta` that added `game_femtos`.
    pub(super) fn a_frame_earlier(self, real_delta: Duration, game_femtos: u128) -> Self {
        let began = self.began.saturating_sub(real_delta);
        Self { began, game_femtos: self.game_femtos.saturating_sub(game_femtos), ..self }
    }

    pub(super) fn game_time_at(self, timestamp: Duration) -> Duration {
        let apart =
            timestamp.abs_diff(self.began).as_nanos().saturating_mul(self.millionths.into());
        let femtos = if timestamp < self.began {
            self.game_femtos.saturating_sub(apart)
        } else {
            self.game_femtos.saturating_add(apart)
        };
        nearest_duration(femtos, MILLION.into())
    }
}
