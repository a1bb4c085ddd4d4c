//! Hit-stop and lockstep.

use core::time::Duration;

use super::Stepper;
use super::changes::Phase;
use super::stages::Stages;

/// # Stopping at a place
///
/// A **freeze** stops game time for a given length of real time, and a **hold** stops it before a
/// given tick. Both are called **stops**. As in a pause, the real time that passes is not made up
/// afterwards, and doesn't count as dropped. A stop changes when ticks run, and never what they
/// compute.
impl<C> Stepper<C> {
    /// Hit-stop: the picture stands still at the game time `at`, for exactly `real` of real time.
    /// The length is the same at any frame rate and time scale.
    ///
    /// Call it from the tick that finds the hit, with [`Hit::at`](crate::Hit::at),
    /// [`Step::end`](crate::Step::end) or [`Tick::end`](crate::Tick::end). The part of the frame
    /// that came after the hit counts towards the freeze, so [`drawn_time`](Self::drawn_time) stops
    /// on the impact.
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
    /// - If the picture has already passed `at`, the freeze starts at once. A variable stepper
    ///   draws the end of each tick, so its freeze starts at once for any moment in the present
    ///   tick.
    /// - Freezes that overlap don't add up. The picture stays at the first freeze's moment, and
    ///   moves again when the last of them would have ended.
    /// - Up to four separate freezes can be set at a time. If you set more, the last two become one
    ///   freeze that is as long as both.
    /// - A freeze is timed from when game time reaches it. If `max_ticks_per_frame` or a budget
    ///   delays or drops the ticks before it, the picture stands still only for what is left of the
    ///   freeze.
    /// - A change of rate while a tick is due can move game time back from a running freeze. The
    ///   rest of the freeze runs when game time has reached it again.
    /// - There is no picture until the first tick is due, so a freeze at time zero starts only
    ///   then.
    /// - A pause suspends a freeze. A [`seek`](Self::seek) ends every freeze.
    pub fn freeze(&mut self, at: Duration, real: Duration) {
        if real.is_zero() {
            return;
        }
        self.change(|stepper| {
            let Stages { stops, accumulator, .. } = &mut stepper.stages;
            stops.add_freeze(at, real, stepper.phase == Phase::InTick, accumulator)
        });
    }

    /// The real time still to be spent in the freezes that are set, including any that haven't
    /// started. Use it to limit how much hit-stop can pile up.
    #[must_use]
    pub fn frozen_for(&self) -> Duration {
        self.stages.stops.freezes.time_left_until(u128::MAX)
    }

    /// Lockstep: the tick with this number, and every later tick, waits until you move the hold.
    /// `None` removes the hold.
    ///
    /// Game time stops just before that tick would be due, so no burst of ticks follows. Move the
    /// hold before you begin a frame, so that the frame's time can be used.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// stepper.hold_at(3); // every player's input has come for ticks 0 to 2
    /// stepper.begin_frame_with(Duration::from_millis(200));
    /// while stepper.next_tick().is_some() {}
    /// assert_eq!((stepper.ticks(), stepper.until_next_tick()), (3, None));
    /// ```
    ///
    /// While the next tick is held, [`until_next_tick`](Self::until_next_tick) is `None`, and
    /// [single ticks](Self::tick_once) wait too. Game time stops 1/16,384 of a tick before the held
    /// tick would be due, which is a microsecond at 60 Hz. If a freeze lies in that last fraction,
    /// or is already delaying the held tick, the freeze's time may pass either during the hold or
    /// after it.
    pub fn hold_at(&mut self, tick: impl Into<Option<u64>>) {
        self.change_setting(|stepper| stepper.stages.stops.hold = tick.into());
    }
}
