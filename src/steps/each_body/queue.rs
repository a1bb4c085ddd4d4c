//! The order in which bodies step.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

/// How many children a turn has in the heap. Four make it half as deep as two.
const CHILDREN: usize = 4;

/// A body's next step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    /// When the step ends, in nanoseconds from the tick's start.
    pub(super) nanos: u64,
    pub(super) body: u32,
}

impl Turn {
    /// Orders turns by time and then by index, in one comparison that needs no branch.
    #[inline]
    fn rank(self) -> u128 {
        (u128::from(self.nanos) << 64) | u128::from(self.body)
    }
}

/// A heap of turns, with the earliest first and at most one for each body.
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
            let parent = (position - 1) / CHILDREN;
            if self.heap[parent].rank() <= turn.rank() {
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
        while let Some(child) = self.earliest_child(position) {
            if turn.rank() <= self.heap[child].rank() {
                break;
            }
            self.put(position, self.heap[child]);
            position = child;
        }
        self.put(position, turn);
    }

    #[inline]
    fn earliest_child(&self, position: usize) -> Option<usize> {
        let first = CHILDREN * position + 1;
        let children = self.heap.get(first..)?;
        let earliest = match children.first_chunk::<CHILDREN>() {
            // Which child is earliest is a toss-up, so arithmetic is quicker than branches.
            Some(four) => {
                let earlier =
                    |a: usize, b: usize| a + (b - a) * usize::from(four[b].rank() < four[a].rank());
                earlier(earlier(0, 1), earlier(2, 3))
            }
            None => (0..children.len()).min_by_key(|&child| children[child].rank())?,
        };
        Some(first + earliest)
    }

    #[inline]
    fn put(&mut self, position: usize, turn: Turn) {
        self.heap[position] = turn;
        self.positions[turn.body as usize] = position as u32;
    }
}

/// Makes room for `total` items, counting those that `items` already holds.
pub(super) fn reserve_total<T>(items: &mut Vec<T>, total: usize) -> Result<(), TryReserveError> {
    items.try_reserve_exact(total.saturating_sub(items.len()))
}
