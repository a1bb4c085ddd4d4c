//! Hit-stop and lockstep.

use core::time::Duration;

use super::Stepper;
use super::changes::Phase;
use super::stages::Stages;

/// # Stopping at a place
///
/// A freeze stops game time for a while, and a hold stops it at a tick. As in a pause, the real time
/// that passes is not made up afterwards, and doesn't count as dropped. No tick computes anything
/// different because of a stop.
impl<C> Stepper<C> {
    /// Hit-stop: the picture stands still at the game time `at`, for exactly `real` of real time.
    /// The length is the same at any frame rate and time scale.
    ///
    /// Call it from the tick that finds the hit, with [`Step::end`](crate::Step::end) or
    /// [`Tick::end`](crate::Tick::end). The part of the frame that came after the hit counts
    /// towards the freeze, so [`drawn_time`](Self::drawn_time) stops on the impact.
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
    /// - If the picture has already passed `at`, the freeze starts at once. For a variable stepper,
    ///   that is so for any moment in the present tick.
    /// - A freeze that would start while another is running doesn't add to it. The picture stays on
    ///   the first one's moment, and moves again when the later one would have ended.
    /// - Up to four separate freezes can wait their turn. With more, the last two become one that
    ///   is as long as both.
    /// - A freeze runs from when game time reaches it. If a cap or a budget keeps back or drops
    ///   the ticks that lead up to it, the picture stands for only what is left of it.
    /// - A change of rate while a tick is due can move game time back from a running freeze. The
    ///   rest of the freeze runs when game time has reached it again.
    /// - There is no picture until the first tick is due, so a freeze at zero runs only from then.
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
    /// [single ticks](Self::tick_once) wait too. Time stops 1/16,384 of a tick early, which is a
    /// microsecond at 60 Hz. A freeze that lies in that last fraction, or that is already keeping
    /// the held tick back, may be spent during the hold or after it.
    pub fn hold_at(&mut self, tick: impl Into<Option<u64>>) {
        self.change_setting(|stepper| stepper.stages.stops.hold = tick.into());
    }
}
