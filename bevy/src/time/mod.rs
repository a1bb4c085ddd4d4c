//! The stepper as a resource, kept in agreement with Bevy's clocks.

mod by_hand;
mod clocks;
mod controls;
mod current;
mod delays;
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

/// A resource that holds the [`Stepper`] that runs the fixed updates. Use it to freeze the game on
/// a hit, follow a server, seek or save.
///
/// You can call any method of `Stepper` on this resource, but the plug-in begins the frames and
/// takes the ticks for you. If you set the pause, the time scale or the rate here, `Time<Virtual>`
/// and `Time<Fixed>` show the change by the next frame. The stepper follows changes to those clocks
/// in the same way. If you change a setting on both sides at once, Bevy's value is kept.
///
/// - Call [`follow`](Stepper::follow) or [`chase`](Stepper::chase) in `PreUpdate`, which runs after
///   the frame has begun and before its fixed updates.
/// - To [`freeze`](Stepper::freeze) the game from `FixedUpdate`, pass the `end()` of the
///   [`CurrentTick`]. The `elapsed()` of `Time<Fixed>` is usually the same time, but not after your
///   game has replaced that clock.
/// - When game time jumps, because of `seek`, `restore` or `follow`, the `elapsed()` of
///   `Time<Fixed>` and `Time<Virtual>` jumps too, even backwards. The clocks move before the next
///   fixed update or frame.
/// - Pausing `Time<Virtual>` takes effect in the next frame. The stepper's
///   [`pause`](Stepper::pause) takes effect at once, so it also stops the fixed updates that are
///   left in this frame.
/// - If a run condition or `Stepping` skips the fixed loop, that frame's time counts as
///   [`dropped`](Stepper::dropped).
#[derive(Resource, Debug)]
pub struct GameStepper {
    stepper: Stepper,
    controls: Controls,
    /// The stepper's position in game time when the game borrowed it mutably. This is cleared once
    /// Bevy's clocks have followed any change.
    borrowed_at: Option<Place>,
    /// Whether the game has loaded a save that the clocks have not followed yet.
    has_restored: bool,
    mark: ClockMark,
    pub(crate) frame: Option<Frame>,
    /// How much of the delta of `Time<Virtual>` the stepper was given at the start of the frame.
    /// The fixed loop resets this to zero.
    owed_in_advance: Duration,
    has_loop_run: bool,
    /// How many ticks the latest frame's fixed loop has run.
    ticks_in_frame: u64,
    pub(crate) should_discard_input: bool,
}

impl GameStepper {
    /// Discards the presses, touches and mouse movement that no fixed update has seen yet.
    ///
    /// Call this when you close a menu that uses neither a pause nor one of Bevy's `States`, so
    /// that the press that closed the menu doesn't reach the game. For other menus, the plug-in
    /// drops the waiting presses by itself.
    ///
    /// A button that is still down stays `pressed`. If a fixed update has seen a button down, the
    /// button's release still arrives. The input that `Update` sees doesn't change.
    pub fn discard_input(&mut self) {
        self.should_discard_input = true;
    }

    /// Loads a save, as [`Stepper::restore`] does, and discards the input that was waiting for a
    /// fixed update. [Saving](crate#saving) has an example.
    ///
    /// A save includes the pause and the speed. Bevy's clocks move to the saved game time, and
    /// Bevy's delayed commands keep the delay that they had left. If you have changed a command's
    /// `submit_at` yourself, the plug-in leaves that command alone.
    pub fn restore(&mut self, saved: &Saved) {
        self.deref_mut().restore(saved);
        self.has_restored = true;
        self.discard_input();
    }

    pub(crate) fn new(stepper: Stepper) -> Self {
        Self {
            stepper,
            controls: Controls::new(),
            borrowed_at: Some(Place::default()),
            has_restored: false,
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

    /// True if Bevy's clock or the stepper is now paused or at speed 0.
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
