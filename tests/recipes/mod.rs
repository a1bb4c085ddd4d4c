//! The recipes of `docs/fast-bodies.md`, played in `f32` and in `f64`.
//!
//! `printed/` has each recipe as the manual prints it, but with `Real` in place of `f32`.

#![allow(
    clippy::duplicate_mod,
    clippy::unnecessary_cast,
    clippy::useless_conversion,
    reason = "the same code is compiled for both kinds of float"
)]

use steadystep::Tick;

use crate::common::fixed;

#[path = "."]
mod in_f32 {
    type Real = f32;

    mod bounce;
    mod clearance;
    mod exact_loop;
    mod flipper;
    mod rifle;
    mod tile_map;
    mod trigger;
}

#[path = "."]
mod in_f64 {
    type Real = f64;

    mod bounce;
    mod clearance;
    mod exact_loop;
    mod flipper;
    mod rifle;
    mod tile_map;
    mod trigger;
}

/// A game's ticks, from its first.
fn ticks(hz: u32) -> impl Iterator<Item = Tick> {
    let stepper = fixed(hz).build().unwrap();
    (0..).map(move |number| stepper.tick_at(number).unwrap())
}

/// The error that a test allows in this kind of float.
fn allowed<Real>(in_f32: f64, in_f64: f64) -> f64 {
    if size_of::<Real>() == size_of::<f32>() { in_f32 } else { in_f64 }
}

#[test]
fn the_manual_prints_the_recipes_that_are_tested() {
    let manual: Vec<_> = include_str!("../../docs/fast-bodies.md").lines().collect();
    for recipe in [
        include_str!("printed/bounce.rs"),
        include_str!("printed/clearance.rs"),
        include_str!("printed/exact_loop.rs"),
        include_str!("printed/flipper.rs"),
        include_str!("printed/rifle.rs"),
        include_str!("printed/tile_map.rs"),
        include_str!("printed/trigger.rs"),
    ] {
        let block = format!("```rust\n{}```", recipe.replace("Real", "f32"));
        let lines: Vec<_> = block.lines().collect();
        assert!(manual.windows(lines.len()).any(|part| part == lines), "the manual lacks\n{block}");
    }
}
