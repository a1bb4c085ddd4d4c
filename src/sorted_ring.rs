//! A fixed number of values, kept in order of their times.

use core::time::Duration;

/// Up to `N` values with their times, oldest first. Index 0 is always the oldest value, wherever
/// it lies in the array.
#[derive(Clone, Debug)]
pub(crate) struct SortedRing<T, const N: usize> {
    slots: [Option<(Duration, T)>; N],
    oldest_slot: usize,
    len: usize,
}

impl<T, const N: usize> SortedRing<T, N> {
    pub(crate) const fn new() -> Self {
        Self { slots: [const { None }; N], oldest_slot: 0, len: 0 }
    }

    pub(crate) const fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn get(&self, index: usize) -> Option<(Duration, &T)> {
        let slot = (index < self.len).then(|| &self.slots[self.slot_of(index)])?;
        slot.as_ref().map(|(time, value)| (*time, value))
    }

    #[cfg(not(feature = "alloc"))]
    pub(crate) fn oldest_time(&self) -> Option<Duration> {
        self.get(0).map(|(time, _)| time)
    }

    /// The index of the newest value whose time is at or before `at`. The search starts from the
    /// newest value, because nearly every call is about a recent time.
    pub(crate) fn last_index_until(&self, at: Duration) -> Option<usize> {
        (0..self.len).rfind(|&index| self.get(index).is_some_and(|(time, _)| time <= at))
    }

    /// The value whose time is exactly `at`.
    pub(crate) fn find_mut(&mut self, at: Duration) -> Option<&mut T> {
        let slot = self.slot_of(self.last_index_until(at)?);
        self.slots[slot].as_mut().filter(|(time, _)| *time == at).map(|(_, value)| value)
    }

    /// Every value, in no particular order.
    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().flatten().map(|(_, value)| value)
    }

    /// Adds a value after any others with the same time. A full ring gives the value back.
    pub(crate) fn insert(&mut self, at: Duration, value: T) -> Result<(), T> {
        if self.len == N {
            return Err(value);
        }
        let index = self.last_index_until(at).map_or(0, |earlier| earlier + 1);
        for later in (index..self.len).rev() {
            self.slots[self.slot_of(later + 1)] = self.slots[self.slot_of(later)].take();
        }
        self.slots[self.slot_of(index)] = Some((at, value));
        self.len += 1;
        Ok(())
    }

    /// Removes the oldest value, if its time is at or before `at`.
    pub(crate) fn pop_until(&mut self, at: Duration) -> Option<T> {
        let (_, value) = self.slots.get_mut(self.oldest_slot)?.take_if(|(time, _)| *time <= at)?;
        self.oldest_slot = self.slot_of(1);
        self.len -= 1;
        Some(value)
    }

    fn slot_of(&self, index: usize) -> usize {
        (self.oldest_slot + index) % N
    }
}
