//! What the plug-in does with each kind of input.

use std::time::Duration;

use bevy_ecs::change_detection::Tick as ChangeTick;
use steadystep::Tick;

use super::chords::{Chord, Moment};

/// What has happened to one kind of input since the last tick.
pub(super) trait Waiting: Default {
    type Input;

    /// Gives `true` if `input` has been lent to a tick in which something happens. A press that came
    /// with no message counts as made `now`.
    fn run(&mut self, phase: Phase, input: &mut Self::Input, now: Moment) -> bool;
}

#[derive(Clone, Copy)]
pub(super) enum Phase {
    /// Bevy has written a new frame's input.
    BeginFrame,
    /// If the game has written the input between these two times, all that it shows counts as new.
    ForgetSeen(ChangeTick, ChangeTick),
    /// Takes in what the game has written or consumed.
    Look,
    /// Swaps the frame's input for a new tick's. It comes with the tick and the frame's game time, if
    /// time has brought the tick and not the game's hand.
    Lend(Chord, Option<(Tick, Duration)>),
    /// Nothing happens in a replay, which would otherwise use up the input of the next new tick.
    LendToReplay,
    /// Swaps the frame's input back in.
    TakeBack,
    Discard(Reason),
    /// Keeps what no tick has seen of this frame's input. It comes with the frame's game time.
    EndFrame(Duration),
}

/// Why presses are dropped. Mouse movement that was made during play is dropped only when asked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reason {
    Asked,
    /// This frame's presses are kept, as `Update` has not seen them under the old state.
    NewState,
    /// The game has stopped during this frame.
    Stopping,
    /// The game was not playing in this frame at all.
    Standing,
}
