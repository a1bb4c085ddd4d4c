//! Moves a game's bodies through a tick, and reports every hit in time order.
//!
//! `play` is the loop. It takes events from a queue, which `lookout` fills: the `tree` says which bodies
//! are near each other, and the `rules` say what comes next for each such pair.

// Each module imports only from the groups above its own.
mod bounds;
mod queue;

mod mover;
mod tree;

// One body's path.
mod course;
mod leg;
mod plan;
mod world;

// One pair.
mod approach;
mod pairs;
mod rules;

// One tick.
mod hit;
mod limits;
mod lookout;
mod play;

use alloc::vec::Vec;

pub use bounds::Bounds;
pub use hit::{Hit, HitKind};
use lookout::Lookout;
pub use mover::Mover;
use tree::Tree;
use world::{Track, World};

use crate::error::Error;
use crate::ticks::Tick;

/// Moves your bodies through a tick, and calls you back at every hit, in time order.
///
/// You say how a body moves, where it is, and how far it is from another, by implementing [`Mover`].
/// `Hits` finds the moment at which two bodies meet, and the bounce is yours to write. [The
/// manual](crate::manual::hits) has a whole game, and recipes.
///
/// ```
/// use steadystep::{Bounds, Hits, Mover, Rate, Stepper};
///
/// struct Ball { x: f64, velocity: f64 }
/// const RADIUS: f64 = 0.03;
///
/// impl Mover for Ball {
///     fn after(&self, dt: f64) -> Self { Ball { x: self.x + self.velocity * dt, ..*self } }
///     fn bounds(&self) -> Bounds { Bounds::around([self.x], RADIUS) }
///     fn gap(&self, other: &Self) -> f64 { (self.x - other.x).abs() - 2.0 * RADIUS }
/// }
///
/// let mut balls = vec![Ball { x: 0.0, velocity: 30.0 }, Ball { x: 0.21, velocity: 0.0 }];
/// let tick = Stepper::fixed(Rate::HZ_60).tick_at(0).unwrap();
/// let mut hits = Hits::new();
/// hits.play(tick, &mut balls, |hit| {
///     assert_eq!(hit.at().as_micros(), 5_000);
///     let [a, b] = hit.pair();
///     std::mem::swap(&mut a.velocity, &mut b.velocity);
/// })?;
/// assert!((balls[0].x - 0.15).abs() < 1e-6 && (balls[1].x - 0.56).abs() < 1e-6);
/// # Ok::<(), steadystep::Error>(())
/// ```
///
/// Keep one `Hits`, and use it for every tick, so that it can reuse its memory. It carries nothing from
/// one tick to the next that affects a result. So between ticks you may add, remove, reorder and change
/// bodies, and you need not save the `Hits` or roll it back. It needs the `std` feature, or both `alloc`
/// and `libm`.
///
/// # Which hits are found
///
/// A hit is found to a nanosecond, for shapes that are convex or hollow, and grazes are included.
///
/// While two bodies are too far apart to meet, `Hits` doesn't look at them. When they are near, it measures
/// their gap at least once for each quarter of the smaller body's size that they move, up to 4,096 times in
/// a tick. Wherever those measurements suggest that the gap may reach zero between them, it looks closer.
///
/// Two bodies are a pair if their [layers](Bounds::layers) allow it. Two solid bodies that both stand
/// still are not a pair, so walls may overlap each other.
///
/// A body's path has the same bits whatever happens to bodies that it never touches, even if they all
/// touch the same still floor. The bits are the same on every machine, if your own arithmetic is. A
/// [partial tick](crate::Stepper::partial_tick) has the same hits as the whole tick, up to its end.
///
/// # Solid pairs
///
/// Solid pairs are [`Struck`](HitKind::Struck). The depths below are fractions of half the smaller body's
/// size, which for a ball is its radius. A body's size is the longest side of its bounds. For two bodies
/// that are thin in the same direction, such as a plank and a shelf, their joint thickness is used instead.
///
/// - A pair that starts the tick overlapping is struck at once if it is closing, or over 1% deep.
/// - Of the still solids that a moving body overlaps, the deepest is struck first. So a runner doesn't
///   snag on the seams between tiles. Of two that are as deep, the one that has been holding the body up
///   comes first, or else the one with the lower index.
/// - A pair that stays in touch is struck at the exact moment for its first four hits in a tick, or its
///   first eight if other bodies keep knocking it together. So is any bounce that opens a gap of over 1%.
///   Otherwise the pair is struck each time that it gets 1% deeper. So a body that rests on a floor costs
///   a few hits in each tick.
/// - No solid passes through another. If your callback leaves a pair over 10% deep and going deeper, or
///   if a body is squeezed without end, the pair [jams](Self::jammed).
///
/// # Pairs that pass through
///
/// Pairs that [pass through](Mover::passes_through) each other have [`Entered`](HitKind::Entered) and
/// [`Left`](HitKind::Left) at their exact moments, and [`Inside`](HitKind::Inside) at the start of each
/// tick that they begin overlapping.
///
/// `Entered` and `Left` alternate for all that happens within `play`. That includes a body that is born
/// inside a zone, dies inside it, or is moved by your callback. A body that you move or remove between
/// ticks gets neither, and the next tick's `Inside` tells you where it is.
///
/// # Cost
///
/// - A body that stands still, or whose path is nearly straight, costs four calls of `after` in a tick.
///   It costs a few more if its bounds are infinite or `NOWHERE`.
/// - Two bodies that are near each other, but plainly stay apart, cost two calls of `gap`, and two more
///   calls of `after` for each.
/// - A hit makes the bodies that it has changed look ahead again. A fast body looks only a few times its
///   own size ahead at first, and further as long as it hits nothing. A still body that is hit, such as a
///   floor, doesn't look again.
///
/// # Limits
///
/// Every tick ends, whatever your gaps and your callback do. In one tick:
///
/// - A pair that stays in touch may be struck 128 times, or more in proportion if the tick is over 1/30 s.
/// - Any pair may meet 4,096 times, and a body may change course 4,096 times.
/// - Among `n` bodies, pairs that stay in touch may cause 250,000 + 64`n` searches, and other pairs 16
///   times as many.
///
/// Past a limit, a solid pair jams, and a pair that passes through doesn't enter again in that tick.
///
/// A pile of bodies is slow, and never settles. Piles are a job for a physics engine.
#[derive(Clone, Debug, Default)]
pub struct Hits {
    tracks: Vec<Track>,
    tree: Tree,
    changed: Vec<usize>,
    lookout: Lookout,
    jammed: Vec<usize>,
}

impl Hits {
    /// A `Hits` that has allocated nothing yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves every body to the end of `tick`, and calls `on_hit` at each hit on the way.
    ///
    /// It allocates only when a tick needs more room than any before it.
    ///
    /// # Errors
    ///
    /// These come at once, before any body has moved:
    ///
    /// - [`Error::Bounds`] or [`Error::Spin`] names a body whose numbers are broken.
    /// - [`Error::BodyCount`] says that there are over 16,777,216 bodies.
    /// - [`Error::Crowded`] says that over 250,000 + 64`n` pairs of the `n` bodies are near each other.
    ///
    /// These come after the other bodies have finished the tick:
    ///
    /// - [`Error::Gap`] names a pair whose gap was NaN. That counts as no hit.
    /// - [`Error::Bounds`] or [`Error::Spin`] names a body that your callback broke. It stays as it is.
    /// - [`Error::BodyCount`] or [`Error::Crowded`] says that your callback added over 250,000 bodies, or
    ///   that too many bodies have appeared in one place. The bodies that appeared after that are in your
    ///   list, but have not moved.
    pub fn play<B: Mover>(
        &mut self,
        tick: Tick,
        bodies: &mut Vec<B>,
        on_hit: impl FnMut(&mut Hit<'_, B>),
    ) -> Result<(), Error> {
        let Self { tracks, tree, changed, lookout, jammed } = self;
        jammed.clear();
        play::play(World { bodies, tracks, tree, changed, tick, now: 0.0 }, lookout, jammed, on_hit)
    }

    /// The indices of the bodies that jammed in the last tick, in order.
    ///
    /// A jammed body stops where it is for the rest of the tick, and so does any body that strikes it.
    /// They keep their velocities, and try again in the next tick. A body that stands still, such as a
    /// wall, is never listed. Use this to crush a player, or to find a bounce that doesn't push out.
    #[must_use]
    pub fn jammed(&self) -> &[usize] {
        &self.jammed
    }
}
