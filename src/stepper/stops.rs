//! Hit-stop and lockstep.

use core::time::Duration;

use super::Stepper;
use super::changes::Phase;
use super::stages::Stages;

/// # Stopping at a place
///
/// Time spent at either stop is like a pause's: neither owed nor dropped. Neither changes what any
/// tick computes.
impl<C> Stepper<C> {
    /// Hit-stop: stands the picture on the game time `at` for exactly `real` of real time, at any
    /// frame rate and scale.
    ///
    /// Call it from the tick that finds the hit, with [`Step::end`](crate::Step::end) or
    /// [`Tick::end`](crate::Tick::end). What is already owed beyond the hit counts towards the
    /// freeze, so [`drawn_time`](Self::drawn_time) stops on the impact.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let ms = Duration::from_millis;
    /// let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::hz(100)?);
    /// let drawn = [30, 20, 10].map(|delta| {
    ///     stepper.begin_frame_with(ms(delta));
    ///     while let Some(tick) = stepper.next_tick() {
    ///         if tick.number() == 0 {
    ///             stepper.freeze(ms(4), ms(40)); // a hit, 4 ms into the tick
    ///         }
    ///     }
    ///     stepper.drawn_time()
    /// });
    /// assert_eq!(drawn, [ms(4), ms(4), ms(10)]);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// - The picture never goes back, so a moment already passed means at once. So does any moment
    ///   in the present tick when variable.
    /// - Freezes that overlap end with the latest. Up to four others wait their turn; beyond that,
    ///   the last two become one as long as both.
    /// - A pause suspends a freeze. A [`seek`](Self::seek) ends them all.
    pub fn freeze(&mut self, at: Duration, real: Duration) {
        self.change(|stepper| {
            let Stages { stops, accumulator, .. } = &mut *stepper.stages;
            stops.add_freeze(at, real, stepper.phase == Phase::InTick, accumulator)
        });
    }

    /// The real time still to be spent in the freezes that are set.
    #[must_use]
    pub fn frozen_for(&self) -> Duration {
        self.stages.stops.freezes.time_left_until(u128::MAX)
    }

    /// Lockstep: the tick with this number, and later ones, are not handed out. `None` lets go.
    ///
    /// Time stops just before that tick would be due, so letting go brings no burst. Move the hold
    /// before beginning a frame, so that the frame's time can be used. While held,
    /// [`until_next_tick`](Self::until_next_tick) is `None`, and single ticks wait too.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// stepper.hold_at(3); // every player's input has come for ticks 0 to 2
    /// stepper.begin_frame_with(Duration::from_millis(200));
    /// while stepper.next_tick().is_some() {}
    /// assert_eq!((stepper.ticks(), stepper.until_next_tick()), (3, None));
    /// ```
    pub fn hold_at(&mut self, tick: impl Into<Option<u64>>) {
        self.change_setting(|stepper| stepper.stages.stops.hold = tick.into());
    }
}
