//! Steps that end at contacts. `--nocapture` prints the figures.

mod bounds;
mod discs;
mod hits;
mod look_ahead;
mod properties;
mod resting;
mod rules;

use std::time::Duration;

use crate::common::{fixed, secs, tick_of, variable};
use steadystep::{BodySteps, Motion, Tick};

const NANOSECOND: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Shared,
    EachBody,
}

const KINDS: [Kind; 2] = [Kind::Shared, Kind::EachBody];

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

fn ticks(rate: u32) -> impl Iterator<Item = Tick> {
    let stepper = fixed(rate).build().unwrap();
    (0..).map_while(move |number| stepper.tick_at(number))
}

/// Steps that are as long as one gap allows. `gap` is given the seconds from the tick's start to the
/// step's start, and then `dt`.
fn cuts(kind: Kind, tick: Tick, mut gap: impl FnMut(f64, f64) -> f64) -> impl Iterator<Item = Cut> {
    let (mut shared, mut own, mut start) = (tick.steps(), BodySteps::new(), 0.0);
    own.begin(tick, 1);
    std::iter::from_fn(move || {
        let (mut gap, mut is_hit) = (|dt| gap(start, dt), false);
        let (dt, end, too_coarse) = match kind {
            Kind::Shared => {
                let mut step = shared.next_within(f64::INFINITY).unwrap()?;
                is_hit = shared.end_at_contact(&mut step, gap);
                (step.dt(), step.end(), step.too_coarse())
            }
            Kind::EachBody => {
                let at_rest = |_| Motion::from_speed(0.0, 1.0);
                let step =
                    own.next_to_contact(at_rest, |ahead| is_hit = ahead.end_at_contact(&mut gap));
                step.unwrap().map(|step| (step.dt(), step.end(), step.too_coarse()))?
            }
        };
        start += dt;
        Some(Cut { dt, end, is_hit, too_coarse })
    })
}

/// The length of a tick's first step, and whether it ends at a hit.
fn first_cut(kind: Kind, tick: Tick, mut gap: impl FnMut(f64) -> f64) -> (f64, bool) {
    cuts(kind, tick, |_, dt| gap(dt)).next().map(|cut| (cut.dt, cut.is_hit)).unwrap()
}

/// In a tick of 1 s, both kinds of steps must end at `moment`, or within a nanosecond after it.
#[track_caller]
fn assert_ends_at(moment: f64, is_hit: bool, gap: impl Fn(f64) -> f64) {
    for kind in KINDS {
        let (dt, was_hit) = first_cut(kind, one_second(), &gap);
        assert!((-1e-14..=NANOSECOND).contains(&(dt - moment)), "{kind:?}: {dt}, not {moment}");
        assert_eq!(was_hit, is_hit, "{kind:?}");
        assert!(!is_hit || gap(dt) < 0.0, "{kind:?}");
    }
}

#[track_caller]
fn assert_no_contact(gap: impl Fn(f64) -> f64) {
    assert_ends_at(1.0, false, gap);
}
