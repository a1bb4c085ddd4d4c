//! A value with its state from the tick before.

use super::Interpolate;

/// Keeps the last two states of a value, so that you can draw it smoothly between ticks.
///
/// Call [`push`](Self::push) once a tick. To draw, pass [`Stepper::alpha`](crate::Stepper::alpha)
/// to [`at`](Self::at). With the `serde` feature, it is stored as the fields `previous` and
/// `current`.
///
/// ```
/// use steadystep::Interpolated;
///
/// let mut x = Interpolated::new(0.0);
/// x.push(8.0);
/// assert_eq!(x.at(0.25), 2.0);
///
/// x.teleport(1_000.0);
/// assert_eq!(x.at(0.25), 1_000.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Interpolated<T> {
    previous: T,
    current: T,
}

impl<T> Interpolated<T> {
    /// Creates a value at rest: both states are `value`.
    #[must_use]
    pub fn new(value: T) -> Self
    where
        T: Clone,
    {
        Self { previous: value.clone(), current: value }
    }

    /// Records a tick's result. Call it on every tick, even if the value hasn't changed, or the
    /// last movement is drawn over and over.
    pub fn push(&mut self, value: T) {
        self.previous = core::mem::replace(&mut self.current, value);
    }

    /// Jumps to `value`, with nothing drawn on the way there.
    pub fn teleport(&mut self, value: T)
    where
        T: Clone,
    {
        *self = Self::new(value);
    }

    /// Applies the same change to both states, which keeps the motion between them. Use it when a
    /// body wraps round the edge of the world, or when the origin moves.
    ///
    /// ```
    /// # let mut x = steadystep::Interpolated::new(798.0);
    /// x.push(802.0); // from 798, on a screen 800 wide
    /// x.shift(|x| *x -= 800.0);
    /// assert_eq!(x.at(0.75), 1.0);
    /// ```
    pub fn shift(&mut self, mut change: impl FnMut(&mut T)) {
        change(&mut self.previous);
        change(&mut self.current);
    }

    /// The state before the last [`push`](Self::push).
    #[must_use]
    pub const fn previous(&self) -> &T {
        &self.previous
    }

    /// The newest state.
    #[must_use]
    pub const fn current(&self) -> &T {
        &self.current
    }
}

impl<T: Interpolate> Interpolated<T> {
    /// The value `alpha` of the way from the previous state to the current one. The result
    /// is one tick behind the game, and never overshoots.
    #[must_use]
    pub fn at(&self, alpha: f64) -> T {
        self.previous.interpolate(&self.current, alpha)
    }

    /// The value `alpha` of a tick past the current state, if the last motion goes on. The result
    /// has no delay, but it overshoots at a bounce.
    ///
    /// ```
    /// # let mut x = steadystep::Interpolated::new(0.0);
    /// x.push(8.0); // from 0
    /// assert_eq!(x.extrapolate(0.25), 10.0);
    /// ```
    #[must_use]
    pub fn extrapolate(&self, alpha: f64) -> T {
        self.at(1.0 + alpha)
    }
}
