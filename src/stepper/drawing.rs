//! What to draw, between two ticks.

use core::time::Duration;

use super::Stepper;
use super::changes::Phase;
use crate::ticks::Tick;
use crate::time::exact::duration;

const JUST_BELOW_ONE_F32: f32 = 1.0 - f32::EPSILON / 2.0;

/// # Drawing
impl<C> Stepper<C> {
    /// How far to draw from the previous tick's state towards the current one, from 0 to 1. It is
    /// the fraction of a tick that is owed.
    ///
    /// Alpha is below 1 once you have taken the frame's ticks, and it is 1 while a whole tick is
    /// owed. For a variable stepper it is always 1.
    ///
    /// A call such as [`hold_at`](Self::hold_at) or [`set_rate`](Self::set_rate) can reduce the
    /// time that is owed after you have drawn. Alpha then keeps its value until game time catches
    /// up, so that the picture doesn't go back.
    #[inline]
    #[must_use]
    pub fn alpha(&self) -> f64 {
        self.stages.accumulator.alpha()
    }

    /// [`alpha`](Self::alpha) as an `f32`. It never rounds up to 1.
    #[inline]
    #[must_use]
    pub fn alpha_f32(&self) -> f32 {
        let alpha = self.alpha();
        if alpha < 1.0 { (alpha as f32).min(JUST_BELOW_ONE_F32) } else { 1.0 }
    }

    /// The game time that the picture shows when you draw at [`alpha`](Self::alpha). It lies
    /// between the last tick's start and its end, and is zero before the first tick. Give it to
    /// [`History::at`](crate::History::at).
    ///
    /// ```
    /// # use std::time::Duration;
    /// let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::hz(100)?);
    /// stepper.begin_frame_with(Duration::from_millis(34));
    /// while stepper.next_tick().is_some() {}
    /// assert_eq!(stepper.drawn_time(), Duration::from_millis(24));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// From one frame to the next it never goes back, unless you seek, restore or set what is owed,
    /// or [`follow`](Self::follow) jumps.
    #[must_use]
    pub fn drawn_time(&self) -> Duration {
        duration(self.stages.accumulator.drawn_nanos())
    }

    /// The part of the next tick that has already passed, for drawing with no lag. Run it on a copy
    /// of the world, and draw that copy. Unlike extrapolation, this doesn't overshoot at a bounce.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::hz(10)?);
    /// let (mut x, speed) = (0.0, 80.0);
    ///
    /// stepper.begin_frame_with(Duration::from_millis(125));
    /// while let Some(tick) = stepper.next_tick() {
    ///     x += speed * tick.dt();
    /// }
    /// let drawn = stepper.partial_tick().map_or(x, |tick| x + speed * tick.dt());
    /// assert_eq!((x, drawn), (8.0, 10.0));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// Its steps are the next tick's own, bit for bit, except that the last ends early. Asking for
    /// it changes nothing in the stepper.
    ///
    /// When the result is `None`, draw the world as it is. That happens for a variable stepper, at
    /// alpha 0, and while a tick is waiting for you to take it. If a pause, a freeze or a hold
    /// delays a tick that is due, the partial tick is that whole tick.
    ///
    /// A picture that is drawn this way is a tick ahead of [`drawn_time`](Self::drawn_time), even
    /// in a [`freeze`](Self::freeze). It jumps at a change of rate.
    #[must_use]
    pub fn partial_tick(&self) -> Option<Tick> {
        let is_tick_coming = self.stages.accumulator.is_tick_due()
            && self.phase != Phase::AfterTicks
            && !self.stages.is_due_tick_withheld();
        let (bounds, dt) = self.stages.accumulator.partial_tick().filter(|_| !is_tick_coming)?;
        Some(Tick::new(self.ticks(), bounds, self.rules).cut_short(dt))
    }
}
