//! The tests, with a folder for each area. `cargo test --test main steps::` runs one area.

mod common;

mod bad_input;
mod drawing;
mod follower;
mod guarantees;
mod hits;
mod input;
mod loops;
mod pacer;
mod recipes;
mod smoothing;
mod stepper;
mod steps;
#[cfg(feature = "serde")]
mod stored;
mod timers;
