//! The loops in "Choosing a loop", on a made-up machine with stalls and commands.
//!
//! Each loop is written once, in the page. Hidden lines there include `doctest.rs`, and
//! pass the rest of the block, as a closure, to the `check` function of a file in this folder:
//!
//! ```text
//! # mod loops { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/loops/doctest.rs")); }
//! # use loops::*; server::check(|game| {
//! while game.is_running() { ... }
//! # Ok(()) });
//! ```
//!
//! `check` plays the closure many times. `game` stands for the reader's game, and records what the
//! loop does with it. So `cargo test --doc choosing_a_loop` runs those checks. The files are also
//! modules here, so that they are formatted and linted, so that a check which nothing calls is
//! reported as dead code, and for the tests of advice that the page gives in words.
//!
//! The path is absolute because rustdoc compiles all doctests as one program in another folder. With
//! a relative path that fails, and rustdoc then silently compiles each doctest alone, which is slow.

use crate::common;

mod machine;

mod emulator;
mod idle;
mod server;
mod terminal;
mod threads;
mod window;
