//! A value's recent past, by game time.

use core::time::Duration;

use super::Interpolate;
use crate::sorted_ring::SortedRing;

/// Records the newest `N` states of a value, each with its game time, and interpolates between
/// them. It never allocates.
///
/// Use it to draw a ball along its bounces, to play back a server's snapshots, or to rewind a
/// target for lag compensation. To draw a path through a tick, `N` must be more than the number of
/// values that you insert in that tick.
///
/// ```
/// use std::time::Duration;
/// use steadystep::History;
///
/// let ms = Duration::from_millis;
/// let mut x = History::<f64, 8>::new();
/// x.insert(ms(0), 4.0);
/// x.insert(ms(16), 4.0);
/// x.insert(ms(8), 0.0); // the bounce, which may come late
/// assert_eq!([4, 8, 12, 99].map(|at| x.at(ms(at)).unwrap()), [2.0, 0.0, 2.0, 4.0]);
/// ```
#[derive(Clone, Debug)]
pub struct History<T, const N: usize> {
    states: SortedRing<State<T>, N>,
}

#[derive(Clone, Debug)]
struct State<T> {
    value: T,
    /// True if nothing is interpolated between the state before and this state.
    is_teleport: bool,
}

impl<T, const N: usize> History<T, N> {
    /// Creates an empty history.
    #[must_use]
    pub const fn new() -> Self {
        Self { states: SortedRing::new() }
    }

    /// Records the value at a game time. Values may arrive in any order.
    ///
    /// The value replaces any other at the same time, even a [teleport](Self::teleport). A full
    /// history keeps the newest `N` values, so it ignores a value that is older than all of them.
    pub fn insert(&mut self, at: Duration, value: T) {
        self.record(at, State { value, is_teleport: false });
    }

    /// Records a jump, such as a respawn. It is like [`insert`](Self::insert), except that the
    /// value before the jump is held until `at`, so nothing is drawn on the way.
    ///
    /// The earlier values are kept, so a rewind to before the jump still finds the old position.
    /// They may also arrive after the teleport does.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let ms = Duration::from_millis;
    /// let mut x = steadystep::History::<f64, 8>::new();
    /// x.insert(ms(0), 1.0);
    /// x.teleport(ms(50), 100.0);
    /// x.insert(ms(100), 102.0);
    /// assert_eq!([49, 50, 75].map(|at| x.at(ms(at)).unwrap()), [1.0, 100.0, 101.0]);
    /// ```
    pub fn teleport(&mut self, at: Duration, value: T) {
        self.record(at, State { value, is_teleport: true });
    }

    /// Applies the same change to every value, which keeps the motion between them. Use it when a
    /// body wraps round the edge of the world, or when the origin moves.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let ms = Duration::from_millis;
    /// let mut x = steadystep::History::<f64, 8>::new();
    /// x.insert(ms(0), 798.0);
    /// x.insert(ms(40), 802.0); // on a screen 800 wide
    /// x.shift(|x| *x -= 800.0);
    /// assert_eq!(x.at(ms(30)), Some(1.0));
    /// ```
    pub fn shift(&mut self, mut change: impl FnMut(&mut T)) {
        self.states.values_mut().for_each(|state| change(&mut state.value));
    }

    /// Forgets every value that is later than the game time `at`, and keeps the rest.
    ///
    /// Call it when the game goes back to `at` and plays on from there, as in a rollback or a
    /// rewind. The new steps may end at other times than the old ones did, so inserting their
    /// values wouldn't replace the old values.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let ms = Duration::from_millis;
    /// let mut x = steadystep::History::<f64, 8>::new();
    /// x.insert(ms(0), 4.0);
    /// x.insert(ms(10), 2.0);
    /// x.insert(ms(15), 9.0); // a bounce that was predicted wrongly
    ///
    /// x.forget_after(ms(10));
    /// x.insert(ms(20), 0.0);
    /// assert_eq!([5, 15].map(|at| x.at(ms(at)).unwrap()), [3.0, 1.0]);
    /// ```
    pub fn forget_after(&mut self, at: Duration) {
        let mut old = core::mem::take(self).states;
        while let Some((time, state)) = old.get(0).map(|(time, _)| time).zip(old.pop_until(at)) {
            self.record(time, state);
        }
    }

    /// Forgets every value, as for a new match. After a rollback or a rewind,
    /// [`forget_after`](Self::forget_after) keeps the values that are still right.
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// The earliest value, with its time.
    #[must_use]
    pub fn oldest(&self) -> Option<(Duration, &T)> {
        self.get(0)
    }

    /// The latest value, with its time.
    #[must_use]
    pub fn newest(&self) -> Option<(Duration, &T)> {
        self.get(self.states.len().checked_sub(1)?)
    }

    fn record(&mut self, at: Duration, state: State<T>) {
        if let Some(same_time) = self.states.find_mut(at) {
            *same_time = state;
            return;
        }
        if self.states.len() == N {
            self.states.pop_until(at);
        }
        // If the ring is still full, the new state is the oldest, so it is the one to drop.
        _ = self.states.insert(at, state);
    }

    fn get(&self, index: usize) -> Option<(Duration, &T)> {
        self.states.get(index).map(|(time, state)| (time, &state.value))
    }
}

impl<T: Interpolate, const N: usize> History<T, N> {
    /// The value at a game time, interpolated between the values on either side of that time.
    ///
    /// A time before the oldest value gives the oldest value, and a time after the newest gives
    /// the newest. The result is `None` only when the history is empty.
    #[must_use]
    pub fn at(&self, at: Duration) -> Option<T> {
        let index = self.states.last_index_until(at).unwrap_or(0);
        let (start, from) = self.get(index)?;
        Some(match self.states.get(index + 1) {
            Some((end, to)) if start <= at && !to.is_teleport => {
                from.interpolate(&to.value, (at - start).div_duration_f64(end - start))
            }
            // This copies the value, though `T` need not be `Clone`.
            _ => from.interpolate(from, 0.0),
        })
    }
}

impl<T, const N: usize> Default for History<T, N> {
    fn default() -> Self {
        Self::new()
    }
}
