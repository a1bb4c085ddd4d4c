//! A clock that runs at its own speed.

use core::time::Duration;

use super::FineTime;
use crate::error::Error;
use crate::ticks::{Tick, TickBounds};
use crate::time::exact::{duration, is_allowed_speed, round};

/// A speed is kept as a whole number of these parts. They are the finest binary parts in which
/// the greatest speed fits a `u64`.
const SPEED_PARTS: u64 = 1 << 50;

/// A clock for one object, or one group of objects, that runs at its own speed. Use it for haste,
/// a stun, or a slow motion that spares the player.
///
/// Call [`advance`](Self::advance) once in each of the game's ticks. It returns a *local tick*,
/// which is a [`Tick`] in the clock's own time. [`Alarm`](crate::Alarm), [`Timer`](crate::Timer),
/// [`Cooldown`](crate::Cooldown), [`damping`](crate::damping) and steps all work on a local tick
/// as they do on the game's. The clock is part of the game's world, so copy, save and roll it
/// back with the rest.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{Alarm, LocalClock, Rate, Stepper};
///
/// let mut clock = LocalClock::new();
/// let mut fuse = Alarm::at(clock.now() + Duration::from_secs(1));
/// let mut blasts = Vec::new();
///
/// let mut stepper = Stepper::fixed(Rate::HZ_60).preview(Duration::from_secs(2));
/// while let Some(tick) = stepper.next_tick() {
///     let is_stunned = (50..80).contains(&tick.number());
///     if let Some(local) = clock.advance(tick, if is_stunned { 0.0 } else { 1.0 })? {
///         blasts.extend(fuse.fire(local).map(|_| tick.number()));
///     }
/// }
/// assert_eq!(blasts, [90]); // later by the 30 ticks of the stun
/// # Ok::<(), steadystep::Error>(())
/// ```
///
/// # From local time to game time
///
/// Everything that comes from a local tick is in local time, including [`Due::at`](crate::Due::at),
/// [`Due::age`](crate::Due::age) and [`Step::end`](crate::Step::end). To find the game time of a
/// shot, divide its age by the speed, and count back from the end of the game's tick.
///
/// ```
/// # use std::time::Duration;
/// # use steadystep::{Cooldown, LocalClock, Rate, Stepper};
/// # let tick = Stepper::fixed(Rate::hz(10)?).tick_at(50).unwrap();
/// let (mut clock, mut gun, speed) = (LocalClock::new(), Cooldown::new(Rate::hz(10)?), 2.0);
/// let mut fired_at = Vec::new();
/// if let Some(local) = clock.advance(tick, speed)? { // the tick from 5 s to 5.1 s
///     while let Some(shot) = gun.fire(local) {
///         fired_at.push(tick.end().saturating_sub(Duration::from_secs_f64(shot.age() / speed)));
///     }
/// }
/// assert_eq!(fired_at, [5_000, 5_050].map(Duration::from_millis));
/// # Ok::<(), steadystep::Error>(())
/// ```
///
/// # Sharing steps with other bodies
///
/// Bodies that can hit each other must take their steps from the same tick, so use the game's
/// tick for them. A body on a local clock reports its speed and spin multiplied by the clock's
/// speed, and its acceleration multiplied by the square of the clock's speed. It then moves by
/// each step's `dt` multiplied by the clock's speed.
///
/// ```
/// # use steadystep::{Motion, Rate, Stepper};
/// # let tick = Stepper::fixed(Rate::hz(8)?).tick_at(0).unwrap();
/// let (mut x, velocity, radius, clock_speed) = (0.0, 32.0, 1.0, 0.25);
/// let mut steps = tick.steps(); // of a tick of 0.125 s
/// while let Some(step) = steps.next_for([Motion::from_speed(velocity * clock_speed, radius)])? {
///     x += velocity * step.dt() * clock_speed;
/// }
/// assert_eq!(x, 1.0);
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LocalClock {
    pub(crate) now: FineTime,
    pub(crate) ticks: u64,
}

impl LocalClock {
    /// Creates a clock at time zero, whose first tick will be number 0.
    #[must_use]
    pub const fn new() -> Self {
        Self { now: FineTime::of_nanos(0), ticks: 0 }
    }

    /// Adds the length of `tick`, multiplied by `speed`, to the clock, and returns that span of
    /// local time as a tick. At speed 0 the clock stands still and the result is `None`.
    ///
    /// Local ticks are numbered from 0, each starts where the one before ended, and they have the
    /// step settings of `tick`. A clock that has run at speed 1 since the game's first tick gives
    /// the same ticks as the game.
    ///
    /// Only the length of `tick` matters, so a clock carries on in a new level with a new stepper.
    /// `tick` may be another clock's local tick, and then the two speeds multiply. It may also be a
    /// [part](Tick::part) of a tick, and then each part is a local tick with its own number. Give a
    /// [partial tick](crate::Stepper::partial_tick) only to a copy of the clock.
    ///
    /// The speed is kept to within 10⁻¹⁵, so a speed under 4 × 10⁻¹⁶ counts as 0. Fractions of a
    /// nanosecond are carried over, so the speed may change on every tick without any drift. A
    /// [timer's allowance](crate::Timer::due) of a microsecond for rounding is in local time, so at
    /// speeds under about 0.0001 it can move an occurrence later by more than one tick.
    ///
    /// # Errors
    ///
    /// [`Error::ClockSpeed`] unless `speed` is from 0 to 10,000. The clock is then unchanged.
    #[inline]
    pub fn advance(&mut self, tick: Tick, speed: f64) -> Result<Option<Tick>, Error> {
        if !is_allowed_speed(speed) {
            return Err(Error::ClockSpeed { value: speed });
        }
        let speed_parts = round(speed * SPEED_PARTS as f64);
        if speed_parts == 0 {
            return Ok(None);
        }
        let game = tick.bounds();
        let length =
            FineTime::with_fraction(game.length_nanos, game.length_parts, game.parts_per_nano)
                .scaled(speed_parts, SPEED_PARTS);
        let Self { now: start, ticks: number } = *self;
        *self = Self { now: start.plus(length).capped(), ticks: number.saturating_add(1) };

        let bounds = TickBounds {
            start_nanos: start.nearest_nanos(),
            end_nanos: self.now.nearest_nanos(),
            whole_secs: game.whole_secs * speed,
            start_error_nanos: start.rounding_error(),
            length_nanos: length.nanos,
            length_parts: length.parts,
            parts_per_nano: FineTime::PARTS_PER_NANO,
        };
        Ok(Some(Tick::new(number, bounds, tick.rules()).cut_short(tick.dt() * speed)))
    }

    /// The clock's time, to the nearest nanosecond. It is where the last local tick ended, and it
    /// stops at [`Duration::MAX`].
    #[inline]
    #[must_use]
    pub fn now(&self) -> Duration {
        duration(self.now.nearest_nanos())
    }
}
