//! How far one body has got through the tick.

use crate::steps::Remainder;
use crate::steps::plan::Plan;

#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    /// The part of the tick that the game has not moved the body through yet.
    pub(super) remainder: Remainder,
    /// The step that was planned when the body was last read.
    pub(super) plan: Plan,
    /// How many of the body's plans have been shortened by a contact in this tick.
    pub(super) contacts: u16,
    pub(super) next: NextStep,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum NextStep {
    /// The body has stepped at the present moment, where a hit may still change its speed.
    Unplanned,
    /// The step in `plan`. Only a body in this state can lag.
    Planned,
    /// A step with a `dt` of 0, for a body that was interrupted or spawned.
    ZeroLength { too_coarse: bool },
}

impl Progress {
    pub(super) const fn unplanned(remainder: Remainder) -> Self {
        Self { remainder, plan: Plan::NONE, contacts: 0, next: NextStep::Unplanned }
    }
}
