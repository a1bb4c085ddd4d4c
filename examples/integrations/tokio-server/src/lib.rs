//! A 20 Hz server on tokio. It wakes once a tick, and reads commands even in a pause.

pub mod console;
pub mod game;
