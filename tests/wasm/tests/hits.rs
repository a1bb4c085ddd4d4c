//! A quick part of the tests of `Hits`. As WebAssembly, they print nothing, and trap at the first failure.

#[path = "../../common/mod.rs"]
mod common;

#[path = "../../hits/moments.rs"]
mod moments;
#[path = "../../hits/resting.rs"]
mod resting;
