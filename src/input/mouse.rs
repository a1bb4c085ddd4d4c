//! Mouse movement, added up until a tick takes it.

use core::time::Duration;

use super::spans::{Spans, sum};
use crate::error::Error;
use crate::stepper::{Progress, Stepper};
use crate::ticks::Tick;
use crate::time::exact::femtos;

/// Adds up mouse or wheel movement, in any unit, until ticks take it.
///
/// When the mouse moves a body, each tick needs its own share of a frame's movement. Otherwise the
/// first tick of a slow frame gets all of it, and the body hits too hard. Call
/// [`spread`](Self::spread) once a frame, and [`take_for`](Self::take_for) in each tick.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{MouseSum, Rate, Stepper};
///
/// let (mut stepper, mut mouse) = (Stepper::fixed(Rate::hz(100)?), MouseSum::new());
/// mouse.add(8.0, -2.0)?;
///
/// stepper.begin_frame_with(Duration::from_millis(20));
/// mouse.spread(&stepper);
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
    last_spread: Option<Progress>,
}

impl MouseSum {
    /// Creates a sum with no movement in it.
    #[must_use]
    pub const fn new() -> Self {
        Self { unspread: [0.0; 2], spread: Spans::new(), last_spread: None }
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
    /// then. Call it once a frame, after beginning the frame and before its ticks. The first call
    /// spreads from game time 0.
    ///
    /// Movement that is made while game time stands still is dropped, so that a body doesn't leap
    /// afterwards. In a pause or a skipped frame, all of the frame's movement is dropped. In a
    /// freeze or at a hold, only the share for the time that was stopped is dropped. No other
    /// movement is lost:
    ///
    /// - If neither game time nor real time has passed, as on a coarse clock, the movement waits
    ///   for the next call.
    /// - If game time has gone back, as in a seek, all of the waiting movement goes to the next
    ///   tick.
    /// - If more than 32 frames are waiting for a tick, the shortest are joined, and their movement
    ///   is spread over the joined time.
    pub fn spread<C>(&mut self, stepper: &Stepper<C>) {
        let now = stepper.progress();
        let start = Progress { standstills: now.standstills, ..Progress::default() };
        let last = self.last_spread.replace(now).unwrap_or(start);
        let has_stood = now.standstills != last.standstills;
        let share = if has_stood {
            // A freeze that a tick sets takes back game time that has already been given movement.
            self.spread.forget_after(now.game);
            share_played(last, now)
        } else if now.game != last.game {
            1.0
        } else if now.real != last.real {
            0.0
        } else {
            return;
        };
        let movement = core::mem::take(&mut self.unspread);
        self.spread.push(now.game, movement.map(|axis| axis * share));
    }

    /// Takes the `[x, y]` movement that was made by the end of a tick, or of a [part](Tick::part)
    /// of a tick. Movement that was added since the last call to [`spread`](Self::spread) isn't
    /// included.
    pub fn take_for(&mut self, tick: Tick) -> [f64; 2] {
        self.spread.take_until(tick.end())
    }

    /// Takes all the `[x, y]` movement that is waiting, whether or not it has been spread. Use it
    /// once a tick for a wheel.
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

/// The share of the real time from `last` to `now` in which game time ran.
fn share_played(last: Progress, now: Progress) -> f64 {
    let played = femtos(now.game.saturating_sub(last.game)) as f64;
    let offered = now.real.abs_diff(last.real).as_nanos() as f64 * now.millionths as f64;
    if played == 0.0 { 0.0 } else { (played / offered).min(1.0) }
}
