//! Mouse movement, added up until a tick takes it.

use crate::error::Error;

/// Adds up mouse or wheel movement, in any unit, until a tick takes it.
///
/// ```
/// use steadystep::MouseSum;
///
/// let mut look = MouseSum::new();
/// look.add(3.0, -1.0)?; // two frames with no tick
/// look.add(2.0, 0.5)?;
/// assert_eq!(look.take(), [5.0, -0.5]);
/// assert_eq!(look.take(), [0.0, 0.0]);
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MouseSum {
    total: [f64; 2],
}

impl MouseSum {
    /// Creates a sum with no movement in it.
    #[must_use]
    pub const fn new() -> Self {
        Self { total: [0.0; 2] }
    }

    /// Adds one movement. Call it for each mouse event, or once a frame.
    ///
    /// # Errors
    ///
    /// [`Error::MouseMovement`] if the sum would be NaN or infinite.
    pub fn add(&mut self, x: f64, y: f64) -> Result<(), Error> {
        let total = [self.total[0] + x, self.total[1] + y];
        if !total.iter().all(|part| part.is_finite()) {
            return Err(Error::MouseMovement { x, y });
        }
        self.total = total;
        Ok(())
    }

    /// Returns the `[x, y]` movement since the last call. Call it once a tick.
    pub fn take(&mut self) -> [f64; 2] {
        core::mem::take(&mut self.total)
    }
}
