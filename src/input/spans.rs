//! Movement that is spread over game time, until ticks take it.

use core::time::Duration;

/// Enough for every frame of a 20 Hz tick on the fastest displays.
const MOST_SPANS: usize = 32;

/// One frame's movement, made at a steady speed from the end of the span before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Span {
    end: Duration,
    movement: [f64; 2],
}

impl Span {
    const EMPTY: Self = Self { end: Duration::ZERO, movement: [0.0; 2] };
}

/// Spans of game time that follow each other with no gap, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Spans {
    /// Where the oldest span starts. With no span, it is where the next one will start.
    start: Duration,
    slots: [Span; MOST_SPANS],
    len: usize,
}

impl Spans {
    pub(super) const fn new() -> Self {
        Self { start: Duration::ZERO, slots: [Span::EMPTY; MOST_SPANS], len: 0 }
    }

    /// Adds a span that ends at `end`.
    pub(super) fn push(&mut self, end: Duration, mut movement: [f64; 2]) {
        if end < self.start_of(self.len) {
            // Game time has gone back, as in a seek. What is waiting must not wait for it to return.
            let start = self.start.min(end);
            movement = sum(self.take_until(Duration::MAX), movement);
            self.start = start;
        } else if self.len == MOST_SPANS {
            self.join_shortest_pair();
        }
        self.slots[self.len] = Span { end, movement };
        self.len += 1;
    }

    /// Removes and returns the movement that was made by the game time `at`.
    pub(super) fn take_until(&mut self, at: Duration) -> [f64; 2] {
        let mut taken = [0.0; 2];
        while self.len > 0 && self.slots[0].end <= at {
            let oldest = self.remove(0);
            (self.start, taken) = (oldest.end, sum(taken, oldest.movement));
        }
        if self.len > 0 && self.start < at {
            let span = &mut self.slots[0];
            let fraction = (at - self.start).div_duration_f64(span.end - self.start);
            let share = span.movement.map(|axis| axis * fraction);
            span.movement = sum(span.movement, share.map(|axis| -axis));
            (self.start, taken) = (at, sum(taken, share));
        }
        taken
    }

    /// How far the spans move along each axis, counting both directions. No take can be further.
    pub(super) fn distance(&self) -> [f64; 2] {
        self.slots[..self.len].iter().map(|span| span.movement.map(f64::abs)).fold([0.0; 2], sum)
    }

    fn start_of(&self, index: usize) -> Duration {
        self.slots[..index].last().map_or(self.start, |span| span.end)
    }

    /// Makes room for another span. Joining the shortest pair loses the least detail.
    fn join_shortest_pair(&mut self) {
        let pair_length = |&first: &usize| self.slots[first + 1].end - self.start_of(first);
        let first = (0..self.len - 1).min_by_key(pair_length).unwrap_or(0);
        let removed = self.remove(first);
        self.slots[first].movement = sum(removed.movement, self.slots[first].movement);
    }

    fn remove(&mut self, index: usize) -> Span {
        let removed = core::mem::take(&mut self.slots[index]);
        self.slots[index..self.len].rotate_left(1);
        self.len -= 1;
        removed
    }
}

pub(super) fn sum(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}
