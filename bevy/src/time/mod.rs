//! The stepper as a resource, kept in agreement with Bevy's clocks.

mod clocks;
mod controls;
mod frame;
mod place;
mod rate;
mod tick;

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bevy_ecs::prelude::*;
use steadystep::{Frame, Stepper};

pub(crate) use clocks::set_clock;
use controls::Controls;
pub(crate) use frame::begin_frame;
use place::Place;
pub(crate) use rate::rate_of;
pub(crate) use tick::Ticker;
pub use tick::{CurrentTick, at_rate};

/// The [`Stepper`] that runs the fixed updates, for hit-stop, following, seeking and saving.
///
/// The plug-in begins its frames and takes its ticks. A pause, scale or rate set here shows in
/// `Time<Virtual>` and `Time<Fixed>` by the next frame, and the other way round. If one setting
/// changes on both sides at once, Bevy's value is kept.
#[derive(Resource, Debug)]
pub struct GameStepper {
    stepper: Stepper,
    controls: Controls,
    /// Where the stepper stood when the game borrowed it, until the clocks have followed.
    borrowed_at: Option<Place>,
    frame: Option<Frame>,
    /// What `Time<Virtual>` was given of that frame.
    virtual_delta: Duration,
    /// Whether to switch smoothing back on when frames stop being counted in timesteps.
    smoothing_is_suspended: bool,
}

impl GameStepper {
    pub(crate) fn new(stepper: Stepper) -> Self {
        Self {
            stepper,
            controls: Controls::new(),
            borrowed_at: Some(Place::default()),
            frame: None,
            virtual_delta: Duration::ZERO,
            smoothing_is_suspended: false,
        }
    }

    pub(crate) fn frame(&self) -> Option<Frame> {
        self.frame
    }
}

impl Deref for GameStepper {
    type Target = Stepper;

    fn deref(&self) -> &Stepper {
        &self.stepper
    }
}

impl DerefMut for GameStepper {
    fn deref_mut(&mut self) -> &mut Stepper {
        self.borrowed_at.get_or_insert_with(|| Place::of(&self.stepper));
        &mut self.stepper
    }
}
