//! Two bodies over a span of time: how large they are, and when their gap next crosses a level.

use core::array::from_fn;
use core::cell::Cell;

use super::bounds::{Bounds, finite_or_zero, length};
use super::mover::{Mover, Path};
use crate::contact_search::{Sample, Search, could_close};
use crate::float::{greater, lesser};

/// What the two ends of a span show about a pair. That is enough to rule out most pairs.
#[derive(Clone, Copy)]
pub(super) struct Glance {
    ends: [Sample; 2],
    /// The most that the gap can change in a second.
    speed: f64,
    /// The part of that which comes from bending and spinning.
    extra_speed: f64,
}

impl Glance {
    /// `extra_speed` is what the bodies' bends and spins add to their mean speeds.
    #[inline(always)]
    pub(super) fn at<B: Mover>(
        [a, b]: &[Path<'_, B>; 2],
        [from, to]: [f64; 2],
        extra_speed: f64,
    ) -> Self {
        let (a, b) = ([a.at(from), a.at(to)], [b.at(from), b.at(to)]);
        let gaps = [a[0].gap(&b[0]), a[1].gap(&b[1])];
        let (a, b) = ([a[0].bounds(), a[1].bounds()], [b[0].bounds(), b[1].bounds()]);
        let apart = from_fn(|axis| {
            let ([least, most], [other_least, other_most]) = (moves(&a, axis), moves(&b, axis));
            greater(most - other_least, other_most - least)
        });
        let mut travel = 1.01 * (length(apart) + extra_speed * (to - from));
        // A shape can change within its bounds, and then only the gap itself shows how fast.
        let change = (gaps[1] - gaps[0]).abs();
        if change > travel && change < f64::INFINITY {
            travel = 2.0 * change;
        }
        let ends = [Sample { secs: from, gap: gaps[0] }, Sample { secs: to, gap: gaps[1] }];
        Self { ends, speed: greater(0.0, travel / (to - from)), extra_speed }
    }

    /// Whether the bodies are plainly apart throughout. That is never so if a gap is NaN.
    #[inline]
    pub(super) fn is_clear(&self) -> bool {
        let [start, end] = self.ends;
        start.gap >= 0.0 && end.gap >= 0.0 && !could_close(start, end, self.speed)
    }
}

/// How far the two sides of a body's bounds go along an axis, with the lesser first.
#[inline(always)]
fn moves([start, end]: &[Bounds; 2], axis: usize) -> [f64; 2] {
    let (low, high) = (
        finite_or_zero(end.low[axis] - start.low[axis]),
        finite_or_zero(end.high[axis] - start.high[axis]),
    );
    [lesser(low, high), greater(low, high)]
}

/// Two paths, from one moment to a later one.
pub(super) struct Approach<'a, B> {
    paths: [Path<'a, B>; 2],
    glance: Glance,
    convex_secs: f64,
    rounding: f64,
    /// The length that depths are fractions of, which is a radius if the smaller body is a ball.
    pub(super) radius: f64,
    pub(super) saw_nan: Cell<bool>,
}

impl<'a, B: Mover> Approach<'a, B> {
    #[inline]
    pub(super) fn new(paths: [Path<'a, B>; 2], glance: Glance, tick_secs: f64) -> Self {
        let Glance { ends: [start, end], speed, extra_speed } = glance;
        let (a, b) = (paths[0].at(start.secs).bounds(), paths[1].at(start.secs).bounds());
        let size = lesser(a.size(), b.size());
        let has_size = size > 0.0 && size < f64::INFINITY;
        // A point has no size, so the distance that the pair covers in a tick stands in for one.
        let radius =
            0.5 * lesser(thickness(&a, &b), if has_size { size } else { speed * tick_secs });
        // A gap is convex only while the pair moves a short way, at a nearly steady velocity.
        let short_secs = if has_size { 0.5 * radius / speed } else { 0.0 };
        let steady_secs = (end.secs - start.secs) * speed / (16.0 * extra_speed);
        Self {
            paths,
            glance,
            convex_secs: greater(tick_secs / 4_096.0, lesser(short_secs, steady_secs)),
            rounding: greater(a.most_rounding(), b.most_rounding()),
            radius,
            saw_nan: Cell::new(start.gap.is_nan() || end.gap.is_nan()),
        }
    }

    /// The gap at the span's start.
    #[inline]
    pub(super) fn start(&self) -> Sample {
        self.glance.ends[0]
    }

    #[inline]
    pub(super) fn gap_at(&self, secs: f64) -> f64 {
        let gap = self.paths[0].at(secs).gap(&self.paths[1].at(secs));
        self.saw_nan.set(self.saw_nan.get() | gap.is_nan());
        gap
    }

    /// Whether the bodies pass through each other, if they touch at the span's start.
    pub(super) fn passes_through(&self) -> bool {
        let secs = self.start().secs;
        either_passes_through(&self.paths[0].at(secs), &self.paths[1].at(secs))
    }

    /// The first moment at which the gap is below `level`. It must not start below.
    #[inline]
    pub(super) fn falls_below(&self, level: f64) -> Option<f64> {
        self.first_below_zero(|gap| gap - level)
    }

    /// The first moment at which the gap is zero or more. It must start below zero.
    pub(super) fn rises_to_zero(&self) -> Option<f64> {
        self.first_below_zero(|gap| -gap - f64::MIN_POSITIVE)
    }

    #[inline]
    fn first_below_zero(&self, shifted: impl Fn(f64) -> f64) -> Option<f64> {
        let Self { glance: Glance { ends, speed, .. }, convex_secs, rounding, .. } = *self;
        let samples = ends.map(|Sample { secs, gap }| Sample { secs, gap: shifted(gap) });
        let gap = |secs| shifted(self.gap_at(secs));
        Search { gap, speed, convex_secs, rounding }.first_contact(&samples)
    }
}

#[inline]
pub(super) fn either_passes_through<B: Mover>(a: &B, b: &B) -> bool {
    a.passes_through(b) || b.passes_through(a)
}

/// The least distance in which one box could go right through the other. It is under the smaller body's
/// size only if both are thin in the same direction, as a plank on a shelf is.
#[inline(always)]
fn thickness(a: &Bounds, b: &Bounds) -> f64 {
    let both = (0..3).map(|axis| a.side(axis) + b.side(axis));
    both.filter(|&sides| sides > 0.0).fold(f64::INFINITY, lesser)
}
