//! A shooting gallery's server and client, and what they send each other. Neither knows how it is sent.

mod client;
mod server;

use std::time::Duration;

pub use client::{Client, Margins};
pub use server::{Arrival, Server, Verdict};
use steadystep::Rate;

pub const RATE: Rate = Rate::HZ_60;

/// From the server, 20 times a second.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub game_time: Duration,
    /// How fast the server has run since its last snapshot. It is 1 unless the server is overloaded.
    pub speed: f64,
    /// Where the target is, in metres.
    pub target: f64,
    pub echoes: Vec<Echo>,
}

/// What became of one packet of inputs.
#[derive(Clone, Copy, Debug)]
pub struct Echo {
    /// By the client's clock.
    pub sent: Duration,
    /// In the server's game time.
    pub arrived: Duration,
}

/// From the client, in each frame that ran a tick, and now and then while none runs.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// By the client's clock.
    pub sent: Duration,
    /// The last few, by tick number, so that the next packet makes up for a lost one.
    pub recent: Vec<(u64, Option<Shot>)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// Where the player aimed, in metres.
    pub aim: f64,
    /// The game time that was on the player's screen.
    pub seen_at: Duration,
}
