//! Looks ahead for hits, and keeps the queue of them true as bodies change.

use alloc::vec::Vec;

use super::approach::{Approach, Glance, either_passes_through};
use super::bounds::{Layers, greater, lesser};
use super::leg::Leg;
use super::limits::{Limits, most_pairs};
use super::mover::Mover;
use super::pairs::{PairId, Pairs};
use super::queue::{Due, Queue, What};
use super::rules::{Occasion, Touch};
use super::tree::Region;
use super::world::{Change, Track, World};
use crate::error::Error;
use crate::search::nearest_moment;

/// The events to come, and the pairs that they belong to.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookout {
    pub(super) queue: Queue<PairId>,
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
        let mut limits = Limits::new(bodies)?;
        self.queue.clear();
        self.pairs.clear(bodies);
        self.is_partner.resize(bodies, false);
        self.error = None;
        world.changed.clear();
        world.tracks.clear();
        world.tracks.resize(bodies, Track::NEW);

        world.tree.resize(bodies);
        for index in 0..bodies {
            let region = match world.start_of(index) {
                Some(start) => self.wait(world, index, start)?,
                None => self.set_off(world, index, world.tick_secs())?,
            };
            world.tree.load(index, region);
        }
        world.tree.fit();
        world.tree.find_pairs(&mut self.near_pairs, most_pairs(bodies));
        limits.admit(self.near_pairs.len(), bodies)?;

        for near in 0..self.near_pairs.len() {
            let bodies = self.near_pairs[near].map(|index| index as usize);
            self.look(world, bodies, None, Occasion::TickStart);
        }
        Ok(limits)
    }

    /// Keeps a body out of play until `start`, and returns its region.
    fn wait<B: Mover>(
        &mut self,
        world: &mut World<'_, B>,
        index: usize,
        start: f64,
    ) -> Result<Region, Error> {
        let track = &mut world.tracks[index];
        (track.since, track.until, track.has_started) = (start, start, false);
        // It is checked now, and takes its place in the tree, but it has no layers to meet anything.
        let from = if start.is_finite() { start } else { 0.0 };
        let span = [from, greater(from, world.tick_secs())];
        let leg = Leg::longest(&world.path(index), index, span, world.tick_secs())?;
        self.queue.push(Due::new(What::NextLeg, start), [index; 2], None);
        let mut region = leg.region;
        region.layers = Layers::NONE;
        Ok(region)
    }

    /// Starts a body on a leg that ends no later than `latest`, and returns the region that it sweeps.
    #[inline(always)]
    fn set_off<B: Mover>(
        &mut self,
        world: &mut World<'_, B>,
        index: usize,
        latest: f64,
    ) -> Result<Region, Error> {
        let (now, tick_secs) = (world.now, world.tick_secs());
        let Leg { region, until, is_last, is_still, extra_speed } =
            Leg::longest(&world.path(index), index, [now, latest], tick_secs)?;
        if !is_last {
            self.queue.push(Due::new(What::NextLeg, until), [index; 2], None);
        }
        let track = &mut world.tracks[index];
        (track.until, track.leg_secs) = (until, (until - now) as f32);
        (track.has_started, track.was_rounded) = (true, false);
        (track.is_still, track.extra_speed) = (is_still && !track.was_pushed, extra_speed);
        Ok(region)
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
        let mut searches = 0;
        for place in 0..world.changed.len() {
            let index = world.changed[place];
            let region = self.replan(world, index, limits).unwrap_or_else(|error| {
                self.error.get_or_insert(error);
                let track = &mut world.tracks[index];
                (track.since, track.until, track.has_started) =
                    (f64::INFINITY, f64::INFINITY, false);
                Region::EMPTY
            });
            world.tree.update(index, region);
            searches += self.look_around(world, index, limits);
        }
        world.changed.clear();
        searches
    }

    /// Starts a changed body's next leg, and returns its new region.
    fn replan<B: Mover>(
        &mut self,
        world: &mut World<'_, B>,
        index: usize,
        limits: &mut Limits,
    ) -> Result<Region, Error> {
        let (now, tick_secs, track) = (world.now, world.tick_secs(), world.tracks[index]);
        if track.change == Some(Change::Birth) {
            limits.admit(0, world.bodies.len())?;
        }
        if let Some(start) = world.start_of(index).filter(|&start| start > now) {
            return self.wait(world, index, start);
        }
        if !track.is_jammed {
            world.tracks[index].since = lesser(track.since, now);
        }
        let secs = match track.change {
            Some(Change::Course) => {
                // A fast body that has just been hit may soon be hit again, so it looks only a few of
                // its own lengths ahead. Each leg that it finishes makes the next one longer.
                world.tracks[index].turns = track.turns.saturating_add(1);
                let course = super::course::Course::of(&world.path(index), now, tick_secs);
                let fraction = lesser(1.0, 2.0 * course.bounds[0].size() / course.advance());
                if fraction < 0.5 { fraction * (tick_secs - now) } else { tick_secs }
            }
            Some(Change::NextLeg) => 3.0 * f64::from(track.leg_secs),
            _ => tick_secs,
        };
        let latest = nearest_moment(now + greater(secs, tick_secs / 64.0));
        self.set_off(world, index, if latest > now { lesser(tick_secs, latest) } else { tick_secs })
    }

    /// Looks ahead for every pair that one body is in, and returns how many there were.
    fn look_around<B: Mover>(
        &mut self,
        world: &mut World<'_, B>,
        index: usize,
        limits: &mut Limits,
    ) -> usize {
        world.tree.find_neighbours(index, &mut self.neighbours);
        let change = world.tracks[index].change.take();
        let occasion =
            if change == Some(Change::Birth) { Occasion::Birth } else { Occasion::Change };
        if occasion == Occasion::Birth {
            // If this is one crowd too many, the next body to be added is refused.
            self.error =
                self.error.or(limits.admit(self.neighbours.len(), world.bodies.len()).err());
        }

        self.own_pairs.clear();
        self.own_pairs.extend(self.pairs.of(index));
        for own in 0..self.own_pairs.len() {
            let id = self.own_pairs[own];
            self.is_partner[self.pairs[id].partner_of(index)] = true;
            self.look(world, self.pairs[id].bodies, Some(id), occasion);
        }
        for neighbour in 0..self.neighbours.len() {
            let other = self.neighbours[neighbour];
            if !self.is_partner[other] {
                self.look(world, [index, other], None, occasion);
            }
        }
        for &id in &self.own_pairs {
            self.is_partner[self.pairs[id].partner_of(index)] = false;
        }

        let searches = self.neighbours.len();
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
        let regions = [world.tree.region(a), world.tree.region(b)];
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
