//! Steering: how much longer or shorter one frame may be made, to follow another clock.

use core::time::Duration;

use crate::time::Units;
use crate::time::exact::signed;

/// The widest gap to another clock that is closed gradually. At a tenth faster, that takes 2.5 s.
pub(crate) const WIDEST_STEERED_GAP: Duration = Duration::from_millis(250);
/// Following changes a frame by at most one part in this many.
const MOST_STEERED: i128 = 10;
/// How many times the target must change after a pause, before a repeated target stops the game. A
/// clock that was paused with the game takes a moment to resume, and that must not stop the game
/// again. One change isn't enough, because it may have happened as the pause began.
const MOVES_AFTER_A_PAUSE: u8 = 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Steering {
    /// The game time that this frame added. It is 0 once the frame has been steered, or has ticked.
    pub(crate) unsteered: u128,
    frames_since_call: u8,
    /// How many more times the target must change, once the game has caught up with it, before a
    /// repeated target means that the other clock has stopped.
    moves_to_resume: u8,
    target: Option<Target>,
}

/// The latest target that `follow` was given. A seek, or a frame with no call, clears it.
#[derive(Clone, Copy, Debug)]
struct Target {
    time: Duration,
    /// True while the game stands still, until the target has caught up with it.
    is_awaited: bool,
}

impl Steering {
    #[inline]
    pub(crate) fn begin_frame(&mut self, game_time: u128) {
        self.unsteered = game_time;
        self.frames_since_call = self.frames_since_call.saturating_add(1);
    }

    /// Ends this frame's steering. The game has begun to run the frame's ticks, so their time can't
    /// be taken back any more.
    #[inline]
    pub(crate) fn end_frame(&mut self) {
        self.unsteered = 0;
    }

    /// Counts a call to `follow`. A frame with no call may have been a pause, so the target from
    /// before such a frame is forgotten.
    pub(crate) fn count_call(&mut self, is_paused: bool) {
        let was_left = core::mem::take(&mut self.frames_since_call) > 1;
        let had_target = self.target.take_if(|_| was_left).is_some();
        if is_paused || had_target {
            self.moves_to_resume = MOVES_AFTER_A_PAUSE;
        }
    }

    pub(crate) fn forget_target(&mut self) {
        self.target = None;
    }

    /// Whether the game may jump back to `time`. It may if the target itself went back, or if there
    /// is no earlier target. A game that has merely got ahead of its target waits instead.
    pub(crate) fn may_jump_back_to(&self, time: Duration) -> bool {
        self.target.is_none_or(|target| time < target.time)
    }

    pub(crate) fn jumped_to(&mut self, time: Duration) {
        *self = Self { target: Some(Target { time, is_awaited: false }), ..Self::default() };
    }

    /// The change that `follow` makes to this frame, when the target `time` is `gap` ahead.
    pub(crate) fn follow(&mut self, gap: i128, time: Duration, units: &Units) -> i128 {
        let frame = signed(core::mem::take(&mut self.unsteered));
        let most = frame / MOST_STEERED;
        let is_repeat = self.target.is_some_and(|last| last.time == time);
        let was_awaited = self.target.is_some_and(|last| last.is_awaited);
        if !is_repeat && gap <= most {
            self.moves_to_resume = self.moves_to_resume.saturating_sub(1);
        }
        let is_awaited = (is_repeat && (was_awaited || self.moves_to_resume == 0))
            || (was_awaited && gap < -most)
            || gap < -signed(units.of_nanos(WIDEST_STEERED_GAP.as_nanos()));
        self.target = Some(Target { time, is_awaited });
        gap.clamp(if is_awaited { -frame } else { -most }, most)
    }

    /// The change that `chase` makes to this frame, when the target is `gap` ahead.
    pub(crate) fn chase(&mut self, gap: i128, most_speed: f64) -> i128 {
        let frame = signed(core::mem::take(&mut self.unsteered));
        gap.clamp(-frame, (frame as f64 * (most_speed - 1.0)) as i128)
    }
}
