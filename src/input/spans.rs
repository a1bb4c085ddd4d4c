//! Movement that is spread over game time, until ticks take it.

use core::time::Duration;

use crate::fixed_vec::FixedVec;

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

    /// The movement that was made by `at`, which lies between the span's `start` and its end.
    fn until(self, start: Duration, at: Duration) -> [f64; 2] {
        let fraction = (at - start).div_duration_f64(self.end - start);
        self.movement.map(|axis| axis * fraction)
    }
}

/// Spans of game time that follow each other with no gap, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Spans {
    /// Where the oldest span starts. With no span, it is where the next one will start.
    start: Duration,
    spans: FixedVec<Span, MOST_SPANS>,
}

impl Spans {
    pub(super) const fn new() -> Self {
        Self { start: Duration::ZERO, spans: FixedVec::new(Span::EMPTY) }
    }

    /// Adds a span that ends at `end`.
    pub(super) fn push(&mut self, end: Duration, mut movement: [f64; 2]) {
        if end < self.start_of(self.spans.len()) {
            // Game time has gone back, as in a seek. The waiting movement joins the new span, so
            // that it needn't wait for game time to get back to where it was.
            let start = self.start.min(end);
            movement = sum(self.take_until(Duration::MAX), movement);
            self.start = start;
        } else if self.spans.is_full() {
            self.join_shortest_pair();
        }
        self.spans.push(Span { end, movement });
    }

    /// Discards the movement that was to be made after the game time `at`.
    pub(super) fn forget_after(&mut self, at: Duration) {
        let index = self.spans.partition_point(|span| span.end <= at);
        let start = self.start_of(index);
        let cut = self.spans.get(index).filter(|_| start < at).map(|span| span.until(start, at));
        self.spans.truncate(index);
        cut.into_iter().for_each(|movement| self.spans.push(Span { end: at, movement }));
    }

    /// Removes and returns the movement that was made by the game time `at`.
    pub(super) fn take_until(&mut self, at: Duration) -> [f64; 2] {
        let mut taken = [0.0; 2];
        while !self.spans.is_empty() && self.spans[0].end <= at {
            let oldest = self.spans.remove(0);
            (self.start, taken) = (oldest.end, sum(taken, oldest.movement));
        }
        if !self.spans.is_empty() && self.start < at {
            let span = &mut self.spans[0];
            let share = span.until(self.start, at);
            span.movement = sum(span.movement, share.map(|axis| -axis));
            (self.start, taken) = (at, sum(taken, share));
        }
        taken
    }

    /// How far the spans move along each axis, counting both directions. `take_until` can never
    /// return more than this.
    pub(super) fn distance(&self) -> [f64; 2] {
        self.spans.iter().map(|span| span.movement.map(f64::abs)).fold([0.0; 2], sum)
    }

    fn start_of(&self, index: usize) -> Duration {
        self.spans[..index].last().map_or(self.start, |span| span.end)
    }

    /// Makes room for another span. Joining the shortest pair loses the least detail.
    fn join_shortest_pair(&mut self) {
        let pair_length = |&first: &usize| self.spans[first + 1].end - self.start_of(first);
        let first = (0..self.spans.len() - 1).min_by_key(pair_length).unwrap_or(0);
        let removed = self.spans.remove(first);
        self.spans[first].movement = sum(removed.movement, self.spans[first].movement);
    }
}

pub(super) fn sum(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}
