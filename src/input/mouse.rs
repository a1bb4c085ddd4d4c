//! Mouse movement, added up until a tick takes it.

use core::time::Duration;

use super::spans::{Spans, sum};
use crate::error::Error;
use crate::ticks::Tick;

/// Adds up mouse or wheel movement, in any unit, until ticks take it.
///
/// When the mouse moves a body, each tick needs its own share of a frame's movement. Otherwise the
/// first tick of a slow frame gets all of it, and the body hits too hard. Call
/// [`spread_until`](Self::spread_until) once a frame, and [`take_for`](Self::take_for) in each tick.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{MouseSum, Rate, Stepper};
///
/// let (mut stepper, mut mouse) = (Stepper::fixed(Rate::hz(100)?), MouseSum::new());
/// mouse.add(8.0, -2.0)?;
///
/// stepper.begin_frame_with(Duration::from_millis(20));
/// mouse.spread_until(stepper.game_time());
/// while let Some(tick) = stepper.next_tick() {
///     assert_eq!(mouse.take_for(tick), [4.0, -1.0]);
/// }
/// # Ok::<(), steadystep::Error>(())
/// ```
///
/// A wheel's clicks should stay whole, so for a wheel call [`take`](Self::take) instead.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MouseSum {
    unspread: [f64; 2],
    spread: Spans,
}

impl MouseSum {
    /// Creates a sum with no movement in it.
    #[must_use]
    pub const fn new() -> Self {
        Self { unspread: [0.0; 2], spread: Spans::new() }
    }

    /// Adds one movement. Call it for each mouse event, or once a frame.
    ///
    /// # Errors
    ///
    /// [`Error::MouseMovement`] if the sum would be NaN or infinite.
    pub fn add(&mut self, x: f64, y: f64) -> Result<(), Error> {
        let unspread = sum(self.unspread, [x, y]);
        if !sum(self.spread.distance(), unspread.map(f64::abs)).iter().all(|axis| axis.is_finite())
        {
            return Err(Error::MouseMovement { x, y });
        }
        self.unspread = unspread;
        Ok(())
    }

    /// Spreads the movement that was added since the last call evenly over the game time since
    /// then. Call it once a frame, before the ticks, with
    /// [`Stepper::game_time`](crate::Stepper::game_time). The first call spreads from game time 0.
    ///
    /// No movement is lost. If game time has stood still or gone back, all that is waiting has
    /// been moved by `now`. If more than 32 frames are waiting for a tick, the shortest are joined,
    /// and their movement is spread over the joined time.
    pub fn spread_until(&mut self, now: Duration) {
        self.spread.push(now, core::mem::take(&mut self.unspread));
    }

    /// Takes the `[x, y]` movement that was made by the end of a tick, or of a
    /// [part](Tick::part) of one. It gives only what [`spread_until`](Self::spread_until) has spread.
    pub fn take_for(&mut self, tick: Tick) -> [f64; 2] {
        self.spread.take_until(tick.end())
    }

    /// Takes all the `[x, y]` movement that is waiting, whether or not it has been spread. Use it
    /// once a tick for a wheel, or to discard the movement made during a pause.
    ///
    /// ```
    /// let mut wheel = steadystep::MouseSum::new();
    /// wheel.add(0.0, 1.0)?; // two frames with no tick
    /// wheel.add(0.0, 2.0)?;
    /// assert_eq!(wheel.take(), [0.0, 3.0]);
    /// assert_eq!(wheel.take(), [0.0, 0.0]);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    pub fn take(&mut self) -> [f64; 2] {
        sum(self.spread.take_until(Duration::MAX), core::mem::take(&mut self.unspread))
    }
}
