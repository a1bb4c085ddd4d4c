#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Each module imports only from the groups above its own.

// The stepper, kept in agreement with Bevy's clocks.
mod time;

// What happens around and inside a fixed update.
mod drawing;
mod input;
mod steps;

// All of those together.
mod fixed_loop;

// Used beside them.
mod diagnostics;
mod frame_cap;

mod plugin;

pub use diagnostics::SteadyStepDiagnosticsPlugin;
pub use drawing::SmoothTransform;
pub use frame_cap::FrameCap;
pub use plugin::{SteadyStepPlugin, SteadyStepSystems};
pub use steadystep;
pub use steps::{FastBody, StepUpdate};
pub use time::{CurrentTick, GameStepper, at_rate};

/// Everything in this crate, and [`Rate`](steadystep::Rate). No name clashes with Bevy's prelude.
pub mod prelude {
    pub use steadystep::Rate;

    pub use crate::{
        CurrentTick, FastBody, FrameCap, GameStepper, SmoothTransform, SteadyStepDiagnosticsPlugin,
        SteadyStepPlugin, SteadyStepSystems, StepUpdate, at_rate,
    };
}

/// Compiles and runs the code in the manual, through a link that packaging turns into a copy.
#[cfg(doctest)]
#[doc = include_str!("../tests/manual.md")]
struct Manual;
