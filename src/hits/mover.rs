//! What a game says about each of its bodies.

use core::time::Duration;

use super::bounds::Bounds;
use crate::float::greater;

/// A body that [`Hits`](crate::Hits) moves. Walls and zones are bodies too.
///
/// `Hits` calls these methods many times in a tick, on copies that [`after`](Self::after) has made. So
/// keep the type small, and let the answers depend only on the bodies themselves. [The
/// manual](crate::manual::hits) shows how to have several kinds of body, and where to keep heavy data.
pub trait Mover: Sized {
    /// The body in `dt` seconds, if nothing hits it. `dt` is never negative.
    ///
    /// Any smooth path will do, so gravity, drag and steering belong here. If `after` is exact, so that
    /// two short moves equal one long move, then the game doesn't depend on the tick rate.
    #[must_use]
    fn after(&self, dt: f64) -> Self;

    /// A box that holds all of the body, or [`Bounds::NOWHERE`] once it is gone.
    ///
    /// `after` may end the body's life or change its layers, and that takes effect at its exact moment.
    /// A change that is undone again within the same tick may be missed.
    fn bounds(&self) -> Bounds;

    /// The distance between the two bodies' surfaces, in the same unit as their bounds. It is below
    /// zero in an overlap, by the overlap's depth. Return infinity for bodies that never meet.
    ///
    /// The shapes may be convex or hollow, or a whole tile map. A number that is nearer to zero than the
    /// true distance is safe, such as the greater of two boxes' gaps along x and y. A squared distance
    /// is not. `self` is the body that [comes first](Bounds::layers).
    ///
    /// Many libraries have a `distance` that stops at zero, and so never shows an overlap. In parry,
    /// use the `dist` of `query::contact` instead, with no limit on its prediction.
    fn gap(&self, other: &Self) -> f64;

    /// Whether the two bodies pass through each other, as a player does through a zone. It is enough
    /// that either body says so. It is asked when they touch, and is `false` by default.
    fn passes_through(&self, other: &Self) -> bool {
        let _ = other;
        false
    }

    /// How fast the body turns, in radians a second. A flipper or a tumbling box must give this, as its
    /// bounds don't show how fast its ends move. Its bounds may then be one box around the whole turn. The
    /// sign doesn't matter, and a round body need not give it. The default is 0.
    fn spin(&self) -> f64 {
        0.0
    }

    /// The game time before which the body neither moves nor hits anything. Give a new bullet the time
    /// of its shot, and it flies for only the rest of that tick.
    ///
    /// A body that starts inside a zone gets [`Entered`](crate::HitKind::Entered). As with a timer, a time
    /// in the last microsecond of a tick counts as the start of the next tick.
    ///
    /// The default is zero, which means that the body has always been there. So a body that starts at
    /// zero gets [`Inside`](crate::HitKind::Inside) instead.
    fn starts_at(&self) -> Duration {
        Duration::ZERO
    }
}

/// A body on its path through the tick.
pub(super) struct Path<'a, B> {
    pub(super) body: &'a B,
    /// The moment that `body` is at, in seconds from the tick's start. It stands still until then.
    pub(super) since: f64,
}

impl<B: Mover> Path<'_, B> {
    /// A copy of the body, `secs` into the tick.
    #[inline(always)]
    pub(super) fn at(&self, secs: f64) -> B {
        self.body.after(greater(0.0, secs - self.since))
    }
}
