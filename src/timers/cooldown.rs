//! A trigger that fires at exactly its rate.

use core::time::Duration;

use super::FineTime;
use super::due::{Due, is_before};
use super::period::Period;
use crate::ticks::Tick;
use crate::time::Rate;
use crate::time::exact::{MOST_NANOS, duration};

/// Limits how often something can be done, such as firing a gun.
///
/// A cooldown remembers its last shot, so it is part of the game's world: copy, save and roll it
/// back with the rest. Its times are those of the ticks that you give it. With the ticks of a
/// [`LocalClock`](crate::LocalClock), every time here is a time on that clock.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{Cooldown, Rate, Stepper};
///
/// let mut gun = Cooldown::new(Rate::ratio(850, 60)?); // rounds a minute
/// let mut shots = 0;
///
/// let mut stepper = Stepper::fixed(Rate::HZ_60).preview(Duration::from_secs(60));
/// while let Some(tick) = stepper.next_tick() {
///     // ...while the trigger is held:
///     while let Some(_shot) = gun.fire(tick) {
///         shots += 1;
///     }
/// }
/// assert_eq!(shots, 850);
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cooldown {
    period: Period,
    /// A run is a series of evenly spaced shots. Each shot is timed from the start of its run, so
    /// that rounding errors never add up. A break in the firing, a new rate or `set_ready` starts a
    /// new run.
    pub(crate) run_start: FineTime,
    pub(crate) shots_in_run: u64,
    pub(crate) shots: u64,
}

impl Cooldown {
    /// Creates a cooldown that is ready to fire, and that allows shots at `rate`.
    #[must_use]
    pub const fn new(rate: Rate) -> Self {
        let run_start = FineTime::of_nanos(0);
        Self { period: Period::of(rate), run_start, shots_in_run: 0, shots: 0 }
    }

    /// Fires the next shot in this tick, if the cooldown allows one. While the trigger is held,
    /// call it until it returns `None`.
    ///
    /// A held trigger fires at exactly the rate, even if that is several shots in a tick. After a
    /// break in the firing, the first shot comes at the tick's start, and the missed shots are not
    /// made up. To have that shot at the moment of the click, call this in each
    /// [part](crate::EventQueue::next_part) of the tick.
    pub fn fire(&mut self, tick: Tick) -> Option<Due> {
        let bounds = tick.bounds();
        let (start, end) = (bounds.start_nanos.min(MOST_NANOS), bounds.end_nanos.min(MOST_NANOS));
        let mut at_nanos = self.ready_nanos();
        if is_before(at_nanos, start) {
            at_nanos = start;
            self.start_run(FineTime::of_nanos(start));
        } else if !is_before(at_nanos, end) {
            return None;
        }
        let due = Due { number: self.shots, at_nanos, tick_end_nanos: end };
        self.shots_in_run = self.shots_in_run.checked_add(1)?;
        self.shots = self.shots.saturating_add(1);
        Some(due)
    }

    /// Changes the rate from the time `at` on, for a buff or a penalty. Usually `at` is the start
    /// of the present tick. If the cooldown has fired since `at`, the change counts from that shot.
    ///
    /// The fraction of the wait that is left at `at` is kept, so the change gives no free shot. A
    /// cooldown that is ready at `at` stays ready, and a wait from [`set_ready`](Self::set_ready)
    /// is always scaled from `at`. Shots keep their numbering. Setting the same rate changes
    /// nothing, and the rate may change on every tick without any drift.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use steadystep::{Cooldown, Rate, Stepper};
    /// # let first_tick = Stepper::fixed(Rate::HZ_60).tick_at(0).unwrap();
    /// let mut swing = Cooldown::new(Rate::ratio(1, 4)?); // one swing in 4 s
    /// swing.fire(first_tick);
    ///
    /// let now = Duration::from_secs(1);
    /// swing.set_rate(Rate::ratio(1, 2)?, now); // three quarters of the wait are left
    /// assert_eq!(swing.remaining(now), Duration::from_millis(1_500));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    pub fn set_rate(&mut self, rate: Rate, at: Duration) {
        let (old, new) = (self.period, Period::of(rate));
        if new == old {
            return;
        }
        let time_of = |shot: u64| self.run_start.plus(old.times(shot));
        let (ready, last_shot) =
            (time_of(self.shots_in_run), self.shots_in_run.checked_sub(1).map(time_of));
        self.period = new;
        if let Some(last_shot) = last_shot.filter(|&shot| shot >= FineTime::of(at)) {
            // The whole wait is left. The shot starts the new run, so a second change finds it too.
            (self.run_start, self.shots_in_run) = (last_shot.capped(), 1);
        } else {
            let rescaled = |wait| FineTime::of(at).plus(old.rescale(wait, new));
            self.start_run(ready.since(at).map_or(ready, rescaled));
        }
    }

    /// Lets the next shot come at the time `at`, whether that is sooner or later than it would
    /// have come. Use it for a reload, a jam or a refund. Shots keep their numbering.
    ///
    /// If `at` has already passed, the cooldown is ready. So `set_ready(Duration::ZERO)` readies
    /// a gun that is carried to a new level, whose game time starts again from zero.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use steadystep::{Cooldown, Rate, Stepper};
    /// # let tick = Stepper::fixed(Rate::HZ_60).tick_at(0).unwrap();
    /// let mut gun = Cooldown::new(Rate::hz(10)?);
    /// if let Some(last_round) = gun.fire(tick) {
    ///     gun.set_ready(last_round.at() + Duration::from_secs(2));
    /// }
    /// assert_eq!(gun.remaining(tick.start()), Duration::from_secs(2));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    pub fn set_ready(&mut self, at: Duration) {
        self.start_run(FineTime::of(at));
    }

    /// The time from `at` until the cooldown can fire again, or zero if it is ready.
    ///
    /// For a cooldown bar, pass [`Stepper::game_time`](crate::Stepper::game_time), or
    /// [`LocalClock::now`](crate::LocalClock::now) if the cooldown runs on a local clock. Don't
    /// pass `drawn_time`: it can be earlier than the last shot, which makes the result longer than
    /// the period.
    #[must_use]
    pub fn remaining(&self, at: Duration) -> Duration {
        duration(self.ready_nanos().saturating_sub(at.as_nanos()))
    }

    #[cfg(feature = "serde")]
    pub(crate) fn rate(self) -> Rate {
        self.period.rate()
    }

    fn start_run(&mut self, at: FineTime) {
        (self.run_start, self.shots_in_run) = (at.capped(), 0);
    }

    fn ready_nanos(&self) -> u128 {
        self.period.nanos_of(self.shots_in_run.into(), self.run_start)
    }
}
