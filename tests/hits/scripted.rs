//! A pair of bodies whose bounds and gap are any functions of time.

use std::cell::Cell;
use std::time::Duration;

use steadystep::{Bounds, Error, HitKind, Hits, Mover};

use crate::common::things::ticks;

#[derive(Clone, Copy)]
pub struct Scripted<'a> {
    pub age: f64,
    pub bounds: &'a dyn Fn(f64) -> Bounds,
    pub spin: f64,
    pub is_ghost: bool,
    pub starts_at: Duration,
}

impl<'a> Scripted<'a> {
    pub fn solid(bounds: &'a dyn Fn(f64) -> Bounds) -> Self {
        Self { age: 0.0, bounds, spin: 0.0, is_ghost: false, starts_at: Duration::ZERO }
    }

    pub fn ghost(bounds: &'a dyn Fn(f64) -> Bounds) -> Self {
        Self { is_ghost: true, ..Self::solid(bounds) }
    }
}

struct InPair<'a>(Scripted<'a>, &'a dyn Fn(f64) -> f64);

impl Mover for InPair<'_> {
    fn after(&self, dt: f64) -> Self {
        Self(Scripted { age: self.0.age + dt, ..self.0 }, self.1)
    }

    fn bounds(&self) -> Bounds {
        (self.0.bounds)(self.0.age)
    }

    fn gap(&self, _: &Self) -> f64 {
        (self.1)(self.0.age)
    }

    fn passes_through(&self, _: &Self) -> bool {
        self.0.is_ghost
    }

    fn spin(&self) -> f64 {
        self.0.spin
    }

    fn starts_at(&self) -> Duration {
        self.0.starts_at
    }
}

/// What happened to a pair.
pub struct Played {
    pub hits: Vec<(HitKind, f64)>,
    pub gap_calls: usize,
}

/// Plays a tick of 1 s, with a callback that changes nothing. `gap` is given the first body's age.
pub fn play(pair: [Scripted; 2], gap: impl Fn(f64) -> f64) -> Result<Played, Error> {
    let (calls, mut hits) = (Cell::new(0), Vec::new());
    let counted = |age| {
        calls.set(calls.get() + 1);
        gap(age)
    };
    let mut bodies = pair.map(|body| InPair(body, &counted)).into();
    Hits::new().play(ticks(1).next().unwrap(), &mut bodies, |hit| {
        hits.push((hit.kind(), hit.at().as_secs_f64()));
    })?;
    Ok(Played { hits, gap_calls: calls.get() })
}

/// The pair's first hit must be within a nanosecond of `secs`.
#[track_caller]
pub fn assert_first_hit_at(secs: f64, pair: [Scripted; 2], gap: impl Fn(f64) -> f64) {
    let hits = play(pair, gap).unwrap().hits;
    assert!(hits.first().is_some_and(|hit| (hit.1 - secs).abs() <= 1e-9), "{hits:?}, not {secs}");
}
