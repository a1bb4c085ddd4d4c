// What the loops in "Choosing a loop" include and import. `mod.rs` explains how.

#[path = "../common/mod.rs"]
mod common;
mod machine;

pub mod emulator;
pub mod idle;
pub mod server;
pub mod terminal;
pub mod threads;
pub mod window;

pub use idle::UNIX_EPOCH;
pub use machine::{Pacer, Stepper, thread};
pub use std::{sync::Mutex, time::Duration};
pub use steadystep::{Clock, History, Rate};
