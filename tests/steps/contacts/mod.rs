//! Steps that end at contacts. `--nocapture` prints the figures.

mod bounds;
mod curves;
mod discs;
mod edges;
mod hits;
mod overlaps;
mod properties;
mod resting;
mod rules;

use std::time::Duration;

use crate::common::things::ticks;
use crate::common::{secs, tick_of, variable};
use steadystep::{Motion, Tick};

const NANOSECOND: f64 = 1e-9;

/// Leaves a number as it is, or rounds it as an `f32` game would.
const PRECISIONS: [fn(f64) -> f64; 2] = [|number| number, |number| f64::from(number as f32)];

/// A step, and what `end_at_contact` said of it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Cut {
    dt: f64,
    end: Duration,
    is_hit: bool,
    too_coarse: bool,
}

/// A tick from 0 to 1 s.
fn one_second() -> Tick {
    tick_of(variable(), secs(1))
}

/// Steps that are as long as one gap allows. `gap` is given the seconds from the tick's start to the
/// step's start, and then `dt`.
fn cuts(tick: Tick, mut gap: impl FnMut(f64, f64) -> f64) -> impl Iterator<Item = Cut> {
    let (mut steps, mut start) = (tick.steps(), 0.0);
    std::iter::from_fn(move || {
        let mut step = steps.next_within(f64::INFINITY).unwrap()?;
        let is_hit = steps.end_at_contact(&mut step, |dt| gap(start, dt));
        start += step.dt();
        Some(Cut { dt: step.dt(), end: step.end(), is_hit, too_coarse: step.too_coarse() })
    })
}

/// The length of a tick's first step, and whether it ends at a hit.
fn first_cut(tick: Tick, mut gap: impl FnMut(f64) -> f64) -> (f64, bool) {
    cuts(tick, |_, dt| gap(dt)).next().map(|cut| (cut.dt, cut.is_hit)).unwrap()
}

/// In a tick of 1 s, the first step must end at `moment`, or within a nanosecond after it.
#[track_caller]
fn assert_ends_at(moment: f64, is_hit: bool, gap: impl Fn(f64) -> f64) {
    let (dt, was_hit) = first_cut(one_second(), &gap);
    assert!((-1e-14..=NANOSECOND).contains(&(dt - moment)), "{dt}, not {moment}");
    assert_eq!(was_hit, is_hit);
    assert!(!is_hit || gap(dt) < 0.0);
}

#[track_caller]
fn assert_no_contact(gap: impl Fn(f64) -> f64) {
    assert_ends_at(1.0, false, gap);
}
