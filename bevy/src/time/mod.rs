//! The stepper as a resource, kept in agreement with Bevy's clocks.

mod by_hand;
mod clocks;
mod controls;
mod current;
mod frame;
mod owed;
mod place;
mod rate;
mod ticker;

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};
use steadystep::{Frame, Saved, Stepper};

use by_hand::ClockMark;
pub(crate) use by_hand::{TickKind, begin_tick_by_hand};
pub(crate) use clocks::set_clock;
use controls::Controls;
pub(crate) use current::end_tick;
pub use current::{CurrentTick, at_rate};
pub(crate) use frame::begin_frame;
use place::Place;
pub(crate) use rate::rate_of;
pub(crate) use ticker::{Ticker, give_up_frame_if_loop_was_skipped};

/// The [`Stepper`] that runs the fixed updates. Use it to freeze on a hit, follow a server, seek
/// or save.
///
/// The plug-in begins the stepper's frames and takes its ticks. A pause, scale or rate that you set
/// here shows in `Time<Virtual>` and `Time<Fixed>` by the next frame, and the other way round. If
/// a setting changes on both sides at once, Bevy's value is kept.
///
/// - Call [`follow`](Stepper::follow) or [`chase`](Stepper::chase) in `PreUpdate`, which is after
///   the frame has begun and before its fixed updates.
/// - To [`freeze`](Stepper::freeze) from `FixedUpdate`, give it the [`CurrentTick`]'s `end()`.
///   `Time<Fixed>`'s `elapsed()` is the same moment only until a game replaces that clock.
/// - A seek, a restore or a jump of `follow` moves the `elapsed()` of `Time<Fixed>` and
///   `Time<Virtual>` to the new game time, even backwards, by the next fixed update or frame.
/// - Bevy's pause begins with the next frame. The stepper's [`pause`](Stepper::pause) also holds
///   back the fixed updates that are left in this frame.
/// - If a run condition or `Stepping` skips the fixed loop, that frame's time counts as
///   [`dropped`](Stepper::dropped).
#[derive(Resource, Debug)]
pub struct GameStepper {
    stepper: Stepper,
    controls: Controls,
    /// Where the stepper stood when the game borrowed it, until the clocks have followed.
    borrowed_at: Option<Place>,
    mark: ClockMark,
    pub(crate) frame: Option<Frame>,
    /// The part of `Time<Virtual>`'s delta that the stepper owes already, until the fixed loop runs.
    owed_in_advance: Duration,
    has_loop_run: bool,
    /// How many ticks the latest frame's fixed loop has run.
    ticks_in_frame: u64,
    pub(crate) should_discard_input: bool,
}

impl GameStepper {
    /// Discards the presses, touches and mouse movement that no fixed update has seen yet.
    ///
    /// The plug-in drops presses itself in a pause, and when one of Bevy's `States` is entered. Call
    /// this when a menu that has no state closes, so that the press that closed it doesn't reach the game.
    /// A button that is still down stays `pressed`, and the release of a button that a fixed update
    /// saw down still arrives. What `Update` sees doesn't change.
    pub fn discard_input(&mut self) {
        self.should_discard_input = true;
    }

    /// Goes on from `saved`, as [`Stepper::restore`] does, and discards the input that was waiting.
    ///
    /// A save includes the pause and the speed. Restoring moves Bevy's clocks, so move any delayed
    /// commands by as much, or they will run early or late. [Saving](crate#saving) has an example.
    pub fn restore(&mut self, saved: &Saved) {
        self.deref_mut().restore(saved);
        self.discard_input();
    }

    pub(crate) fn new(stepper: Stepper) -> Self {
        Self {
            stepper,
            controls: Controls::new(),
            borrowed_at: Some(Place::default()),
            mark: ClockMark::default(),
            frame: None,
            owed_in_advance: Duration::ZERO,
            has_loop_run: false,
            ticks_in_frame: 0,
            should_discard_input: false,
        }
    }

    /// True if this frame began paused or at speed 0, or if its fixed loop has not run.
    pub(crate) fn is_standing_in_this_frame(&self) -> bool {
        self.controls.began_frame_stopped() || !self.has_loop_run
    }

    /// True if either side is paused or at speed 0 by now.
    pub(crate) fn is_stopped(&self, virt: &Time<Virtual>) -> bool {
        (virt.is_paused() || virt.relative_speed_f64() == 0.0)
            || (self.is_paused() || self.time_scale() == 0.0)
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
