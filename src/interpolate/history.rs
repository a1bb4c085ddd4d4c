//! A value's recent past, by game time.

use core::time::Duration;

use super::Interpolate;

/// The newest `N` states of a value, each at its game time. It never allocates.
///
/// It draws a ball along its bounces, plays a server's snapshots, and rewinds a target for lag
/// compensation. To draw, `N` must be more than the steps in a tick.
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
    /// A ring, oldest first from `front`.
    slots: [Option<(Duration, T)>; N],
    front: usize,
    len: usize,
}

impl<T, const N: usize> History<T, N> {
    /// An empty history.
    #[must_use]
    pub const fn new() -> Self {
        Self { slots: [const { None }; N], front: 0, len: 0 }
    }

    /// Records the value at a game time, in place of any other at that time. Values may come in
    /// any order. When there are more than `N`, the oldest goes, which may be this one.
    pub fn insert(&mut self, at: Duration, value: T) {
        let mut place = self.count_until(at);
        if self.before(place).is_some_and(|(time, _)| time == at) {
            self.slots[self.index(place - 1)] = Some((at, value));
            return;
        }
        if self.len == N {
            if place == 0 {
                return;
            }
            (self.front, self.len, place) = (self.index(1), self.len - 1, place - 1);
        }
        for later in (place..self.len).rev() {
            self.slots[self.index(later + 1)] = self.slots[self.index(later)].take();
        }
        self.slots[self.index(place)] = Some((at, value));
        self.len += 1;
    }

    /// Forgets every value: after a teleport, or when game time has jumped back.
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
        self.before(self.len)
    }

    /// How many values are at or before `at`. Nearly every call is about the newest few.
    fn count_until(&self, at: Duration) -> usize {
        let is_until = |&place: &usize| self.get(place).is_some_and(|(time, _)| time <= at);
        (0..self.len).rfind(is_until).map_or(0, |place| place + 1)
    }

    fn before(&self, place: usize) -> Option<(Duration, &T)> {
        self.get(place.checked_sub(1)?)
    }

    fn get(&self, place: usize) -> Option<(Duration, &T)> {
        let slot = (place < self.len).then(|| &self.slots[self.index(place)])?;
        slot.as_ref().map(|(time, value)| (*time, value))
    }

    fn index(&self, place: usize) -> usize {
        (self.front + place) % N
    }
}

impl<T: Interpolate, const N: usize> History<T, N> {
    /// The value at a game time, interpolated between those on either side. Beyond either end it
    /// stands still. It is `None` only when the history is empty.
    #[must_use]
    pub fn at(&self, at: Duration) -> Option<T> {
        let place = self.count_until(at);
        match (self.before(place), self.get(place)) {
            (Some((start, from)), Some((end, to))) => {
                Some(from.interpolate(to, (at - start).div_duration_f64(end - start)))
            }
            (before, after) => before.or(after).map(|(_, held)| held.interpolate(held, 0.0)),
        }
    }
}

impl<T, const N: usize> Default for History<T, N> {
    fn default() -> Self {
        Self::new()
    }
}
