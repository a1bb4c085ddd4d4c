//! A server and a client that follows its clock, over a simulated link.
//!
//! What a game would write is in `game`. The rest is the link and the scoring.

pub mod game;
pub mod host;
pub mod in_flight;
pub mod link;
pub mod picture;
pub mod report;
pub mod round_trips;
pub mod run;
pub mod score;
