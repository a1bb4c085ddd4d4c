//! What the callback is given.

use alloc::vec::Vec;
use core::time::Duration;

use super::bounds::Bounds;
use super::mover::Mover;
use super::tree::Region;
use super::world::{Change, Track, World};

/// What has happened to a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HitKind {
    /// Two solid bodies have met. Change their velocities so that they stop closing, and push them out
    /// of any overlap.
    Struck,
    /// Two bodies that [pass through](Mover::passes_through) each other have begun to overlap.
    Entered,
    /// Two such bodies overlapped when the tick began. These hits come before all others in the tick.
    Inside,
    /// Two such bodies have stopped overlapping, or one of them is gone.
    Left,
}

/// One hit, which [`Hits::play`](crate::Hits::play) gives to its callback. It also reaches the other
/// bodies, as they are at the moment of the hit.
#[derive(Debug)]
pub struct Hit<'a, B> {
    pub(super) kind: HitKind,
    pub(super) indices: [usize; 2],
    pub(super) world: World<'a, B>,
}

impl<B: Mover> Hit<'_, B> {
    /// What has happened.
    #[must_use]
    pub fn kind(&self) -> HitKind {
        self.kind
    }

    /// The game time of the hit, to the nearest nanosecond.
    #[must_use]
    pub fn at(&self) -> Duration {
        self.world.game_time()
    }

    /// The two bodies' places in your list, in the same order as [`pair`](Self::pair).
    #[must_use]
    pub fn indices(&self) -> [usize; 2] {
        self.indices
    }

    /// The two bodies, at the moment of the hit. The one in the lower [layer](Bounds::layers) comes
    /// first, or else the one with the lower index.
    ///
    /// If you change where either is going, or its bounds or layers, all of its hits are looked for
    /// again. To get the same for a change that only shows in its [`gap`](Mover::gap), such as a door
    /// that closes in a tile map, make the change through [`body`](Self::body).
    pub fn pair(&mut self) -> [&mut B; 2] {
        let [first, second] = self.indices;
        let (before, after) = self.world.bodies.split_at_mut(first.max(second));
        let (lower, higher) = (&mut before[first.min(second)], &mut after[0]);
        if first < second { [lower, higher] } else { [higher, lower] }
    }

    /// Any body, moved on to the moment of the hit so that you can change it. All of its hits are then
    /// looked for again.
    ///
    /// # Panics
    ///
    /// As indexing your list would, this panics if there is no such body.
    pub fn body(&mut self, index: usize) -> &mut B {
        self.world.bring_up(index);
        self.world.note_change(index, Change::Course);
        &mut self.world.bodies[index]
    }

    /// Copies of the bodies whose bounds touch `bounds` at the moment of the hit, with their indices, in
    /// order of index. It ignores layers and changes nothing. To push one of them, as a blast does, pass
    /// its index to [`body`](Self::body). This is the only call that allocates each time.
    #[must_use]
    pub fn near(&self, bounds: Bounds) -> Vec<(usize, B)> {
        let world = &self.world;
        let mut indices = Vec::new();
        world.tree.find_touching(&Region::of(&bounds), &mut indices);
        // The tree doesn't know yet what this callback has done.
        indices.extend(world.changed.iter().chain(&self.indices));
        indices.sort_unstable();
        indices.dedup();
        let at = self.at();
        let copies = indices.into_iter().map(|index| (index, world.copy(index)));
        copies
            .filter(|(_, body)| body.starts_at() <= at && body.bounds().touches(&bounds))
            .collect()
    }

    /// Adds a body to the end of your list, and returns its index. The body starts at the moment of the
    /// hit, or at its own [`starts_at`](Mover::starts_at) if that is later.
    pub fn add(&mut self, body: B) -> usize {
        let index = self.world.bodies.len();
        self.world.bodies.push(body);
        self.world.tracks.push(Track { since: self.world.now, ..Track::NEW });
        self.world.note_change(index, Change::Birth);
        index
    }
}
