//! A list with a fixed capacity, for code that must not allocate.

use core::fmt;
use core::ops::{Deref, DerefMut};

/// Up to `N` values in order, which are read as a slice. `N` must not be zero.
///
/// A full list makes room for a push by forgetting its first value.
#[derive(Clone, Copy)]
pub(crate) struct FixedVec<T, const N: usize> {
    slots: [T; N],
    len: usize,
}

impl<T: Copy, const N: usize> FixedVec<T, N> {
    /// An empty list. `filler` is never read.
    pub(crate) const fn new(filler: T) -> Self {
        Self::repeating(filler, 0)
    }

    /// A list that holds `value`, `len` times over.
    pub(crate) const fn repeating(value: T, len: usize) -> Self {
        Self { slots: [value; N], len }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.len == N
    }

    pub(crate) fn push(&mut self, value: T) {
        if self.is_full() {
            self.remove(0);
        }
        self.slots[self.len] = value;
        self.len += 1;
    }

    /// Adds a value before the one at `index`, which may also be the length. The list must have room.
    pub(crate) fn insert(&mut self, index: usize, value: T) {
        self.push(value);
        self[index..].rotate_right(1);
    }

    pub(crate) fn remove(&mut self, index: usize) -> T {
        let removed = self[index];
        self.copy_within(index + 1.., index);
        self.len -= 1;
        removed
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

impl<T: Copy + Default, const N: usize> Default for FixedVec<T, N> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T, const N: usize> Deref for FixedVec<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.slots[..self.len]
    }
}

impl<T, const N: usize> DerefMut for FixedVec<T, N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.slots[..self.len]
    }
}

impl<T: PartialEq, const N: usize> PartialEq for FixedVec<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq, const N: usize> Eq for FixedVec<T, N> {}

impl<T: fmt::Debug, const N: usize> fmt::Debug for FixedVec<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
