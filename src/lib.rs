//! Game-loop timing.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "std")]
extern crate std;

// Each module imports only from the groups above its own.
mod error;
mod exact;
mod rate;

// Real time in, ticks due out.
mod accumulator;
mod allowance;
mod catch_up;
mod clock;
mod real_time;
mod smoother;
mod smoothing;
mod time_scale;

// One tick, cut into steps.
mod body;
mod frame;
mod movement;
mod steps;
mod tick;

// The wiring.
mod stepper;

// Used beside a stepper.
mod input;
mod interpolate;
mod pacer;
mod stats;

// Other crates' types.
#[cfg(any(
    feature = "glam027",
    feature = "glam033",
    feature = "glam034",
    feature = "mint05",
    feature = "nalgebra035"
))]
mod interop;

pub use body::{Body, Motion};
pub use clock::{Clock, CounterClock, ManualClock, MonotonicClock, Resolution};
pub use error::Error;
pub use frame::Frame;
pub use input::{ButtonLatch, ButtonState, EventQueue, MouseSum, QueueFull};
pub use interpolate::{Angle, Interpolate, Interpolated};
pub use movement::Movement;
pub use pacer::{Pacer, Sleep};
pub use rate::Rate;
pub use smoother::Smoother;
pub use stats::Stats;
pub use stepper::{Builder, Stepper};
pub use steps::{Step, Steps};
pub use tick::Tick;
