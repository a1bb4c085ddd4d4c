//! Changing how time flows while the game runs.

use core::time::Duration;

use super::Stepper;
use crate::error::Error;
use crate::flow::{Rest, TimeScale};
use crate::time::Rate;

/// # Changing the flow of time
impl<C> Stepper<C> {
    /// Stops game time at once. Ticks that were already due wait until you resume, and
    /// [`alpha`](Self::alpha) stands still. The pause's real time is not made up afterwards.
    ///
    /// Keep beginning frames during the pause, or else call [`resync`](Self::resync) as you resume.
    pub fn pause(&mut self) {
        self.change_setting(|stepper| stepper.stages.scale.pause());
    }

    /// Ends a pause. Does nothing otherwise.
    pub fn resume(&mut self) {
        self.change_setting(|Self { stages, .. }| {
            let single_ticks = stages.scale.resume();
            let untaken = stages.accumulator.units().of_ticks(single_ticks.into());
            stages.accumulator.add(untaken);
        });
    }

    /// Whether the stepper is paused.
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.stages.scale.is_paused()
    }

    /// Advances a paused game by one tick: [`next_tick`](Self::next_tick) gives one extra tick,
    /// which is called a single tick. For a variable stepper it is 1/60 s long. Outside a pause
    /// this does nothing.
    ///
    /// The picture then shows that tick's end. If you ask for more single ticks than
    /// `max_ticks_per_frame`, a budget or [`max_lag`](crate::Builder::max_lag) allows in a frame,
    /// the rest come in the next frames. Each call resets the count for those limits, so this also
    /// works in a paused game that begins no frames.
    ///
    /// ```
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// stepper.pause();
    /// stepper.tick_once();
    /// assert!(stepper.next_tick().is_some());
    /// assert!(stepper.next_tick().is_none());
    /// ```
    pub fn tick_once(&mut self) {
        self.change_setting(|stepper| stepper.stages.scale.add_single_tick());
        if self.is_paused() {
            self.quota.renew();
        }
    }

    /// Makes the next frame count for no time. Call it after a loading screen, so that the game
    /// doesn't try to make up the wait. Time that is already owed stays owed.
    pub fn resync(&mut self) {
        self.prepare_for_change();
        self.frame_timer.resync();
        self.stages.catch_up.rest = Rest::OVER;
    }

    /// Sets how many seconds of game time pass in a real second, from the next frame on. The
    /// default is 1.
    ///
    /// The scale is rounded to a millionth. It changes how often fixed ticks come, and never their
    /// length, so slow motion gives the same results as full speed.
    ///
    /// # Errors
    ///
    /// [`Error::TimeScale`] unless `scale` is from 0 to 1,000,000.
    pub fn set_time_scale(&mut self, scale: f64) -> Result<(), Error> {
        let millionths = TimeScale::checked(scale)?;
        self.change_setting(|stepper| stepper.stages.scale.set(millionths));
        Ok(())
    }

    /// The time scale, as rounded.
    #[must_use]
    pub fn time_scale(&self) -> f64 {
        self.stages.scale.get()
    }

    /// Changes the tick rate at once. A variable stepper becomes fixed.
    ///
    /// [`alpha`](Self::alpha) is kept, so nothing jumps on screen. At a slower rate the same alpha
    /// is more time, so more is then owed. Any whole ticks that were due become as many new ticks
    /// as fit in the same time. If that leaves less owed, the difference counts as
    /// [`dropped`](Self::dropped).
    ///
    /// A variable stepper keeps all of the time that was owed. If it has already run a tick, its
    /// alpha stays at 1 until the first fixed tick.
    pub fn set_rate(&mut self, rate: Rate) {
        self.change_setting(|Self { stages, steering, .. }| {
            let old_units = *stages.accumulator.units();
            stages.accumulator.set_rate(rate);
            steering.unsteered = old_units.convert(steering.unsteered, stages.accumulator.units());
        });
    }

    /// Changes [`max_lag`](crate::Builder::max_lag). The next frame cuts what is owed to the new
    /// limit.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroLimit`] if the limit is zero and the stepper is variable.
    pub fn set_max_lag(&mut self, limit: impl Into<Option<Duration>>) -> Result<(), Error> {
        let limit = limit.into();
        if self.rate().is_none() {
            above_zero("max_lag", limit)?;
        }
        self.change_setting(|stepper| stepper.stages.catch_up.max_lag = limit);
        Ok(())
    }

    /// Changes [`skip_frames_over`](crate::Builder::skip_frames_over), from the next frame on.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroLimit`] for a limit of zero.
    pub fn set_skip_frames_over(
        &mut self,
        limit: impl Into<Option<Duration>>,
    ) -> Result<(), Error> {
        let limit = above_zero("skip_frames_over", limit.into())?;
        self.change_setting(|stepper| stepper.stages.catch_up.skip_frames_over = limit);
        Ok(())
    }

    /// Sets the game time that is [`owed`](Self::owed), for an engine that lets a game edit its
    /// accumulator. Time that this takes away counts as [`dropped`](Self::dropped). Single ticks
    /// that are waiting in a pause aren't affected. The next frame cuts what is still owed to
    /// [`max_lag`](crate::Builder::max_lag).
    pub fn set_owed(&mut self, owed: Duration) {
        let now = self.smoothed_timestamp();
        self.change(|Self { stages, .. }| {
            let before = stages.accumulator.owed();
            stages.move_game_time(now, |stages| stages.accumulator.set_owed(owed));
            before
        });
    }

    /// Switches [`smoothing`](crate::Builder::smoothing) on or off, for a settings menu. Any time
    /// that smoothing had held back is added to the next frames.
    pub fn set_smoothing(&mut self, smooth: bool) {
        self.change_setting(|stepper| stepper.smoothing.switch(smooth));
    }

    /// Whether [`smoothing`](crate::Builder::smoothing) is on.
    #[must_use]
    pub fn is_smoothing(&self) -> bool {
        self.smoothing.is_on()
    }

    /// The tick rate, or `None` for a variable stepper.
    #[inline]
    #[must_use]
    pub fn rate(&self) -> Option<Rate> {
        self.stages.accumulator.rate()
    }
}

fn above_zero(setting: &'static str, limit: Option<Duration>) -> Result<Option<Duration>, Error> {
    if limit == Some(Duration::ZERO) { Err(Error::ZeroLimit { setting }) } else { Ok(limit) }
}
