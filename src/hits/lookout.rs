//! Looks ahead for hits, and keeps the queue of them true as bodies change.

use alloc::vec::Vec;

use super::approach::{Approach, Glance, either_passes_through};
use super::limits::{Limits, most_pairs};
use super::mover::Mover;
use super::pairs::Pairs;
use super::plan;
use super::queue::{Due, PairId, Queue, What};
use super::rules::{Occasion, Touch};
use super::tree::Region;
use super::world::{Change, World};
use crate::error::Error;
use crate::float::lesser;

/// The events to come, and the pairs that they belong to.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookout {
    pub(super) queue: Queue,
    pub(super) pairs: Pairs,
    /// The first thing that went wrong after the tick had begun.
    pub(super) error: Option<Error>,
    // The rest is only room to work in.
    near_pairs: Vec<[u32; 2]>,
    neighbours: Vec<usize>,
    own_pairs: Vec<PairId>,
    /// For each body, whether it is in one of `own_pairs`.
    is_partner: Vec<bool>,
}

impl Lookout {
    /// Reads every body, and looks ahead for every pair that is near. An error has moved nothing.
    pub(super) fn begin<B: Mover>(&mut self, world: &mut World<'_, B>) -> Result<Limits, Error> {
        let bodies = world.bodies.len();
        let mut limits = Limits::new(bodies, world.tick_secs())?;
        self.queue.clear();
        self.pairs.clear(bodies);
        self.is_partner.clear();
        self.is_partner.resize(bodies, false);
        self.error = None;
        world.changed.clear();

        plan::first_legs(world, &mut self.queue)?;
        world.tree.find_pairs(&mut self.near_pairs, most_pairs(bodies));
        limits.count_near_pairs(self.near_pairs.len());
        limits.check_room(bodies)?;

        for near in 0..self.near_pairs.len() {
            let bodies = self.near_pairs[near].map(|index| index as usize);
            self.look(world, bodies, None, Occasion::TickStart);
        }
        Ok(limits)
    }

    /// Looks again for the hits of every body that has changed, and returns how many searches that took.
    pub(super) fn look_again<B: Mover>(
        &mut self,
        world: &mut World<'_, B>,
        limits: &mut Limits,
    ) -> usize {
        for _ in self.is_partner.len()..world.bodies.len() {
            self.is_partner.push(false);
            self.pairs.add_body();
            world.tree.push();
        }
        for place in 0..world.changed.len() {
            let index = world.changed[place];
            match plan::next_leg(world, index, &mut self.queue) {
                Ok(region) => world.tree.update(index, region),
                Err(error) => self.retire(world, index, error),
            }
        }

        // Two bodies that have just bounced are side by side, so one walk down the tree serves both.
        let regions = &world.tree.regions;
        let around_both = match world.changed[..] {
            [a, b] if regions[a].touches(&regions[b]) => Some(regions[a].with(&regions[b])),
            _ => None,
        };
        let mut searches = 0;
        for place in 0..world.changed.len() {
            let index = world.changed[place];
            let is_birth = world.tracks[index].change.take() == Some(Change::Birth);
            if let (true, Err(error)) = (is_birth, limits.check_room(index + 1)) {
                self.retire(world, index, error);
            }
            if place == 0 || around_both.is_none() {
                let around = around_both.unwrap_or(world.tree.regions[index]);
                world.tree.find_meeting(&around, &mut self.neighbours);
            }
            let neighbours = self.look_around(
                world,
                index,
                if is_birth { Occasion::Birth } else { Occasion::Change },
            );
            if is_birth {
                // A pair of new bodies is seen from both sides.
                limits.count_near_pairs(neighbours / 2);
            }
            searches += neighbours;
        }
        world.changed.clear();
        searches
    }

    /// Takes a body that is broken, or is one too many, out of play for the rest of the tick.
    #[cold]
    fn retire<B>(&mut self, world: &mut World<'_, B>, index: usize, error: Error) {
        self.error.get_or_insert(error);
        let track = &mut world.tracks[index];
        (track.since, track.until, track.has_started) = (f64::INFINITY, f64::INFINITY, false);
        world.tree.update(index, Region::EMPTY);
    }

    /// Looks ahead for every pair that one body is in, and returns how many of `neighbours` are near it.
    fn look_around<B: Mover>(
        &mut self,
        world: &mut World<'_, B>,
        index: usize,
        occasion: Occasion,
    ) -> usize {
        self.own_pairs.clear();
        self.own_pairs.extend(self.pairs.of(index));
        for own in 0..self.own_pairs.len() {
            let id = self.own_pairs[own];
            self.is_partner[self.pairs[id].partner_of(index)] = true;
            self.look(world, self.pairs[id].bodies, Some(id), occasion);
        }
        let mut searches = 0;
        for neighbour in 0..self.neighbours.len() {
            let other = self.neighbours[neighbour];
            let is_near =
                other != index && world.tree.regions[other].meets(&world.tree.regions[index]);
            searches += usize::from(is_near);
            if is_near && !self.is_partner[other] {
                self.look(world, [index, other], None, occasion);
            }
        }
        for &id in &self.own_pairs {
            self.is_partner[self.pairs[id].partner_of(index)] = false;
        }

        let track = &mut world.tracks[index];
        track.searches = track.searches.saturating_add(searches.try_into().unwrap_or(u8::MAX));
        searches
    }

    /// Works out what comes next for two bodies, in place of anything that was due. `id` is their pair,
    /// if they have one yet.
    pub(super) fn look<B: Mover>(
        &mut self,
        world: &World<'_, B>,
        [a, b]: [usize; 2],
        id: Option<PairId>,
        occasion: Occasion,
    ) {
        let tracks = [&world.tracks[a], &world.tracks[b]];
        if tracks.iter().any(|track| track.change.is_some()) {
            // That body is about to look at all of its pairs.
            return;
        }
        let mut touch = id.map_or(Touch::NONE, |id| self.pairs[id].touch);
        let regions = [&world.tree.regions[a], &world.tree.regions[b]];
        let is_pair = regions[0].layers.meet(regions[1].layers)
            && (touch.is_inside || regions[0].touches(regions[1]));
        if !is_pair {
            let leaves = touch.is_inside.then(|| Due::new(What::Leave, world.now));
            return id.map_or((), |id| self.expect(id, leaves));
        }

        let is_in_order = (regions[0].layers.is, a) < (regions[1].layers.is, b);
        let [a, b] = if is_in_order { [a, b] } else { [b, a] };
        let are_still = tracks.iter().all(|track| track.is_still);
        if are_still
            && !touch.is_inside
            && !either_passes_through(&world.bodies[a], &world.bodies[b])
        {
            return id.map_or((), |id| self.expect(id, None));
        }

        let paths = [world.path(a), world.path(b)];
        let span = [world.now, lesser(tracks[0].until, tracks[1].until)];
        let glance =
            Glance::at(&paths, span, (tracks[0].extra_speed + tracks[1].extra_speed).into());
        if id.is_none() && glance.is_clear() {
            return;
        }
        let approach = Approach::new(paths, glance, world.tick_secs());
        let due = touch.next(&approach, occasion);
        if approach.saw_nan.get() {
            self.note_nan_gap([a, b]);
        }
        let has_touched = due.is_some() || approach.start().gap < 0.0;
        if let Some(id) = id.or_else(|| has_touched.then(|| self.pairs.add([a, b]))) {
            (self.pairs[id].bodies, self.pairs[id].touch) = ([a, b], touch);
            self.expect(id, due);
        }
    }

    fn expect(&mut self, id: PairId, due: Option<Due>) {
        let pair = &mut self.pairs[id];
        if let Some(due) = due.filter(|&due| pair.due != Some(due)) {
            self.queue.push(due, pair.bodies, Some(id));
        }
        pair.due = due;
    }

    /// Of several such pairs, the lowest is reported, so that the tree's order doesn't show.
    #[cold]
    fn note_nan_gap(&mut self, indices: [usize; 2]) {
        match self.error {
            Some(Error::Gap { indices: earlier }) if earlier < indices => {}
            None | Some(Error::Gap { .. }) => self.error = Some(Error::Gap { indices }),
            Some(_) => {}
        }
    }
}
