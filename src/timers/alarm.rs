//! Something that happens once, even if the game checks it late.

use core::time::Duration;

use super::due::{Due, is_before};
use crate::ticks::Tick;

/// Something that happens once, at a game time: a fuse, the end of a poison, or the next line of a
/// cutscene.
///
/// Call [`fire`](Self::fire) in your ticks. If you don't call it in the tick that covers the
/// alarm's time, the alarm fires in the next tick in which you do. So an alarm is never lost.
///
/// An alarm remembers whether it has fired, so it is part of the game's world: clone, save and roll
/// it back with the rest. It isn't `Copy`, because firing an accidental copy would leave the
/// original to fire again. To stop or slow an alarm, as for a stun, give it the ticks of a
/// [`LocalClock`](crate::LocalClock). Its time is then a time on that clock.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{Alarm, Rate, Stepper};
///
/// let mut fuse = Alarm::at(Duration::from_secs_f32(0.7));
/// let mut blasts = Vec::new();
///
/// let mut stepper = Stepper::fixed(Rate::HZ_60).preview(Duration::from_secs(1));
/// while let Some(tick) = stepper.next_tick() {
///     if fuse.fire(tick).is_some() {
///         blasts.push(tick.number());
///     }
/// }
/// assert_eq!(blasts, [42]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Alarm {
    pub(crate) at: Duration,
    pub(crate) state: AlarmState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AlarmState {
    Waiting,
    Fired,
    /// Loaded from a stored one-off `Timer`, which doesn't record whether it has been due. The
    /// first call to `fire` works that out from its tick.
    Unknown,
}

impl Alarm {
    /// Creates an alarm for the game time `at`. For a delay, pass the delay added to [`Tick::end`]
    /// or to [`Due::at`].
    #[must_use]
    pub const fn at(at: Duration) -> Self {
        Self { at, state: AlarmState::Waiting }
    }

    /// Fires the alarm, if this tick ends after the alarm's time and it hasn't fired before.
    /// However late that is, [`Due::at`] is the alarm's own time, and [`Due::age`] says how long
    /// ago that was.
    ///
    /// As with a [`Timer`](crate::Timer::due), a time less than a microsecond before a tick's end
    /// belongs to the next tick. That allows for rounding, as in `Duration::from_secs_f32(0.7)`.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let stepper = steadystep::Stepper::fixed(steadystep::Rate::hz(10)?);
    /// let mut cure = steadystep::Alarm::at(Duration::from_secs(3));
    /// let late_tick = stepper.tick_at(49).unwrap(); // it ends at 5 s
    ///
    /// let due = cure.fire(late_tick).unwrap();
    /// assert_eq!((due.at(), due.age()), (Duration::from_secs(3), 2.0));
    /// assert_eq!(cure.fire(late_tick), None);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    #[inline]
    pub fn fire(&mut self, tick: Tick) -> Option<Due> {
        let (bounds, at_nanos) = (tick.bounds(), self.at.as_nanos());
        if self.state == AlarmState::Unknown {
            let was_due = is_before(at_nanos, bounds.start_nanos);
            self.state = if was_due { AlarmState::Fired } else { AlarmState::Waiting };
        }
        (self.state == AlarmState::Waiting && is_before(at_nanos, bounds.end_nanos)).then(|| {
            self.state = AlarmState::Fired;
            Due { number: 0, at_nanos, tick_end_nanos: bounds.end_nanos }
        })
    }

    /// The time from `at` until the alarm's time, or `None` once the alarm has fired. It is zero
    /// for an alarm whose time has come but which hasn't fired yet. So it is safe to remove every
    /// alarm that gives `None`.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let secs = Duration::from_secs;
    /// # let tick_at_4_s = steadystep::Stepper::fixed(steadystep::Rate::HZ_60).tick_at(240).unwrap();
    /// let mut fuse = steadystep::Alarm::at(secs(3));
    /// assert_eq!(fuse.remaining(secs(1)), Some(secs(2)));
    /// assert_eq!(fuse.remaining(secs(4)), Some(Duration::ZERO));
    ///
    /// fuse.fire(tick_at_4_s);
    /// assert_eq!(fuse.remaining(secs(4)), None);
    /// ```
    #[must_use]
    pub fn remaining(&self, at: Duration) -> Option<Duration> {
        (self.state != AlarmState::Fired).then(|| self.at.saturating_sub(at))
    }
}
