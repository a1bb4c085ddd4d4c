//! Two bodies over a span of time: how large they are, and when their gap next crosses a level.

use core::cell::Cell;

use super::bounds::{Bounds, greater, lesser};
use super::course::{Course, moments};
use super::mover::{Mover, Path};
use crate::search::{Sample, Search};

/// Two paths, from one moment to a later one.
pub(super) struct Approach<'a, B> {
    paths: [Path<'a, B>; 2],
    samples: [Sample; 3],
    speed: f64,
    convex_secs: f64,
    rounding: f64,
    /// The length that depths are fractions of, which is a radius if the smaller body is a ball.
    pub(super) radius: f64,
    pub(super) saw_nan: Cell<bool>,
}

impl<'a, B: Mover> Approach<'a, B> {
    #[inline]
    pub(super) fn new(paths: [Path<'a, B>; 2], [from, to]: [f64; 2], tick_secs: f64) -> Self {
        let [start, middle, end] = moments(from, to);
        let copies = |path: &Path<'_, B>| [path.at(start), path.at(middle), path.at(end)];
        let (a, b) = (copies(&paths[0]), copies(&paths[1]));
        let sample = |look: usize, secs: f64| Sample { secs, gap: a[look].gap(&b[look]) };
        let samples = [sample(0, start), sample(1, middle), sample(2, end)];
        let (a, b) =
            (Course::through(a.each_ref(), to - from), Course::through(b.each_ref(), to - from));

        let [at_a, at_b] = [&a.bounds[0], &b.bounds[0]];
        let rounding = at_a.rounding().into_iter().chain(at_b.rounding()).fold(0.0, greater);
        let speed = top_speed(greater(0.0, a.speed_against(&b)), samples);
        let (size, thickness) = (lesser(at_a.size(), at_b.size()), thickness(at_a, at_b));
        let has_size = size > 0.0 && size < f64::INFINITY;
        // A point has no size, so the distance that the pair covers in a tick stands in for one.
        let radius = 0.5 * lesser(thickness, if has_size { size } else { speed * tick_secs });
        let quarter_size = if has_size { 0.5 * radius } else { 0.0 };
        Self {
            paths,
            samples,
            speed,
            convex_secs: greater(tick_secs / 4_096.0, quarter_size / speed),
            rounding,
            radius,
            saw_nan: Cell::new(samples.iter().any(|sample| sample.gap.is_nan())),
        }
    }

    /// The gap at the span's start.
    #[inline]
    pub(super) fn start(&self) -> Sample {
        self.samples[0]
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
        let Self { speed, convex_secs, rounding, .. } = *self;
        let samples = self.samples.map(|Sample { secs, gap }| Sample { secs, gap: shifted(gap) });
        let gap = |secs| shifted(self.gap_at(secs));
        Search { gap, speed, convex_secs, rounding }.first_contact(&samples)
    }
}

#[inline]
pub(super) fn either_passes_through<B: Mover>(a: &B, b: &B) -> bool {
    a.passes_through(b) || b.passes_through(a)
}

/// The most that the gap can change in a second, given the speed that the bodies' bounds show.
#[inline]
fn top_speed(of_bounds: f64, [start, middle, end]: [Sample; 3]) -> f64 {
    let of_bounds = 1.01 * of_bounds;
    let slope = |from: Sample, to: Sample| (to.gap - from.gap).abs() / (to.secs - from.secs);
    let slopes = [slope(start, middle), slope(middle, end)];
    let steepest = slopes.into_iter().filter(|slope| slope.is_finite()).fold(0.0, greater);
    // A shape can change within its bounds, and then only the gap itself shows how fast.
    if steepest > of_bounds { 2.0 * steepest } else { of_bounds }
}

/// The least distance in which one box could go right through the other. It is under the smaller body's
/// size only if both are thin in the same direction, as a plank on a shelf is.
#[inline]
fn thickness(a: &Bounds, b: &Bounds) -> f64 {
    let both = a.sides().into_iter().zip(b.sides()).map(|(a, b)| a + b);
    both.filter(|&sides| sides > 0.0).fold(f64::INFINITY, lesser)
}
