//! The events that are still to come in a tick, in time order.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

/// What an event is. Events at one moment come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum What {
    /// A pair that passes through began the tick overlapping.
    Inside,
    /// A body that is moved from one zone to another leaves the first before it enters the second.
    Leave,
    Jam,
    /// The pair is struck or enters, which is decided when the event comes up.
    Touch,
    /// A body's leg ends, so it must look further ahead.
    NextLeg,
}

/// What comes next for a pair or a body, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Due {
    /// The seconds from the tick's start. They are never negative, so their bits sort as they do.
    secs_bits: u64,
    pub(super) what: What,
}

impl Due {
    #[inline]
    pub(super) fn new(what: What, secs: f64) -> Self {
        Self { secs_bits: secs.to_bits(), what }
    }

    #[inline]
    pub(super) fn secs(self) -> f64 {
        f64::from_bits(self.secs_bits)
    }
}

/// Where a pair's record is kept. It depends on the tree's order, so it must never decide a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PairId(pub(super) u32);

/// Ties go by the bodies' indices, so the order never depends on when an event was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Event {
    pub(super) due: Due,
    pub(super) bodies: [u32; 2],
    /// It is `None` for one body's [`What::NextLeg`].
    pub(super) pair: Option<PairId>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Queue(BinaryHeap<Reverse<Event>>);

impl Queue {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, due: Due, [a, b]: [usize; 2], pair: Option<PairId>) {
        self.0.push(Reverse(Event { due, bodies: [a.min(b) as u32, a.max(b) as u32], pair }));
    }

    /// Takes the next event, unless it is after `secs`.
    #[inline]
    pub(super) fn pop_until(&mut self, secs: f64) -> Option<Event> {
        self.0.pop().map(|Reverse(event)| event).filter(|event| event.due.secs() <= secs)
    }
}
