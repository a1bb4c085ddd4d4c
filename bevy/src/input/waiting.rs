//! The phases that every kind of input goes through in a frame.

use std::time::Duration;

use bevy_ecs::change_detection::Tick as ChangeTick;
use steadystep::Tick;

use super::chords::{Chord, Moment};

/// What has happened to one kind of input since the last tick.
pub(super) trait Waiting: Default {
    type Input;

    /// Runs one phase. Returns `true` if `input` now holds new input for a tick, and so should be
    /// marked as changed. A press that came with no message counts as made at `now`.
    fn run(&mut self, phase: Phase, input: &mut Self::Input, now: Moment) -> bool;
}

#[derive(Clone, Copy)]
pub(super) enum Phase {
    /// Bevy has written a new frame's input.
    BeginFrame,
    /// If the game has written the input between these two times, all that it shows counts as new.
    ForgetSeen(ChangeTick, ChangeTick),
    /// Records what the game has written or consumed.
    Look,
    /// Swaps the frame's input for a new tick's input. The tick and the frame's game time are
    /// included only if the tick is due because time has passed, and not because the game ran it.
    Lend(Chord, Option<(Tick, Duration)>),
    /// Swaps the frame's input for input with no presses or movement. Otherwise a replayed tick
    /// would use up the input of the next new tick.
    LendToReplay,
    /// Swaps the frame's input back in.
    TakeBack,
    Discard(Reason),
    /// Keeps the part of this frame's input that no tick has seen. The value is the frame's game
    /// time.
    EndFrame(Duration),
}

/// Why presses are dropped. Mouse movement that was made during play is dropped only when asked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reason {
    Asked,
    /// A state has been entered. This frame's presses are kept, because `Update` has not seen them
    /// under the old state.
    NewState,
    /// The game has been paused, or set to speed 0, during this frame.
    Stopping,
    /// The game was not playing in this frame at all.
    Standing,
}
