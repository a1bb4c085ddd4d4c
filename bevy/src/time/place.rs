//! Moves Bevy's clocks when a game moves the stepper, by seeking, following or freezing.

use std::time::Duration;

use bevy_time::{Fixed, Time, Virtual};
use steadystep::{Rate, Stepper};

use super::clocks::set_clock;

/// A stepper's position in game time, recorded before the game changes the stepper.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    simulated: Duration,
    owed: Duration,
    rate: Option<Rate>,
}

impl Place {
    pub(super) fn of(stepper: &Stepper) -> Self {
        Self { simulated: stepper.simulated(), owed: stepper.owed(), rate: stepper.rate() }
    }

    pub(super) fn was_left_by_a_jump(&self, stepper: &Stepper) -> bool {
        stepper.simulated() != self.simulated
    }

    /// Moves the clocks by as much as the stepper has moved from this position, within the present
    /// frame.
    pub(super) fn move_clocks_after(
        &self,
        stepper: &Stepper,
        fixed: &mut Time<Fixed>,
        virt: &mut Time<Virtual>,
    ) {
        if self.was_left_by_a_jump(stepper) {
            jump_to(stepper, fixed, virt);
        } else if stepper.rate() == self.rate && !stepper.is_paused() {
            // Following a clock, a freeze or a hold may have changed how much game time this frame
            // adds.
            let before = virt.elapsed() - virt.delta();
            let delta = virt.delta().saturating_add(stepper.owed()).saturating_sub(self.owed);
            set_clock(virt, before.saturating_add(delta), delta.min(virt.max_delta()));
        }
    }
}

pub(super) fn jump_to(stepper: &Stepper, fixed: &mut Time<Fixed>, virt: &mut Time<Virtual>) {
    let (simulated, now) = (stepper.simulated(), stepper.game_time());
    set_clock(fixed, simulated, fixed.delta().min(simulated));
    set_clock(virt, now, virt.delta().min(now));
}
