//! Long checks of the recipes in "Hits", "Recipes for hits" and "Steps".
//!
//! Each recipe is written once, in its page. Two hidden lines there include a file of this folder as a
//! module, which sees all of the recipe's items, and run it:
//!
//! ```text
//! # mod checks { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/recipes/zone.rs")); }
//! # fn main() { checks::run() }
//! ```
//!
//! So `cargo test --doc -- manual::hit manual::fast_bodies` runs these checks. `tests/loops/mod.rs`
//! says why the path is absolute. The recipe for parry is tested in `benches/peers`.

// These can't compile without their recipes. They are named here so that `cargo fmt` finds them.
#![cfg(any())]

mod blast;
mod bullets;
mod clearance;
mod curve;
mod drawing;
mod finish_line;
mod flipper;
mod game;
mod glam;
mod kinds;
mod kit;
mod platformer;
mod spin;
mod zone;
