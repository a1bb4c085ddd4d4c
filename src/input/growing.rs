//! Where events wait when there is an allocator.

use alloc::collections::BinaryHeap;
use core::cmp::Ordering;
use core::time::Duration;

/// Up to `N` values with their times, which come out oldest first. It takes memory only as values
/// arrive. A heap keeps that quick in whatever order they come.
#[derive(Clone, Debug)]
pub(super) struct GrowingQueue<T, const N: usize> {
    heap: BinaryHeap<Entry<T>>,
    /// The heap's own `len` is not `const`.
    len: usize,
    inserted: u64,
}

impl<T, const N: usize> GrowingQueue<T, N> {
    pub(super) const fn new() -> Self {
        Self { heap: BinaryHeap::new(), len: 0, inserted: 0 }
    }

    pub(super) const fn len(&self) -> usize {
        self.len
    }

    pub(super) fn oldest_time(&self) -> Option<Duration> {
        self.heap.peek().map(|entry| entry.at)
    }

    /// Adds a value after any others with the same time. If there is no room, gives the value back.
    pub(super) fn insert(&mut self, at: Duration, value: T) -> Result<(), T> {
        if self.len == N || self.heap.try_reserve(1).is_err() {
            return Err(value);
        }
        self.heap.push(Entry { at, number: self.inserted, value });
        self.inserted += 1;
        self.len += 1;
        Ok(())
    }

    /// Removes the oldest value, if its time is at or before `at`.
    pub(super) fn pop_until(&mut self, at: Duration) -> Option<T> {
        self.oldest_time().filter(|&oldest| oldest <= at)?;
        self.len -= 1;
        self.heap.pop().map(|entry| entry.value)
    }
}

/// The heap gives its greatest entry first, so an older entry counts as greater.
#[derive(Clone, Debug)]
struct Entry<T> {
    at: Duration,
    number: u64,
    value: T,
}

impl<T> Ord for Entry<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.at, other.number).cmp(&(self.at, self.number))
    }
}

impl<T> PartialOrd for Entry<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T> Eq for Entry<T> {}
