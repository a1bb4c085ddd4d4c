//! What the plug-in does with each kind of input.

use std::time::Duration;

use steadystep::Tick;

use crate::time::TickKind;

/// How many frames ago a press or a release came. This frame's have an age of 0.
pub(super) type Age = u32;

/// What has happened to one kind of input since the last tick.
pub(super) trait Waiting: Default {
    type Input;

    /// Notes that Bevy has written a new frame's input.
    fn begin_frame(&mut self, frame: &Self::Input);

    /// Counts all that the input shows as new, even if a tick has seen the same.
    fn forget_seen(&mut self);

    /// Swaps the frame's input for a tick's. Gives whether anything happens in that tick. Nothing
    /// happens in a replay, which would otherwise use up input that is meant for the next new tick.
    fn lend(&mut self, input: &mut Self::Input, turn: Turn) -> bool;

    /// Swaps the frame's input back in.
    fn take_back(&mut self, input: &mut Self::Input);

    /// Drops what no tick has seen of earlier frames, and of this `frame` if it is given.
    fn discard(&mut self, frame: Option<&Self::Input>);

    /// Keeps what no tick has seen of this frame's input. `now` is the frame's game time.
    fn end_frame(&mut self, frame: &Self::Input, now: Duration);
}

/// Which of the waiting input a tick is to get.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) kind: TickKind,
    /// The tick and the frame's game time, if time has brought the tick and not the game's hand.
    pub(super) on_time: Option<(Tick, Duration)>,
    /// Presses and releases that are newer than this wait for a later tick.
    pub(super) least_age: Age,
}
