//! How far one frame may be stretched or shrunk to follow another clock.

use core::time::Duration;

use crate::time::Units;
use crate::time::exact::signed;

/// The widest gap to another clock that is closed gradually. At a tenth faster, that takes 2.5 s.
pub(crate) const WIDEST_STEERED_GAP: Duration = Duration::from_millis(250);
/// Following changes a frame by at most one part in this many.
const MOST_STEERED: i128 = 10;
/// A raw reading, such as an audio playhead, may repeat for this long while its clock runs on.
const COARSEST_READING: Duration = Duration::from_millis(100);
/// A target that has changed on every frame for this long is not a coarse reading.
const SMOOTH_AFTER: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, Default)]
pub(crate) struct Steering {
    /// The game time that this frame added. It is 0 once the frame has been steered.
    pub(crate) unsteered: u128,
    frames_since_call: u8,
    target: Option<Target>,
}

/// What the calls to `follow` have shown, since the last break in them.
#[derive(Clone, Copy, Debug, Default)]
struct Target {
    time: Duration,
    repeated_for: Duration,
    moved_for: Duration,
    /// True while the game stands still, until the target has caught up with it.
    is_awaited: bool,
}

impl Steering {
    #[inline]
    pub(crate) fn begin_frame(&mut self, game_time: u128) {
        self.unsteered = game_time;
        self.frames_since_call = self.frames_since_call.saturating_add(1);
    }

    /// Counts a call to `follow`. After a frame with no call, the old target says nothing.
    pub(crate) fn count_call(&mut self) {
        if core::mem::take(&mut self.frames_since_call) > 1 {
            self.forget_target();
        }
    }

    /// A `Follower` that was paused with the game may repeat its time as they both resume.
    pub(crate) fn forget_movement(&mut self) {
        self.target.iter_mut().for_each(|target| target.moved_for = Duration::ZERO);
    }

    pub(crate) fn forget_target(&mut self) {
        self.target = None;
    }

    /// A game that is only ahead of its target waits. It jumps back if the target itself went back.
    pub(crate) fn may_jump_back_to(&self, time: Duration) -> bool {
        self.target.is_none_or(|target| time < target.time)
    }

    pub(crate) fn jumped_to(&mut self, time: Duration) {
        (self.unsteered, self.target) = (0, Some(Target { time, ..Target::default() }));
    }

    /// The change that `follow` makes to this frame, when the target `time` is `gap` ahead.
    pub(crate) fn follow(&mut self, gap: i128, time: Duration, units: &Units) -> i128 {
        let frame = core::mem::take(&mut self.unsteered);
        let most = signed(frame) / MOST_STEERED;
        let mut target = self.target.map_or(Target { time, ..Target::default() }, |last| {
            last.followed_by(time, units.duration(frame), gap < -most)
        });
        target.is_awaited |= gap < -signed(units.of_nanos(WIDEST_STEERED_GAP.as_nanos()));
        self.target = Some(target);
        gap.clamp(if target.is_awaited { -signed(frame) } else { -most }, most)
    }

    /// The change that `chase` makes to this frame, when the target is `gap` ahead.
    pub(crate) fn chase(&mut self, gap: i128, most_speed: f64) -> i128 {
        let frame = signed(core::mem::take(&mut self.unsteered));
        gap.clamp(-frame, (frame as f64 * (most_speed - 1.0)) as i128)
    }
}

impl Target {
    fn followed_by(self, time: Duration, frame: Duration, is_behind_game: bool) -> Self {
        if time == self.time {
            // A `Follower`'s time repeats only once it has found that its clock stopped, so the
            // game waits for it at once. Only a coarse reading is given time to move again.
            let allowed =
                if self.moved_for > SMOOTH_AFTER { Duration::ZERO } else { COARSEST_READING };
            let repeated_for = self.repeated_for.saturating_add(frame);
            return Self {
                repeated_for,
                is_awaited: self.is_awaited || repeated_for > allowed,
                ..self
            };
        }
        let moved_for =
            if self.repeated_for.is_zero() { self.moved_for.saturating_add(frame) } else { frame };
        let is_awaited = self.is_awaited && is_behind_game;
        Self { time, repeated_for: Duration::ZERO, moved_for, is_awaited }
    }
}
