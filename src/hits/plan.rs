//! Starts each body on its next leg: at the tick's start, and again whenever the body has changed.

use super::course::Course;
use super::leg::Leg;
use super::mover::{Mover, Path};
use super::queue::{Due, Queue, What};
use super::tree::Region;
use super::world::{Change, Track, World, start_of};
use crate::contact_search::nearest_moment;
use crate::error::Error;
use crate::float::{greater, lesser};

/// Gives every body its track and its place in the tree.
pub(super) fn first_legs<B: Mover>(
    world: &mut World<'_, B>,
    queue: &mut Queue,
) -> Result<(), Error> {
    let (tick_secs, count) = (world.tick_secs(), world.bodies.len());
    world.tracks.resize(count, Track::NEW);
    world.tree.regions.resize(count, Region::EMPTY);
    let places = world.tracks.iter_mut().zip(&mut world.tree.regions);
    for (index, (body, (track, region))) in world.bodies.iter().zip(places).enumerate() {
        *track = Track::NEW;
        let (path, span) = (Path { body, since: 0.0 }, [0.0, tick_secs]);
        if let Some(start) = start_of(body, &world.tick) {
            *region = wait(body, index, track, [start, tick_secs], queue)?;
        } else if let Some(leg) = Leg::plain(&path, span, tick_secs) {
            // Nearly every body comes this way, which is twice as quick for having no call in it.
            *region = set_off(leg, index, track, 0.0, queue);
        } else {
            *region =
                set_off(Leg::longest(&path, index, span, tick_secs)?, index, track, 0.0, queue);
        }
    }
    world.tree.fit();
    Ok(())
}

/// Gives a changed body its next leg, and returns the region that it sweeps.
pub(super) fn next_leg<B: Mover>(
    world: &mut World<'_, B>,
    index: usize,
    queue: &mut Queue,
) -> Result<Region, Error> {
    let (now, tick_secs) = (world.now, world.tick_secs());
    let (body, track) = (&world.bodies[index], &mut world.tracks[index]);
    if let Some(start) = start_of(body, &world.tick).filter(|&start| start > now) {
        return wait(body, index, track, [start, tick_secs], queue);
    }
    if !track.is_jammed {
        track.since = lesser(track.since, now);
    }
    let path = Path { body, since: track.since };
    // A fast body that has just been hit may soon be hit again, so it looks only a little way ahead.
    // Each leg that it finishes makes the next one longer.
    let secs = match track.change {
        Some(Change::Course) => Course::of(&path, now, tick_secs).secs_to_move(4.0),
        Some(Change::NextLeg) => 3.0 * f64::from(track.leg_secs),
        Some(Change::Birth) | None => tick_secs,
    };
    let latest = lesser(tick_secs, nearest_moment(now + greater(tick_secs / 64.0, secs)));
    let span = [now, if latest > now { latest } else { tick_secs }];
    let leg = match Leg::plain(&path, span, tick_secs) {
        Some(leg) => leg,
        None => Leg::longest(&path, index, span, tick_secs)?,
    };
    Ok(set_off(leg, index, track, now, queue))
}

#[inline(always)]
fn set_off(leg: Leg, index: usize, track: &mut Track, now: f64, queue: &mut Queue) -> Region {
    (track.until, track.leg_secs, track.extra_speed) =
        (leg.until, (leg.until - now) as f32, leg.extra_speed);
    (track.has_started, track.was_rounded) = (true, false);
    track.is_still = leg.is_still && !track.was_pushed;
    if !leg.is_last {
        queue.push(Due::new(What::NextLeg, leg.until), [index; 2], None);
    }
    leg.region
}

/// Keeps a body out of play until `start`. It is checked now, and takes its place in the tree, but it has
/// no layers to meet anything with.
#[cold]
fn wait<B: Mover>(
    body: &B,
    index: usize,
    track: &mut Track,
    [start, tick_secs]: [f64; 2],
    queue: &mut Queue,
) -> Result<Region, Error> {
    (track.since, track.until, track.has_started) = (start, start, false);
    let span = [lesser(start, tick_secs), tick_secs];
    let leg = Leg::longest(&Path { body, since: start }, index, span, tick_secs)?;
    queue.push(Due::new(What::NextLeg, start), [index; 2], None);
    Ok(leg.region.without_layers())
}
