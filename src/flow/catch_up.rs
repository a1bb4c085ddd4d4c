//! How much of a long frame the game tries to make up.

use core::time::Duration;

use super::{GameSpeed, Rest};
use crate::time::exact::{MILLION, excess, signed};

pub(crate) const DEFAULT_MAX_LAG: Duration = Duration::from_millis(250);

/// A frame's game time, split into the part that the limits let in and the part that they refused.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LimitedFrame {
    pub(crate) admitted: u128,
    pub(crate) refused: u128,
    pub(crate) skipped: bool,
}

/// The game time that is owed as a frame begins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Owed {
    /// All of the owed time. It is below zero after a tick that came early.
    pub(crate) total: i128,
    /// The part of the total that is whole ticks.
    pub(crate) backlog: u128,
}

#[derive(Clone, Debug)]
pub(crate) struct CatchUp {
    pub(crate) skip_frames_over: Option<Duration>,
    pub(crate) max_lag: Option<Duration>,
    last_was_overlong: bool,
    pub(crate) rest: Rest,
}

impl CatchUp {
    pub(crate) fn new(skip_frames_over: Option<Duration>, max_lag: Option<Duration>) -> Self {
        Self { skip_frames_over, max_lag, last_was_overlong: false, rest: Rest::OVER }
    }

    /// `max_lag` in game time. A time scale above 1 multiplies it.
    pub(crate) fn most_owed(&self, speed: GameSpeed) -> u128 {
        let speed = GameSpeed { millionths: speed.millionths.max(MILLION), ..speed };
        match self.max_lag {
            None => u128::MAX,
            // Restoring a save can make a stepper variable while its limit is zero. It then uses
            // the default limit.
            Some(Duration::ZERO) => speed.tick.unwrap_or_else(|| speed.game_time(DEFAULT_MAX_LAG)),
            // With less than two ticks, a stepper with a slow rate would drop time in every frame.
            Some(lag) => speed.game_time(lag).max(2 * speed.tick.unwrap_or(0)),
        }
    }

    /// While no tick is due, a frame shorter than this needs no call to [`Self::limit`].
    pub(crate) fn ignores_under_nanos(&self) -> u32 {
        let limits = self.skip_frames_over.into_iter().chain(self.max_lag);
        let lower = limits.filter_map(|limit| limit.as_nanos().try_into().ok()).min();
        if self.last_was_overlong { 0 } else { lower.unwrap_or(u32::MAX) }
    }

    /// Applies the limits to a frame of `real` time. The first `frozen` of that time is spent in a
    /// freeze, and doesn't count towards `skip_frames_over`. So a loop may sleep through a freeze
    /// without having its frame skipped.
    pub(crate) fn limit(
        &mut self,
        real: Duration,
        frozen: Duration,
        speed: GameSpeed,
        owed: Owed,
    ) -> LimitedFrame {
        let (offered, flowing) = (speed.game_time(real), real.saturating_sub(frozen));
        let overlong = self.skip_frames_over.is_some_and(|limit| flowing > limit)
            && speed.tick.is_none_or(|tick| speed.game_time(flowing) > 2 * tick);
        // One overlong frame is a suspend or a breakpoint. A run of them is a slow machine.
        let skipped = overlong && !self.last_was_overlong;
        self.last_was_overlong = overlong;

        let room = match self.lone_tick(speed) {
            _ if skipped => 0,
            Some(tick) => excess(signed(most_owed_for_one_tick(tick, offered, owed)), owed.total),
            None => self.most_owed(speed).saturating_sub(owed.backlog),
        };
        LimitedFrame { admitted: offered.min(room), refused: offered.saturating_sub(room), skipped }
    }

    /// With `max_lag` at zero, the game time that must still pass before another tick may run.
    /// Otherwise 0.
    pub(crate) fn rest_before_tick(&self, speed: GameSpeed) -> u128 {
        self.lone_tick(speed).map_or(0, |tick| self.rest.left(tick, speed))
    }

    /// The length of a fixed tick if `max_lag` is zero, so that a frame runs at most one tick.
    fn lone_tick(&self, speed: GameSpeed) -> Option<u128> {
        speed.tick.filter(|_| self.max_lag == Some(Duration::ZERO))
    }
}

/// The most that may be owed after a frame that runs only one tick.
fn most_owed_for_one_tick(tick: u128, offered: u128, owed: Owed) -> u128 {
    if offered >= 2 * tick {
        // After a stall, the tick after this one is a whole tick away.
        tick
    } else if offered.saturating_add_signed(owed.total) >= 2 * tick {
        // Frames come about as often as ticks. Leave half a tick owed after this tick, so that
        // noise in the next frames is least likely to drop more time.
        tick + tick / 2
    } else {
        2 * tick
    }
}
