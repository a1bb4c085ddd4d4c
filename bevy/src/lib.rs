//! Steady fixed updates for Bevy, built on [`steadystep`].
//!
// `links.md` comes before the manual, so that its links for rustdoc override the manual's own.
// Packaging copies the file that `readme` names into the crate, so the manual is found there too.
#![cfg_attr(all(doc, not(doctest)), doc = include_str!("links.md"))]
#![cfg_attr(doc, doc = include_str!(concat!("../", env!("CARGO_PKG_README"))))]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Each module imports only from the groups above its own.

// Replacing one of Bevy's systems.
mod replacing;

// The stepper, kept in agreement with Bevy's clocks.
mod time;

// The features that act before, during and after a fixed update.
mod drawing;
mod input;
mod steps;

// Calling those features for each fixed update.
mod enclosure;

// The loop that runs the fixed updates.
mod fixed_loop;

// Diagnostics, the frame cap and the plug-in's own schedules.
mod diagnostics;
mod frame_cap;
mod schedules;

mod plugin;

pub use diagnostics::SteadyStepDiagnosticsPlugin;
pub use drawing::SmoothTransform;
pub use frame_cap::FrameCap;
pub use input::SteadyStepApp;
pub use plugin::{SteadyStepPlugin, SteadyStepSystems};
pub use steadystep;
pub use steps::{FastBody, StepUpdate};
pub use time::{CurrentTick, GameStepper, at_rate};

/// Everything in this crate, and [`Rate`](steadystep::Rate). No name clashes with Bevy's prelude.
pub mod prelude {
    pub use steadystep::Rate;

    pub use crate::{
        CurrentTick, FastBody, FrameCap, GameStepper, SmoothTransform, SteadyStepApp,
        SteadyStepDiagnosticsPlugin, SteadyStepPlugin, SteadyStepSystems, StepUpdate, at_rate,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
