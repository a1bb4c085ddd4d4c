// Readers get the copies that `build.rs` makes, whose links work in rustdoc. Doctests come from the
// pages themselves, so that a failure names the file to edit.
#![cfg_attr(not(doctest), doc = include_str!(concat!(env!("OUT_DIR"), "/README.md")))]
#![cfg_attr(doctest, doc = include_str!("../README.md"))]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Each module imports only from the groups above its own.

// The stepper, kept in agreement with Bevy's clocks.
mod time;

// What happens around and inside a fixed update.
mod drawing;
mod input;
mod steps;

// Those, put round a fixed update.
mod enclosure;

// The loop that runs the fixed updates.
mod fixed_loop;

// Used beside them.
mod diagnostics;
mod frame_cap;
mod schedules;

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

// `manual.md` is a link to `docs/bevy.md`, which packaging turns into a copy.
#[cfg(any(doc, doctest))]
#[cfg_attr(not(doctest), doc = include_str!(concat!(env!("OUT_DIR"), "/manual.md")))]
#[cfg_attr(doctest, doc = include_str!("../manual.md"))]
pub mod manual {}
