//! Bullets among a crowd of walkers.

mod grid;
pub mod world;
