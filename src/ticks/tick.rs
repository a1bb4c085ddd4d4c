//! One tick of game time.

use core::ops::Range;
use core::time::Duration;

use super::{StepRules, TickBounds};
use crate::time::exact::duration;

/// One update's worth of game time, from [`Stepper::next_tick`](crate::Stepper::next_tick).
///
/// Advance the game by its [`dt`](Self::dt), or cut it into [`steps`](Self::steps). Two ticks are
/// equal if their numbers, places in time and step settings are.
#[derive(Clone, Copy, Debug)]
pub struct Tick {
    number: u64,
    dt: f64,
    rules: StepRules,
    bounds: TickBounds,
}

impl Tick {
    #[inline]
    pub(crate) fn new(number: u64, bounds: TickBounds, rules: StepRules) -> Self {
        Self { number, dt: bounds.whole_secs, rules, bounds }
    }

    pub(crate) fn cut_short(self, dt: f64) -> Self {
        Self { dt, ..self }
    }

    /// The tick's length in seconds, which is always above 0. A fixed tick has the same length at
    /// any time scale.
    #[inline]
    #[must_use]
    pub const fn dt(self) -> f64 {
        self.dt
    }

    /// [`dt`](Self::dt) as an `f32`.
    #[inline]
    #[must_use]
    pub const fn dt_f32(self) -> f32 {
        self.dt as f32
    }

    /// How many ticks came before this one.
    #[inline]
    #[must_use]
    pub const fn number(self) -> u64 {
        self.number
    }

    /// The game time at which the tick starts, which is where the one before ended. It is worked
    /// out exactly and then rounded to the nearest nanosecond, so it never drifts.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// let mut ahead = stepper.preview(Duration::from_secs(1));
    /// let last = std::iter::from_fn(|| ahead.next_tick()).last().unwrap();
    /// assert_eq!(last.start(), Duration::from_nanos(983_333_333));
    /// assert_eq!(last.end(), Duration::from_secs(1));
    /// ```
    #[inline]
    #[must_use]
    pub fn start(self) -> Duration {
        duration(self.bounds.start_nanos)
    }

    /// The game time at which the tick ends. For the latest tick, this is the stepper's
    /// [`simulated`](crate::Stepper::simulated) time.
    #[inline]
    #[must_use]
    pub fn end(self) -> Duration {
        duration(self.bounds.end_nanos)
    }

    /// The part of this tick that lies in a range of game time, or `None` if the range covers
    /// nothing of the tick. [`EventQueue::next_part`](crate::EventQueue::next_part) cuts ticks at
    /// input events, and a replay or a server can cut the same parts with this, bit for bit.
    ///
    /// A part is a `Tick` with the same number and step settings. Timers, cooldowns, local clocks
    /// and steps all work on it. Parts that meet add up to the tick, and each occurrence of a timer
    /// is in exactly one of them. A range that covers the whole tick gives the tick itself.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let ms = Duration::from_millis;
    /// # let stepper = steadystep::Stepper::fixed(steadystep::Rate::hz(100)?);
    /// let tick = stepper.tick_at(2).unwrap(); // from 20 to 30 ms
    /// let after_click = tick.part(ms(24)..Duration::MAX).unwrap();
    /// assert_eq!((after_click.number(), after_click.dt()), (2, 0.006));
    /// assert_eq!(tick.part(ms(30)..ms(40)), None);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    #[must_use]
    pub fn part(self, range: Range<Duration>) -> Option<Self> {
        let whole = self.start()..self.end();
        let (start, end) = (range.start.max(whole.start), range.end.min(whole.end));
        if (start..end) == whole {
            // A tick under a nanosecond long can start and end at the same time. Of two ranges
            // that meet there, only the later one covers it.
            return (range.contains(&start) || range == whole).then_some(self);
        }
        let bounds = || self.bounds.part(start.as_nanos(), end.as_nanos());
        (start < end).then(|| Self::new(self.number, bounds(), self.rules))
    }

    /// This tick, extended back to the game time `start`. Use it for something that is updated only
    /// now and then, such as a far enemy: keep the [`end`](Self::end) of its last update, and pass
    /// that here.
    ///
    /// The result is one long `Tick`, with the same number, end and step settings. Alarms, timers,
    /// cooldowns, local clocks and steps all work on it. A `start` inside this tick gives that
    /// [part](Self::part), and a `start` at or after its end gives `None`. This tick may itself be
    /// a part, a [partial tick](crate::Stepper::partial_tick) or a local tick.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use steadystep::{Rate, Stepper, Timer};
    /// # let stepper = Stepper::fixed(Rate::HZ_60);
    /// let tick = stepper.tick_at(179).unwrap(); // it ends at 3 s
    /// let slept = tick.since(Duration::from_secs(1)).unwrap();
    /// assert_eq!(slept.dt(), 2.0);
    /// assert_eq!(Timer::every(Rate::hz(4)?).due(slept).count(), 8);
    /// assert_eq!(tick.since(tick.end()), None);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// # A very long tick
    ///
    /// However long the result is, steps and hits treat it as one tick. Their limits on contacts
    /// apply to each tick, and most of [the limits of `Hits`](crate::Hits#limits) don't grow with
    /// the tick's length. So a body that keeps bouncing, or rests on another, can be less exact in
    /// one long tick than in many short ones, and with `Hits` it can jam. Update such a body on
    /// every tick, or cut the long tick into parts.
    ///
    /// A fast body needs as many steps as it would have needed in the skipped ticks. If that is too
    /// many for one tick, the result is [`Error::NoProgress`](crate::Error::NoProgress).
    #[must_use]
    pub fn since(self, start: Duration) -> Option<Self> {
        if start >= self.end() {
            return None;
        }
        let tick = if start < self.start() {
            let (bounds, dt) = self.bounds.stretched(start.as_nanos(), self.dt);
            Self::new(self.number, bounds, self.rules).cut_short(dt)
        } else {
            self.part(start..self.end())?
        };
        Some(Self { bounds: tick.bounds.in_whole_nanos(), ..tick })
    }

    #[inline]
    pub(crate) fn bounds(self) -> TickBounds {
        self.bounds
    }

    #[inline]
    pub(crate) fn rules(self) -> StepRules {
        self.rules
    }
}

impl PartialEq for Tick {
    fn eq(&self, other: &Tick) -> bool {
        let seen = |tick: &Self| (tick.number, tick.dt, tick.start(), tick.end(), tick.rules);
        seen(self) == seen(other)
    }
}
