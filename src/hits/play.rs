//! The loop that plays one tick, from hit to hit.

use alloc::vec::Vec;

use super::approach::either_passes_through;
use super::course::Course;
use super::hit::{Hit, HitKind};
use super::limits::Limits;
use super::lookout::Lookout;
use super::mover::Mover;
use super::queue::{Due, Event, PairId, What};
use super::rules::Occasion;
use super::world::{Change, World, start_of};
use crate::error::Error;

/// Moves the world through its tick.
pub(super) fn play<B: Mover>(
    mut world: World<'_, B>,
    lookout: &mut Lookout,
    jammed: &mut Vec<usize>,
    on_hit: impl FnMut(&mut Hit<'_, B>),
) -> Result<(), Error> {
    let limits = lookout.begin(&mut world)?;
    let end = world.tick.dt();
    let mut play = Play { world, lookout, limits, jammed, on_hit };
    while let Some(event) = play.lookout.queue.pop_until(end) {
        play.world.now = event.due.secs();
        play.handle(event);
    }
    for (body, track) in play.world.bodies.iter_mut().zip(play.world.tracks.iter()) {
        if track.since < end {
            *body = body.after(end - track.since);
        }
    }
    jammed.sort_unstable();
    lookout.error.map_or(Ok(()), Err)
}

struct Play<'a, 'w, B, F> {
    world: World<'w, B>,
    lookout: &'a mut Lookout,
    limits: Limits,
    jammed: &'a mut Vec<usize>,
    on_hit: F,
}

impl<B: Mover, F: FnMut(&mut Hit<'_, B>)> Play<'_, '_, B, F> {
    fn handle(&mut self, Event { due, bodies, pair }: Event) {
        let Some(id) = pair else { return self.next_leg(bodies[0] as usize) };
        let pair = &mut self.lookout.pairs[id];
        if pair.due == Some(due) {
            pair.due = None;
        } else if due.what != What::Inside {
            // A body has changed course since this was found. Nothing can call off an `Inside`.
            return;
        }
        pair.events += 1;
        match due.what {
            What::Inside => self.report(id, HitKind::Inside),
            What::Leave => self.leave(id),
            What::Touch => self.touch(id),
            What::Jam => self.jam(id),
            What::NextLeg => {} // no pair has one
        }
    }

    fn next_leg(&mut self, index: usize) {
        let track = &self.world.tracks[index];
        if track.until == self.world.now {
            let change = if track.has_started { Change::NextLeg } else { Change::Birth };
            self.world.note_change(index, change);
            self.lookout.look_again(&mut self.world, &mut self.limits);
        }
    }

    fn leave(&mut self, id: PairId) {
        if self.gap(id).is_some_and(|gap| gap < 0.0) && !self.is_spent(id) {
            // A hit in the meantime has changed a path's rounding, so the moment is a little later.
            return self.look_at(id);
        }
        self.lookout.pairs[id].touch.is_inside = false;
        self.report(id, HitKind::Left);
    }

    fn touch(&mut self, id: PairId) {
        // This goes round again only after a deeper overlap has been dealt with.
        loop {
            let Some(gap) = self.gap(id) else { return };
            if self.is_spent(id) {
                if !self.passes_through(id) {
                    self.jam(id);
                }
                return;
            }
            if gap >= 0.0 || gap.is_nan() {
                // A hit in the meantime has moved a body, or changed the rounding of its path.
                return self.look_at(id);
            }
            if self.passes_through(id) {
                self.lookout.pairs[id].touch.is_inside = true;
                return self.report(id, HitKind::Entered);
            }
            match self.deeper_than(id, gap) {
                Some(deeper) => {
                    self.report(deeper, HitKind::Struck);
                    if self.gap(id).is_some_and(|gap| gap >= 0.0) {
                        // That hit has served for this one, and so counts as one of its exact hits.
                        self.lookout.pairs[id].touch.count_strike();
                    }
                }
                None => return self.report(id, HitKind::Struck),
            }
        }
    }

    /// If a moving body has struck a still one, the still solid that it overlaps most, unless that is the
    /// same one. A runner who has sunk a little into one tile meets the side of the next. Lifted out of
    /// the first tile, the runner clears the second.
    fn deeper_than(&self, id: PairId, gap: f64) -> Option<PairId> {
        let (pairs, is_still) =
            (&self.lookout.pairs, |index: usize| self.world.tracks[index].is_still);
        let [a, b] = pairs[id].bodies;
        let mover = (is_still(a) != is_still(b)).then(|| if is_still(a) { b } else { a })?;
        // Of two that are as deep, the one that has been holding the body up comes first.
        let rank = |id: PairId, gap: f64| (-gap, pairs[id].touch.strikes);
        let others = pairs.of(mover).filter(|&other| {
            let touch = &pairs[other].touch;
            let has_had_its_turn = other == id || touch.struck_at == Some(self.world.now);
            is_still(pairs[other].partner_of(mover)) && !touch.is_inside && !has_had_its_turn
        });
        let deeper = others.filter_map(|other| {
            let depth = rank(other, self.gap(other)?);
            let is_deeper =
                depth > rank(id, gap) && !self.passes_through(other) && !self.is_spent(other);
            is_deeper.then_some(((depth, core::cmp::Reverse(pairs[other].bodies)), other))
        });
        deeper.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, id)| id)
    }

    /// Calls the game back, and then looks ahead for whatever it has changed.
    fn report(&mut self, id: PairId, kind: HitKind) {
        let pair = &mut self.lookout.pairs[id];
        let (indices, is_pressed) = (pair.bodies, pair.touch.is_pressed && kind != HitKind::Inside);
        if kind == HitKind::Struck {
            pair.touch.strike(self.world.now);
        }
        let has_moved = indices.map(|index| self.world.tracks[index].since < self.world.now);
        indices.into_iter().for_each(|index| self.world.bring_up(index));
        let before = indices.map(|index| self.course(index));

        let World { bodies, tracks, tree, changed, tick, now } = &mut self.world;
        let world = World { bodies, tracks, tree, changed, tick: *tick, now: *now };
        (self.on_hit)(&mut Hit { kind, indices, world });

        for (side, index) in indices.into_iter().enumerate() {
            let after = self.course(index);
            if after != before[side] {
                let [was, is] = [&before[side].0.bounds[0], &after.0.bounds[0]];
                let track = &mut self.world.tracks[index];
                track.was_pushed |= (was.low, was.high) != (is.low, is.high);
                track.turns = track.turns.saturating_add(1);
                self.world.note_change(index, Change::Course);
            } else if has_moved[side] {
                self.check_at_the_end(index);
            }
        }
        // If either body has changed, this does nothing, as that body looks at all of its pairs.
        self.look_at(id);
        let searches = 1 + self.lookout.look_again(&mut self.world, &mut self.limits);
        self.limits.count_searches(searches, is_pressed);

        let has_struck_a_jam = || indices.iter().any(|&index| self.world.tracks[index].is_jammed);
        if kind == HitKind::Struck && has_struck_a_jam() && self.gap(id).is_some() {
            self.jam(id);
        }
    }

    /// All that decides whether a body's hits must be looked for again.
    fn course(&self, index: usize) -> (Course, Option<f64>) {
        let (world, track) = (&self.world, &self.world.tracks[index]);
        let until = if track.has_started { track.until } else { world.now };
        (
            Course::of(&world.path(index), world.now, until),
            start_of(&world.bodies[index], &world.tick),
        )
    }

    /// Moving a body to a hit changes the rounding of its path. It might now end the tick just inside a
    /// zone that it was to end just outside, so it looks around once more when it gets there.
    fn check_at_the_end(&mut self, index: usize) {
        let tick_secs = self.world.tick_secs();
        let track = &mut self.world.tracks[index];
        if !track.is_still && !track.was_rounded && track.until == tick_secs {
            track.was_rounded = true;
            self.lookout.queue.push(Due::new(What::NextLeg, tick_secs), [index; 2], None);
        }
    }

    /// Stops a pair for the rest of the tick. A wall isn't jammed, or it would stop all that touched it.
    fn jam(&mut self, id: PairId) {
        for index in self.lookout.pairs[id].bodies {
            let track = &self.world.tracks[index];
            if !track.is_still && !track.is_jammed {
                self.world.bring_up(index);
                let track = &mut self.world.tracks[index];
                (track.is_jammed, track.since) = (true, f64::INFINITY);
                self.world.note_change(index, Change::Course);
                self.jammed.push(index);
            }
        }
        self.lookout.look_again(&mut self.world, &mut self.limits);
    }

    fn look_at(&mut self, id: PairId) {
        self.lookout.look(&self.world, self.lookout.pairs[id].bodies, Some(id), Occasion::Change);
    }

    /// The pair's gap at the present moment, or `None` if the bodies are no longer a pair.
    fn gap(&self, id: PairId) -> Option<f64> {
        let [a, b] = self.lookout.pairs[id].bodies;
        let is_pair = self.world.tree.regions[a].layers.meet(self.world.tree.regions[b].layers);
        is_pair.then(|| self.world.copy(a).gap(&self.world.copy(b)))
    }

    fn passes_through(&self, id: PairId) -> bool {
        let [a, b] = self.lookout.pairs[id].bodies;
        either_passes_through(&self.world.copy(a), &self.world.copy(b))
    }

    fn is_spent(&self, id: PairId) -> bool {
        let pair = &self.lookout.pairs[id];
        self.limits.is_spent(pair, pair.bodies.map(|index| &self.world.tracks[index]))
    }
}
