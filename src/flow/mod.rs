//! How real time becomes game time: catch-up limits, pause, time scale and steering.
//!
//! The docs of the `stepper` module define the terms that are used here.

mod catch_up;
mod frame;
mod rest;
mod speed;
mod steering;
mod time_scale;

pub(crate) use catch_up::{CatchUp, DEFAULT_MAX_LAG, Owed};
pub use frame::Frame;
pub(crate) use frame::Tally;
pub(crate) use rest::Rest;
pub(crate) use speed::GameSpeed;
pub(crate) use steering::{Steering, WIDEST_STEERED_GAP};
pub(crate) use time_scale::TimeScale;
