//! Keeping game time in line with another clock.

use core::time::Duration;

use super::Stepper;
use super::stages::Stages;
use crate::error::Error;
use crate::flow::{Steering, WIDEST_STEERED_GAP};
use crate::stops::Freezes;
use crate::time::Units;
use crate::time::exact::signed;

/// What [`Stepper::follow`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Followed {
    /// The game ran a little faster or slower, or waited. Its ticks go on in order.
    Steered,
    /// Game time jumped forwards or back, so the game's world is now from the wrong time. Load a
    /// snapshot, or move the song's chart. The ticks in between are skipped, or run again.
    Jumped,
}

/// # Following another clock
impl<C> Stepper<C> {
    /// Keeps [`game_time`](Self::game_time) in line with another clock, such as a server's or a
    /// song's. The `target` is that clock's time, and usually comes from a
    /// [`Follower`](crate::Follower). Call this once a frame, after beginning the frame and before
    /// taking its ticks.
    ///
    /// The call makes the present frame count for up to 10% more or less game time, which is called
    /// steering. Steering takes up to 2.5 s to close a gap of 250 ms. When the target is further
    /// away than that, game time jumps to it instead, as in a [`seek`](Self::seek), and no tick is
    /// left due.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use steadystep::Followed;
    /// # let ms = Duration::from_millis;
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// stepper.begin_frame_with(ms(10));
    /// assert_eq!((stepper.follow(ms(50)), stepper.owed()), (Followed::Steered, ms(11)));
    ///
    /// stepper.begin_frame_with(ms(10));
    /// assert_eq!((stepper.follow(ms(9_000)), stepper.ticks()), (Followed::Jumped, 540));
    /// ```
    ///
    /// - The game jumps back only if the target itself went back, or if this is the first target
    ///   since a seek or since a frame in which you didn't call `follow`. Otherwise, a game that is
    ///   over 250 ms ahead stands still until the target has caught up.
    /// - If the target is the same as in the frame before, the game stands still once it has
    ///   reached the target. So an audio position that moves in blocks needs a `Follower`. After a
    ///   pause, or a frame with no call, the game first runs up to 250 ms past such a target,
    ///   because a song that was paused with the game takes a moment to resume.
    /// - A jump goes no further than a [hold](Self::hold_at). A variable stepper keeps its tick
    ///   number in a jump.
    /// - The 10% is a share of the frame's game time, after the time scale. It isn't included in
    ///   [`Frame::game_delta`](crate::Frame::game_delta). Steering doesn't correct a gap that comes
    ///   only from the time that smoothing has [`held_back`](Self::held_back).
    /// - A frame can't be steered after its first [`next_tick`](Self::next_tick). A later call
    ///   still records its target and may jump, but it doesn't change the frame's length.
    /// - While the stepper is paused, the call does nothing.
    pub fn follow(&mut self, target: Duration) -> Followed {
        self.steering.count_call(self.is_paused() || self.time_scale() == 0.0);
        if self.is_paused() {
            return Followed::Steered;
        }
        let Some(landing) = self.landing_of_jump_to(target) else {
            self.steer(target, |steering, gap, units| steering.follow(gap, target, units));
            return Followed::Steered;
        };
        self.change(|Self { stages, steering, .. }| {
            stages.accumulator.jump_to(landing);
            stages.stops.freezes = Freezes::default();
            stages.timeline.clear();
            steering.jumped_to(target);
            stages.accumulator.owed()
        });
        Followed::Jumped
    }

    /// Catches up with `target` without skipping a tick, for a game that must run them all, as in
    /// lockstep. Call it where you would call [`follow`](Self::follow).
    ///
    /// The present frame counts for anything from no time up to `most_speed` times its length,
    /// whichever brings [`game_time`](Self::game_time) nearest to the target. Game time never
    /// jumps.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let ms = Duration::from_millis;
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::hz(100)?);
    /// stepper.begin_frame_with(ms(10));
    /// stepper.chase(ms(2_000), 3.0)?; // the server is 2 s ahead
    /// assert_eq!(std::iter::from_fn(|| stepper.next_tick()).count(), 3);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// Like `follow`, it stops at a [hold](Self::hold_at), and doesn't correct for the time that
    /// smoothing has held back. It does nothing in a pause, or after the frame's first
    /// [`next_tick`](Self::next_tick).
    ///
    /// # Errors
    ///
    /// [`Error::MostSpeed`] if `most_speed` is under 1, or NaN.
    pub fn chase(&mut self, target: Duration, most_speed: f64) -> Result<(), Error> {
        if most_speed.is_nan() || most_speed < 1.0 {
            return Err(Error::MostSpeed { value: most_speed });
        }
        if !self.is_paused() {
            self.steer(target, |steering, gap, _| steering.chase(gap, most_speed));
        }
        Ok(())
    }

    /// The game nanosecond to jump to, or `None` if the game should be steered instead.
    fn landing_of_jump_to(&self, target: Duration) -> Option<u128> {
        let Stages { stops, accumulator, .. } = &self.stages;
        let widest = signed(accumulator.units().of_nanos(WIDEST_STEERED_GAP.as_nanos()));
        if accumulator.gap_to(target.as_nanos()) < -widest {
            return self.steering.may_jump_back_to(target).then_some(target.as_nanos());
        }
        let landing = match stops.hold {
            _ if stops.is_next_tick_held(accumulator) => return None,
            Some(hold) if self.rate().is_some() => {
                accumulator.tick_at(hold).start_nanos.min(target.as_nanos())
            }
            _ => target.as_nanos(),
        };
        (accumulator.gap_to(landing) > widest).then_some(landing)
    }

    /// Lengthens or shortens this frame. `change_for` gets the gap to `target`, and returns the
    /// game time to add.
    fn steer(
        &mut self,
        target: Duration,
        change_for: impl FnOnce(&mut Steering, i128, &Units) -> i128,
    ) {
        self.change(|Self { stages, steering, smoothing, .. }| {
            let accumulator = &mut stages.accumulator;
            let (before, gap) = (accumulator.owed(), accumulator.gap_to(target.as_nanos()));
            // The target may or may not share this loop's timer noise. So it counts as reached
            // anywhere between the smoothed game time and the one without smoothing.
            let per_real_nano = signed(accumulator.speed().per_real_nano());
            let smoothed_away = per_real_nano.saturating_mul(smoothing.debt_nanos().into());
            let gap = gap - gap.clamp(smoothed_away.min(0), smoothed_away.max(0));
            accumulator.steer(change_for(steering, gap, accumulator.units()));
            before
        });
    }
}
