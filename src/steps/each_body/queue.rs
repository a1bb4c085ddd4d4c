//! The order in which bodies step.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

/// A body's next step. The fields are compared in order: by time, and then by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    /// When the step ends, in nanoseconds from the tick's start.
    pub(super) nanos: u64,
    pub(super) body: u32,
}

/// A binary heap of turns, with the earliest first and at most one for each body.
///
/// `BinaryHeap` can't move an entry. With it, each interruption would leave a stale turn behind, and
/// memory would grow with the number of hits instead of the number of bodies.
#[derive(Clone, Debug)]
pub(super) struct TurnQueue {
    heap: Vec<Turn>,
    /// For each body, the position in `heap` where its turn was last put. The turn may have been
    /// removed since.
    positions: Vec<u32>,
}

impl TurnQueue {
    pub(super) const fn new() -> Self {
        Self { heap: Vec::new(), positions: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.heap.clear();
    }

    /// Makes room for a turn of each of this many bodies.
    pub(super) fn reserve(&mut self, bodies: usize) -> Result<(), TryReserveError> {
        reserve_total(&mut self.heap, bodies)?;
        reserve_total(&mut self.positions, bodies)?;
        self.positions.resize(bodies, 0);
        Ok(())
    }

    #[inline]
    pub(super) fn first(&self) -> Option<Turn> {
        self.heap.first().copied()
    }

    /// Adds a turn for a body that has none.
    #[inline]
    pub(super) fn push(&mut self, turn: Turn) {
        self.heap.push(turn);
        self.sift_up(self.heap.len() - 1, turn);
    }

    /// Adds a turn in place of the body's present one, if it has one. That one must not be earlier.
    pub(super) fn bring_forward(&mut self, turn: Turn) {
        let position = self.positions[turn.body as usize] as usize;
        match self.heap.get(position) {
            Some(queued) if queued.body == turn.body => self.sift_up(position, turn),
            _ => self.push(turn),
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Turn> {
        let last = self.heap.pop()?;
        let Some(first) = self.first() else { return Some(last) };
        self.sift_down(last);
        Some(first)
    }

    /// Puts `turn` at `position`, or as far above as it belongs.
    #[inline]
    fn sift_up(&mut self, mut position: usize, turn: Turn) {
        while position > 0 {
            let parent = (position - 1) / 2;
            if self.heap[parent] <= turn {
                break;
            }
            self.put(position, self.heap[parent]);
            position = parent;
        }
        self.put(position, turn);
    }

    /// Puts `turn` in place of the first turn, or as far below as it belongs.
    #[inline]
    fn sift_down(&mut self, turn: Turn) {
        let mut position = 0;
        while let Some(child) = self.earlier_child(position) {
            if turn <= self.heap[child] {
                break;
            }
            self.put(position, self.heap[child]);
            position = child;
        }
        self.put(position, turn);
    }

    #[inline]
    fn earlier_child(&self, position: usize) -> Option<usize> {
        let left = 2 * position + 1;
        let left_turn = self.heap.get(left)?;
        let right_is_earlier =
            self.heap.get(left + 1).is_some_and(|right| left_turn.cmp(right).is_gt());
        Some(left + usize::from(right_is_earlier))
    }

    #[inline]
    fn put(&mut self, position: usize, turn: Turn) {
        self.heap[position] = turn;
        self.positions[turn.body as usize] = position as u32;
    }
}

/// Makes room for `total` items, counting those that `items` already holds.
pub(super) fn reserve_total<T>(items: &mut Vec<T>, total: usize) -> Result<(), TryReserveError> {
    items.try_reserve(total.saturating_sub(items.len()))
}
