//! The crate's error type.

use core::fmt;
use core::time::Duration;

/// A value that was refused. The call that returned it changed nothing, except that
/// [`Hits::play`](crate::Hits::play) finishes its tick if the fault appears part of the way through.
///
/// ```
/// use steadystep::{Error, Stepper};
///
/// let error = Stepper::variable().set_time_scale(-1.0).unwrap_err();
/// assert!(matches!(error, Error::TimeScale { .. }));
/// assert_eq!(error.to_string(), "time scale is -1.0; it must be from 0 to 1,000,000");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A rate of zero, or of more than 1 MHz.
    #[error("rate is {ticks} ticks in {seconds} s; it must be above 0 and at most 1 MHz")]
    #[non_exhaustive]
    Rate {
        /// The number of ticks given.
        ticks: u32,
        /// The number of seconds given.
        seconds: u32,
    },

    /// A rate in hertz that is NaN, too slow to hold, or over 1 MHz.
    #[error("rate is {value:?} Hz; it must be from 2.33e-10 Hz to 1 MHz")]
    #[non_exhaustive]
    Hertz {
        /// The rate given.
        value: f64,
    },

    /// A period under a microsecond or over 2³² − 1 seconds.
    #[error("tick period is {value:?}; it must be from 1 µs (1 MHz) to 4,294,967,295 s")]
    #[non_exhaustive]
    Period {
        /// The period given.
        value: Duration,
    },

    /// A time scale that is NaN, negative or over 1,000,000.
    #[error("time scale is {value:?}; it must be from 0 to 1,000,000")]
    #[non_exhaustive]
    TimeScale {
        /// The scale given.
        value: f64,
    },

    /// A frame delta that is NaN or infinite.
    #[error("frame delta is {value:?} s; it must be finite")]
    #[non_exhaustive]
    Delta {
        /// The delta given, in seconds.
        value: f64,
    },

    /// A builder limit of zero.
    #[error("{setting} is 0; it must be above 0, or None for no limit")]
    #[non_exhaustive]
    ZeroLimit {
        /// The name of the builder method.
        setting: &'static str,
    },

    /// A shortest step that is longer than the longest.
    #[error("min_step is {min:?}; it must be at most max_step, which is {max:?}")]
    #[non_exhaustive]
    StepRange {
        /// The shortest step.
        min: Duration,
        /// The longest step.
        max: Duration,
    },

    /// An allowed movement that isn't finite and positive.
    #[error("max_movement is {value:?}; it must be finite and above 0")]
    #[non_exhaustive]
    Movement {
        /// The number of radii, or the distance, given.
        value: f64,
    },

    /// A body whose speed, or squared speed, is NaN, infinite or negative.
    #[error(
        "{name} of body {index} is {value:?}; it must be finite and at least 0",
        name = if *.squared { "speed_squared" } else { "speed" }
    )]
    #[non_exhaustive]
    Speed {
        /// The body's index in the list that was given.
        index: usize,
        /// The value given.
        value: f64,
        /// Whether that is a squared speed, as it is from all but
        /// [`Motion::from_speed`](crate::Motion::from_speed).
        squared: bool,
    },

    /// A body whose radius is NaN, zero or negative.
    #[error("radius of body {index} is {value:?}; it must be above 0")]
    #[non_exhaustive]
    Radius {
        /// The body's index in the list that was given.
        index: usize,
        /// Its radius.
        value: f64,
    },

    /// A body whose acceleration is NaN, infinite or negative.
    #[error("acceleration of body {index} is {value:?}; it must be finite and at least 0")]
    #[non_exhaustive]
    Acceleration {
        /// The body's index in the list that was given.
        index: usize,
        /// Its acceleration.
        value: f64,
    },

    /// A body whose spin is NaN or infinite.
    #[error("spin of body {index} is {value:?} rad/s; it must be finite")]
    #[non_exhaustive]
    Spin {
        /// The body's index in the list that was given.
        index: usize,
        /// Its spin, in radians a second.
        value: f64,
    },

    /// A spinning body whose reach is NaN, infinite or negative.
    #[error("reach of body {index} is {value:?}; it must be finite and at least 0")]
    #[non_exhaustive]
    Reach {
        /// The body's index in the list that was given.
        index: usize,
        /// Its reach.
        value: f64,
    },

    /// A body whose clearance is NaN.
    #[error("clearance of body {index} is NaN; it must be a number, or infinite for no limit")]
    #[non_exhaustive]
    Clearance {
        /// The body's index in the list that was given.
        index: usize,
    },

    /// Columns of bodies that aren't all the same length.
    #[error("column {column} has {length} values; it must have {expected}, like the first")]
    #[non_exhaustive]
    ColumnLength {
        /// The column's place, from 0: the axes of velocity, then the radii.
        column: usize,
        /// Its length.
        length: usize,
        /// The first column's length.
        expected: usize,
    },

    /// A step limit that is NaN or negative.
    #[error("step limit is {value:?} s; it must be at least 0")]
    #[non_exhaustive]
    StepLimit {
        /// The limit given, in seconds.
        value: f64,
    },

    /// A body that needs steps under 100 ns, when the stepper has no
    /// [`min_step`](crate::Builder::min_step).
    #[error(
        "body {index} needs steps of {limit:?} s; it must need at least 100 ns (cap its speed, raise \
         max_movement, find its hits with end_at_contact on longer steps, or set min_step to accept \
         coarse steps)"
    )]
    #[non_exhaustive]
    TooFast {
        /// The body's index in the list that was given.
        index: usize,
        /// The longest step in which it would not move too far, in seconds.
        limit: f64,
    },

    /// A step limit so short beside its tick that the tick would hardly advance.
    #[error(
        "step limit{body} is {limit:?} s, too short to make progress; it must be at least 2^-24 of \
         its {tick:?} s tick (raise min_step or max_step, or use shorter ticks)",
        body = OfBody(*.index)
    )]
    #[non_exhaustive]
    NoProgress {
        /// The limit after `min_step` and `max_step`, in seconds.
        limit: f64,
        /// The tick's length, in seconds.
        tick: f64,
        /// The body that needs such short steps. It is `None` when the limit is from `max_step` or
        /// from [`next_within`](crate::Steps::next_within).
        index: Option<usize>,
    },

    /// A counter with no frequency, or with a width that a `u64` can't hold.
    #[error("counter is {bits} bits at {frequency} Hz; it must be 1 to 64 bits and above 0 Hz")]
    #[non_exhaustive]
    Counter {
        /// The counts per second given.
        frequency: u64,
        /// The width given.
        bits: u32,
    },

    /// A clock that stood still while its resolution was measured.
    #[error("clock did not advance in {readings} readings; it must run to be measured")]
    #[non_exhaustive]
    ClockStopped {
        /// How often it was read.
        readings: u32,
    },

    /// A mouse movement that isn't finite, or that would make its sum infinite.
    #[error("mouse movement is ({x:?}, {y:?}); it and its sum must be finite")]
    #[non_exhaustive]
    MouseMovement {
        /// The horizontal movement given.
        x: f64,
        /// The vertical movement given.
        y: f64,
    },

    /// A percentile that is NaN, negative or over 100.
    #[error("percentile is {value:?}; it must be from 0 to 100")]
    #[non_exhaustive]
    Percentile {
        /// The percentile given.
        value: f64,
    },

    /// A `min_steps_per_tick` that is zero, or more than a tick can have.
    #[error("min_steps_per_tick is {value}; it must be from 1 to 16,777,216")]
    #[non_exhaustive]
    MinSteps {
        /// The number given.
        value: u32,
    },

    /// A seek by a variable stepper, whose ticks have no set length.
    #[error("tick {number} can't be sought, as the stepper is variable; it must have a rate")]
    #[non_exhaustive]
    Seek {
        /// The tick number given.
        number: u64,
    },

    /// A local or followed clock's speed that is NaN, negative or over 10,000.
    #[error("clock speed is {value:?}; it must be from 0 to 10,000")]
    #[non_exhaustive]
    ClockSpeed {
        /// The speed given.
        value: f64,
    },

    /// A top speed for [`Stepper::chase`](crate::Stepper::chase) that is NaN or under 1.
    #[error("most_speed is {value:?}; it must be at least 1")]
    #[non_exhaustive]
    MostSpeed {
        /// The speed given.
        value: f64,
    },

    /// More bodies than `Hits` can play in one tick.
    #[error(
        "there are {value} bodies; there must be at most {most} (a tick may start with 16,777,216, and \
         add 250,000)"
    )]
    #[non_exhaustive]
    BodyCount {
        /// The number of bodies given, plus any that were added.
        value: usize,
        /// The most that this tick could have.
        most: usize,
    },

    /// More pairs of bodies near each other than `Hits` can play in one tick.
    #[error(
        "over {most} pairs of the {bodies} bodies come near each other in this tick; there must be at \
         most that many (use Bounds::layers to leave out pairs that never meet, or play shorter ticks)"
    )]
    #[non_exhaustive]
    Crowded {
        /// The number of bodies.
        bodies: usize,
        /// The most pairs that so many bodies may have.
        most: usize,
    },

    /// A body whose bounds are invalid, now or later in the tick: they are NaN, a low end is above
    /// its high end, or they lie wholly at infinity.
    #[error(
        "bounds of body {index} run from {low:?} to {high:?} in this tick; its place and velocity must \
         be finite, and its radius at least 0"
    )]
    #[non_exhaustive]
    Bounds {
        /// The body's index in the list that was given.
        index: usize,
        /// The low end of the first axis that is broken.
        low: f64,
        /// The high end of that axis.
        high: f64,
    },

    /// A pair of bodies whose gap is NaN.
    #[error(
        "gap between bodies {} and {} is NaN; it must be a distance, or infinite if they never meet",
        indices[0],
        indices[1]
    )]
    #[non_exhaustive]
    Gap {
        /// The bodies' indices in the list that was given.
        indices: [usize; 2],
    },
}

/// Writes " of body 3" into a message, or nothing if the body isn't known.
struct OfBody(Option<usize>);

impl fmt::Display for OfBody {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |index| write!(formatter, " of body {index}"))
    }
}
