//! The code that is shared by every call that changes a running stepper.
//!
//! Before a change, it records how far the game may have drawn, so that the picture can't go back.
//! After the change, it applies the freezes and the hold. So no setter has to do either itself.

use super::Stepper;

/// Where the game is in its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// Ticks are still to be taken, so this frame's time hasn't been drawn yet.
    BeforeTicks,
    /// The game is running a tick, which hasn't been drawn yet either.
    InTick,
    /// A cap or a budget has ended the frame's ticks, and more are due in the next frames.
    Backlog,
    /// No more ticks are coming, so the game may have drawn the frame.
    AfterTicks,
}

impl<C> Stepper<C> {
    /// Changes a setting, and makes sure that the change doesn't move the picture back.
    pub(super) fn change_setting(&mut self, set: impl FnOnce(&mut Self)) {
        let has_picture = self.phase != Phase::InTick && !self.simulated().is_zero();
        let was_at_end = has_picture && self.stages.accumulator.is_drawn_to_end();
        self.change(|stepper| {
            let before = stepper.present_line();
            set(stepper);
            stepper.stages.record_move_from(before);
            stepper.stages.accumulator.owed()
        });
        // A slower rate or a hold can take away a tick that was due.
        if was_at_end && !self.stages.accumulator.is_tick_due() {
            self.stages.accumulator.keep_picture_at_end();
        }
    }

    /// Makes a change, and then applies the stops. `apply` returns how much of the owed time a
    /// freeze may not take back.
    pub(super) fn change(&mut self, apply: impl FnOnce(&mut Self) -> i128) {
        self.prepare_for_change();
        let kept = apply(self);
        self.stages.apply_stops(self.smoothed_timestamp(), kept, 0);
    }

    /// Turns the fast path off. If the game may have drawn this frame, also records where the
    /// picture is.
    pub(super) fn prepare_for_change(&mut self) {
        self.fast_under_nanos = 0;
        let is_backlog_gone =
            self.phase == Phase::Backlog && !self.stages.accumulator.is_tick_due();
        let has_ticks_left = matches!(self.phase, Phase::BeforeTicks | Phase::Backlog);
        if is_backlog_gone || (has_ticks_left && self.stages.is_due_tick_withheld()) {
            self.phase = Phase::AfterTicks;
        }
        if self.phase == Phase::AfterTicks {
            self.stages.accumulator.record_picture();
        }
    }
}
