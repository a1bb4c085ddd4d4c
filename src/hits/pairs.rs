//! What is remembered during a tick about each pair that has met, or is about to.

use alloc::vec::Vec;
use core::iter::successors;
use core::ops::{Index, IndexMut};

use super::queue::{Due, PairId};
use super::rules::Touch;

/// Ends a list of pairs.
const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Pair {
    /// The two bodies, in the order that the game sees them.
    pub(super) bodies: [usize; 2],
    pub(super) touch: Touch,
    /// What comes next. An event in the queue that differs from this has been called off.
    pub(super) due: Option<Due>,
    /// How many of its events have come up in this tick.
    pub(super) events: u32,
    /// The next pair of the body with the lower index, and of the body with the higher.
    next: [u32; 2],
}

impl Pair {
    #[inline]
    pub(super) fn partner_of(&self, body: usize) -> usize {
        if self.bodies[0] == body { self.bodies[1] } else { self.bodies[0] }
    }
}

/// All of the pairs, with a linked list through those of each body.
#[derive(Clone, Debug, Default)]
pub(super) struct Pairs {
    pairs: Vec<Pair>,
    /// Each body's first pair.
    firsts: Vec<u32>,
}

impl Pairs {
    pub(super) fn clear(&mut self, bodies: usize) {
        self.pairs.clear();
        self.firsts.clear();
        self.firsts.resize(bodies, NONE);
    }

    pub(super) fn add_body(&mut self) {
        self.firsts.push(NONE);
    }

    pub(super) fn add(&mut self, bodies: [usize; 2]) -> PairId {
        let (id, [a, b]) = (self.pairs.len() as u32, bodies);
        let next = [a.min(b), a.max(b)].map(|body| core::mem::replace(&mut self.firsts[body], id));
        self.pairs.push(Pair { bodies, touch: Touch::NONE, due: None, events: 0, next });
        PairId(id)
    }

    /// The pairs that one body is in.
    #[inline]
    pub(super) fn of(&self, body: usize) -> impl Iterator<Item = PairId> {
        let id = |index: u32| (index != NONE).then_some(PairId(index));
        successors(id(self.firsts[body]), move |&earlier| {
            let pair = &self[earlier];
            id(pair.next[usize::from(pair.partner_of(body) < body)])
        })
    }
}

impl Index<PairId> for Pairs {
    type Output = Pair;

    #[inline]
    fn index(&self, id: PairId) -> &Pair {
        &self.pairs[id.0 as usize]
    }
}

impl IndexMut<PairId> for Pairs {
    #[inline]
    fn index_mut(&mut self, id: PairId) -> &mut Pair {
        &mut self.pairs[id.0 as usize]
    }
}
